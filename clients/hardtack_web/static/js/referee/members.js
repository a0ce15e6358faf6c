/** Who sits at the table: invitations, roles and links. */

import { fill, h } from "../dom.js";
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

function inviting({ api }) {
  const links = h("div.stack");
  const { element, read } = fields({ schema: INVITATION });
  const submit = async () => {
    const body = read();
    const { link } = await (await api.fetch("POST", "members", { body })).json();
    links.prepend(invitation(body.name, link));
    form.reset();
    focusFirst(links);
  };
  const form = sendingForm("Invite", submit, element);
  return [form, links];
}

function reissue({ id, name }, { api, signal }) {
  const submit = async () => {
    const { link } = await (await api.fetch("POST", `members/${id}/token`)).json();
    focusFirst(fill(stage, invitation(name, link)));
  };
  const warning = `The link that ${name} has now will stop working, on every device.`;
  const stage = h("div", {}, sendingForm("Make a new link", submit, h("p", {}, warning)));
  openDialog(`A new link for ${name}`, signal, () => stage);
}

function line(member, { campaign, party }, context) {
  const { id, name, role } = member;
  const plays = party.characters.filter((each) => each.player === id).map((each) => each.name);
  const command = (type, label, values) => () =>
    openCommand(context, type, { label, given: { member: id }, values });
  const buttons = [
    lineButton("Role", name, command("member.role", `The role of ${name}`, { role })),
    lineButton("New link", name, () => reissue(member, context)),
    lineButton("Revoke", name, command("tokens.revoke", `Shut ${name} out`)),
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
      campaign.away.includes(id) && h("span.tag", {}, "away"),
      h("small", {}, plays.join(", ")),
    ),
    id === campaign.me.id ? h("span.faint", {}, "you") : h("div", {}, buttons),
  );
}

const spectatorTalk = (context) =>
  following(context, ["campaign"], ({ campaign }) => {
    const onchange = ({ target }) =>
      context.api.send({ type: "option.set", name: "spectator_talk", value: target.checked }).catch((refusal) => {
        target.checked = !target.checked;
        throw refusal;
      });
    const box = h("input", { type: "checkbox", checked: campaign.options.spectator_talk, "data-key": "spectator_talk", onchange });
    return h("label.row", {}, box, "Spectators can write in the table talk");
  });

/** @param {import("../main.js").Context} context */
export function members(context) {
  const list = following(context, ["campaign", "party"], (views) =>
    h("ul.listing", {}, views.campaign.members.map((each) => line(each, views, context))),
  );
  return panel("Members", list, spectatorTalk(context), h("h3", {}, "Invite someone"), inviting(context));
}
