/** Creating a campaign. The host key is sent once, and not kept. */

import { Problem, request } from "../api.js";
import { syncCookie } from "../cookie.js";
import { fill, h } from "../dom.js";
import { someOf } from "../forms/inputs.js";
import { focusFirst, grouped, labelled, sendingForm, spoken } from "../forms/parts.js";
import { fields } from "../forms/schema.js";
import { address, keepSeat } from "../kept.js";
import { invitation } from "../referee/panel.js";

const CHARTER = {
  properties: {
    name: { type: "string", title: "Campaign name" },
    referee: { type: "string", title: "Your name", default: "Referee" },
    key: {
      type: "string",
      format: "password",
      title: "Host key",
      description: "From the file host-key in the server's data folder, or HARDTACK_HOST_KEY",
    },
  },
  required: ["name", "key"],
};
const TABLE_DICE = { type: "boolean", default: false, description: "Allow dice thrown by hand" };

/** Each option's first value is its default. */
function optionFields(options = {}, more = {}) {
  const own = Object.entries(options).map(([name, all]) => [name, { enum: all, default: all[0] }]);
  const properties = { ...Object.fromEntries(own), ...more };
  return fields({ schema: { properties } }, undefined, { isUnfolded: true });
}

/** A ruleset's house rules, and the options of it and of those that are ticked. */
function variants({ name: ruleset, options, modules = [] }) {
  const picks = modules.map(({ name, summary }) => ({ value: name, label: spoken(name), hint: summary }));
  const ticked = someOf({}, { label: "House rules", picks });
  const own = optionFields(options, { table_dice: TABLE_DICE });
  const theirs = new Map(modules.map((each) => [each.name, optionFields(each.options)]));
  const inForce = () => [own, ...(ticked.read() ?? []).map((name) => theirs.get(name))];
  const settings = h("div.form");
  const show = () =>
    fill(
      settings,
      inForce().map((each) => each.element),
    );
  ticked.element.addEventListener("change", show);
  const folded = h("details", {}, h("summary", {}, "Options"), show());
  const chosen = () => Object.assign({}, ...inForce().map((each) => each.read()));
  return {
    element: h("div.form", {}, modules.length > 0 && ticked.element, folded),
    read: () => ({ ruleset, modules: ticked.read(), options: chosen() }),
  };
}

function rulesetChoice(rulesets) {
  const slot = h("div");
  let chosen;
  const radios = rulesets.map((ruleset, place) => {
    const own = variants(ruleset);
    const onchange = () => fill(slot, (chosen = own).element);
    if (!place) onchange();
    const input = h("input", { type: "radio", name: "ruleset", checked: !place, onchange });
    return labelled(input, { label: spoken(ruleset.name), hint: ruleset.summary });
  });
  return { element: [grouped({ label: "Game" }, radios), slot], read: () => chosen.read() };
}

async function found({ key = "", ...charter }) {
  if (!/^[ -~]+$/.test(key)) throw new Problem("unauthorized", "That is not the host key.");
  const made = await (await request(key, "POST", "campaigns", { body: charter })).json();
  const seat = {
    campaign: made.id,
    token: made.token,
    member: made.member,
    name: charter.referee ?? CHARTER.properties.referee.default,
    role: "referee",
    title: charter.name,
  };
  keepSeat(seat);
  syncCookie();
  return [
    h("h1", {}, `${seat.title} is ready`),
    h("p", {}, "This browser remembers your seat. Keep your link to take it anywhere else."),
    invitation(seat.name, made.link),
    h("p", {}, h("a.button.primary", { href: address(seat, "referee") }, "Invite your players")),
  ];
}

/** @param {HTMLElement} root @param {{signal: AbortSignal}} context */
export async function mount(root, { signal }) {
  const { rulesets } = await (await request("", "GET", "rulesets", { signal, tries: 4 })).json();
  const charter = fields({ schema: CHARTER });
  const game = rulesetChoice(rulesets);
  const submit = async () => focusFirst(fill(page, await found({ ...charter.read(), ...game.read() })));
  const form = sendingForm("Create the campaign", submit, charter.element, game.element);
  const page = h("div.page.stack", {}, h("h1", {}, "A new campaign"), h("div.card", {}, form));
  fill(root, page);
}
