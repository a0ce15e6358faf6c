/** Who sits at the table: invitations, names, roles and links. */

import { fill, h } from "../dom.js";
import { fields } from "../forms/fields.js";
import { keptForm } from "../forms/index.js";
import { toldApart } from "../forms/names.js";
import { focusFirst, openDialog, sendingForm } from "../forms/parts.js";
import { invitation } from "./links.js";
import { following, lineButton, openCommand, panel } from "./panel.js";

const INVITATION = {
  schema: {
    properties: {
      name: { type: "string", title: "Their name" },
      role: {
        enum: ["player", "spectator", "referee"],
        default: "player",
        description: "A player has characters. A spectator only reads. A referee sees every secret.",
      },
    },
    required: ["name"],
  },
};

/**
 * A link that takes itself away once its member is revoked, reissued or removed.
 * @param {{id: string, name: string, revocations: number}} member @param {string} link @param {Context} context
 */
function liveLink({ id, name, revocations }, link, { api, live, signal }) {
  const element = invitation(name, link, api);
  let wasSeated = false;
  const check = ({ campaign }) => {
    const now = campaign.members.find((each) => each.id === id);
    const isDead = now ? now.revocations > revocations : wasSeated;
    if (isDead) fill(element, h("p", {}, `That link for ${name} no longer works.`));
    wasSeated ||= Boolean(now);
  };
  live.watch(["campaign"], check, signal);
  return element;
}

/** @param {Context} context */
export function invitations(context) {
  const links = h("div.stack");
  const submit = async (wanted) => {
    const { id, link } = await context.api.make("members", wanted);
    links.prepend(liveLink({ id, name: wanted.name, revocations: 0 }, link, context));
    focusFirst(links);
  };
  const make = (draft) => fields(INVITATION, context, { draft });
  return panel("Invite someone", keptForm(context, "invitation", "Invite", make, submit), links);
}

/** @param {Json} member @param {Context} context */
function reissue({ id, name, revoked }, context) {
  const { api, signal } = context;
  const submit = async () => {
    const { link } = await (await api.fetch("POST", `members/${id}/token`)).json();
    const { members } = await api.view("campaign").catch(() => ({ members: [] }));
    // If that read fails, the link must still be shown: it is given only once.
    const { revocations = 0 } = members.find((each) => each.id === id) ?? { revocations: Infinity };
    focusFirst(fill(stage, liveLink({ id, name, revocations }, link, context)));
  };
  const warning = revoked
    ? h("p", {}, `This lets ${name} back in.`)
    : h("p.caution", {}, `The link that ${name} has now will stop working, on every device.`);
  const stage = h("div", {}, sendingForm("Make a new link", submit, warning));
  openDialog(`A new link for ${name}`, signal, () => stage);
}

/** @param {Json} member @param {Json} views @param {Context} context */
function line(member, { campaign, roster }, context) {
  const { id, role, revoked } = member;
  const name = toldApart(member, campaign.members);
  const isMe = id === campaign.me.id;
  const plays = roster.creatures.filter((each) => each.player === id && !each.status).map((each) => each.name);
  const command = (type, label, values) => () => openCommand(context, type, { label, given: { member: id }, values });
  const rename = lineButton("Rename", name, command("member.rename", `Rename ${name}`, { name: member.name }));
  const buttons = [
    lineButton("Role", name, command("member.role", `The role of ${name}`, { role })),
    lineButton("New link", name, () => reissue(member, context)),
    !revoked && lineButton("Revoke", name, command("tokens.revoke", `Shut ${name} out`)),
    lineButton("Remove", name, command("member.remove", `Remove ${name} for good`)),
  ];
  const tags = [
    h("span.tag", {}, role),
    isMe && h("span.tag", {}, "you"),
    revoked && h("span.tag.problem", {}, "revoked"),
    campaign.away.includes(id) && h("span.tag", {}, "away"),
  ];
  const notes = [
    plays.length > 0 && h("small", {}, `Plays ${plays.join(", ")}`),
    revoked && h("small.problem", {}, "No link lets them in, until you make a new one."),
  ];
  return h("li", {}, h("div", {}, h("strong", {}, name), " ", tags, notes), h("div", {}, rename, !isMe && buttons));
}

/** @param {boolean} isOn @param {Context} context */
function spectatorTalk(isOn, { api }) {
  const label = "Spectators can write in the table talk";
  const onchange = () =>
    api.send({ type: "option.set", name: "spectator_talk", value: box.checked }, { label }).catch((refusal) => {
      box.checked = isOn;
      throw refusal;
    });
  const box = h("input", { type: "checkbox", checked: isOn, "data-key": "spectator_talk", onchange });
  return h("label.tick", {}, box, label);
}

/** @param {Context} context */
export function members(context) {
  const list = following(context, ["campaign", "roster", "commands"], (views) => [
    h("ul.listing", {}, ...views.campaign.members.map((each) => line(each, views, context))),
    spectatorTalk(views.campaign.options.spectator_talk, context),
  ]);
  return panel("Members", list);
}
