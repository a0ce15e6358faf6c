/** Starting a fight from the bestiary, with its odds. */

import { Problem } from "../api.js";
import { fill, h } from "../dom.js";
import { commandFields } from "../forms/action.js";
import { labelled, sendingForm, suggest } from "../forms/parts.js";
import { rows } from "../forms/rows.js";
import { panel } from "./panel.js";

const percent = (share) => `${Number((share * 100).toFixed(1))}%`;

/** One kind of monster, read as a phrase such as "3 hidden wolf". */
function group(bestiary) {
  const count = h("input", { inputmode: "numeric", value: 1 });
  const name = h("input", { placeholder: "e.g. goblin" });
  const hidden = h("input", { type: "checkbox" });
  const text = h("small");
  name.addEventListener("input", () => fill(text, bestiary.get(name.value.trim().toLowerCase())));
  const element = h(
    "div.muster",
    {},
    labelled(name, { label: "Monster" }),
    labelled(count, { label: "How many" }),
    labelled(hidden, { label: "Hidden" }),
    suggest(name, [...bestiary.keys()]),
    text,
  );
  const said = () => [count.value !== "1" && count.value.trim(), hidden.checked && "hidden", name.value];
  return { element, read: () => (name.value.trim() ? said().filter(Boolean).join(" ") : undefined) };
}

function oddsTable({ fights, wins, losses, stalemates, rounds, characters }) {
  const line = (label, { chance, low, high }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      h("td", {}, h("meter", { value: chance, "aria-label": label })),
      h("td", {}, percent(chance), h("span.faint", {}, ` (${percent(low)}–${percent(high)})`)),
    );
  const length = (rounds / fights).toFixed(1);
  return h(
    "table.odds",
    {},
    h("caption", {}, `${fights} trial fights, of ${length} rounds on average, with 95% intervals`),
    line("The party wins", wins),
    line("The party loses", losses),
    stalemates.count > 0 && line("Stalemate", stalemates),
    characters.map(({ name, dies }) => line(`${name} dies`, dies)),
  );
}

function oddsOf(read, api) {
  const answer = h("div", { role: "status" });
  let asking;
  const onclick = async () => {
    const command = read();
    if (!command.monsters && !command.foes) return fill(answer, h("p.problem", {}, "Choose some monsters first."));
    const waiting = (asking = h("p.faint", {}, "Playing it out…"));
    fill(answer, waiting);
    const drawn = await api
      .get("odds", { command: JSON.stringify(command) })
      .then(oddsTable, (problem) => h("p.problem", {}, problem instanceof Problem && problem.message));
    if (asking === waiting) fill(answer, drawn);
  };
  const forget = () => fill(answer, (asking = null));
  const button = h("button", { type: "button", onclick }, "Work out the odds");
  return { element: [h("div.row", {}, button), answer], forget };
}

/** @param {Context} context */
export function encounter(context) {
  const { api, live, signal } = context;
  const stage = h("div");
  let drawnFor, draft, monsters;

  async function draw() {
    const offer = live.views.actions.actions.find(({ type }) => type === "fight.start");
    const key = JSON.stringify(offer?.choices ?? null);
    if (key === drawnFor || (draft && stage.contains(document.activeElement))) return;
    drawnFor = key;
    if (!offer) return fill(stage, h("p.faint", {}, "Nobody in the party is free to fight."));
    const { library } = await api.view("library");
    if (key !== drawnFor) return;
    const beasts = library.filter(({ kind }) => kind === "monster");
    const bestiary = new Map(beasts.map(({ name, text }) => [name.toLowerCase(), text]));
    monsters ??= rows({ label: "Monsters", isBare: true }, () => group(bestiary), { least: 1 });
    draft = commandFields(offer, context, { values: draft?.read(), controls: { monsters } });
    const odds = oddsOf(draft.read, api);
    draft.element.addEventListener("input", odds.forget);
    monsters.element.onchange = ({ target }) => target.matches("ol") && odds.forget();
    const submit = async () => {
      await api.send(draft.read());
      drawnFor = draft = monsters = undefined;
      await draw();
    };
    const entries = beasts.map(({ name, text }) => [h("dt", {}, name), h("dd", {}, text)]);
    const book = h("details", {}, h("summary", {}, "The bestiary"), h("dl", {}, entries));
    const form = sendingForm("Start the fight", submit, draft.element, odds.element);
    fill(stage, h("div.stack", {}, form, beasts.length > 0 && book));
  }

  live.watch(["actions"], draw, signal);
  return panel("Start a fight", stage);
}
