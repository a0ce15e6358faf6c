/** The open scenes, and who is in each. */

import { h } from "../dom.js";
import { confirm } from "../forms/confirm.js";
import { openAction } from "../forms/index.js";
import { buttonsFor, following, lineButton, memberName, panel } from "./panel.js";

/** @param {Json} scene @param {Json} views @param {Context} context */
function line({ name, members, private: isPrivate }, { roster, actions }, context) {
  const shown = isPrivate ? "The table will see their sheets again, but not what happened there." : "";
  const adding = actions.actions.find(({ type, given }) => type === "scene.add" && given.name === name);
  const ask = (title, label, warning, command) => () =>
    confirm(context, { title, label, warning, send: () => context.api.send(command, { label: `${label}: ${name}` }) });
  const member = (id) => {
    const who = memberName(context, id) ?? "Someone";
    const plays = roster.creatures.filter((each) => each.player === id && !each.status).map((each) => each.name);
    const warning = `${who} is told. ${members.length > 1 ? "" : "The scene then closes. "}${shown}`;
    const command = { type: "scene.remove", name, members: [id] };
    const onclick = ask(`Take ${who} out of “${name}”?`, "Take out", warning, command);
    const about = { onclick, "aria-label": `Take ${who} out of ${name}` };
    return h("button.chip", about, who, plays.length > 0 && h("span.faint", {}, plays.join(", ")), " ✕");
  };
  const closing = `Its members rejoin the table. ${shown}`;
  const close = ask(`Close “${name}”?`, "Close the scene", closing, { type: "scene.set", name });
  const privacy = isPrivate ? h("span.tag.secret", {}, "private") : h("span.tag", {}, "everyone reads it");
  return h(
    "li",
    {},
    h("div", {}, h("strong", {}, name), " ", privacy),
    h(
      "div",
      {},
      adding && lineButton("Add", name, () => openAction(adding, context)),
      lineButton("Close", name, close),
    ),
    h("div.chips", {}, members.map(member)),
  );
}

/** @param {Context} context */
export function scenes(context) {
  const list = following(context, ["campaign", "roster", "actions"], (views) => {
    const { scenes } = views.campaign;
    const opening = views.actions.actions.filter(({ given }) => !given.name);
    return [
      scenes.length === 0 && h("p.faint", {}, "The party is together. Open a scene for those who split off."),
      h("ul.listing", {}, ...scenes.map((scene) => line(scene, views, context))),
      buttonsFor(opening, ["scene.set"], context),
    ];
  });
  return panel("Scenes", list);
}
