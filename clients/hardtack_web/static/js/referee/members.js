/** Who sits at the table: invitations, names, roles and links. */

import { freshId } from "../api.js";
import { fill, h } from "../dom.js";
import { toldApart } from "../forms/names.js";
import { focusFirst, openDialog, sendingForm } from "../forms/parts.js";
import { fields } from "../forms/schema.js";
import { following, invitation, lineButton, openCommand, panel } from "./panel.js";

const INVITATION = {
  properties: {
    name: { type: "string", title: "Their name" },
    role: { enum: ["player", "spectator", "referee"], default: "player" },
  },
  required: ["name"],
};

/** A link that takes itself away once its member is revoked, reissued or removed. */
function liveLink({ id, name, revocations = 0 }, link, { live, signal }) {
  const element = invitation(name, link);
  const ends = (event) => event.member === id && (event.type === "member.removed" || event.revocations > revocations);
  const check = (entries) =>
    entries.some(({ events }) => events.some(ends)) &&
    fill(element, h("p", {}, `That link for ${name} no longer works.`));
  live.on("entries", check, signal);
  return element;
}

function inviting(context) {
  const links = h("div.stack");
  const { element, read } = fields({ schema: INVITATION });
  const submit = async () => {
    const body = { id: freshId(), ...read() };
    const { id, link } = await (await context.api.fetch("POST", "members", { body, tries: 4 })).json();
    links.prepend(liveLink({ id, name: body.name }, link, context));
    form.reset();
    focusFirst(links);
  };
  const form = sendingForm("Invite", submit, element);
  return [form, links];
}

function reissue({ id, name, revoked, revocations = 0 }, context) {
  const { api, signal } = context;
  const submit = async () => {
    const { link } = await (await api.fetch("POST", `members/${id}/token`)).json();
    focusFirst(fill(stage, liveLink({ id, name, revocations: revocations + 1 }, link, context)));
  };
  const warning = revoked
    ? `This lets ${name} back in.`
    : `The link that ${name} has now will stop working, on every device.`;
  const stage = h("div", {}, sendingForm("Make a new link", submit, h("p", {}, warning)));
  openDialog(`A new link for ${name}`, signal, () => stage);
}

function line(member, { campaign, party }, context) {
  const { id, role, revoked } = member;
  const name = toldApart(member, campaign.members);
  const isMe = id === campaign.me.id;
  const plays = party.characters.filter((each) => each.player === id).map((each) => each.name);
  const command = (type, label, values) => () => openCommand(context, type, { label, given: { member: id }, values });
  const rename = lineButton("Rename", name, command("member.rename", `Rename ${name}`, { name: member.name }));
  const buttons = [
    lineButton("Role", name, command("member.role", `The role of ${name}`, { role })),
    lineButton("New link", name, () => reissue(member, context)),
    !revoked && lineButton("Revoke", name, command("tokens.revoke", `Shut ${name} out`)),
    lineButton("Remove", name, command("member.remove", `Remove ${name} for good`)),
  ];
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("strong", {}, name),
      " ",
      h("span.tag", {}, role),
      isMe && h("span.tag", {}, "you"),
      revoked && h("span.tag.problem", {}, "revoked"),
      campaign.away.includes(id) && h("span.tag", {}, "away"),
      h("small", {}, plays.join(", ")),
    ),
    h("div", {}, rename, !isMe && buttons),
  );
}

const spectatorTalk = (context) =>
  following(context, ["campaign"], ({ campaign }) => {
    const onchange = ({ target }) =>
      context.api.send({ type: "option.set", name: "spectator_talk", value: target.checked }).catch((refusal) => {
        target.checked = !target.checked;
        throw refusal;
      });
    const box = h("input", {
      type: "checkbox",
      checked: campaign.options.spectator_talk,
      "data-key": "spectator_talk",
      onchange,
    });
    return h("label.row", {}, box, "Spectators can write in the table talk");
  });

/** @param {Context} context */
export function members(context) {
  const list = following(context, ["campaign", "party"], (views) =>
    h(
      "ul.listing",
      {},
      views.campaign.members.map((each) => line(each, views, context)),
    ),
  );
  return panel("Members", list, spectatorTalk(context), h("h3", {}, "Invite someone"), inviting(context));
}
