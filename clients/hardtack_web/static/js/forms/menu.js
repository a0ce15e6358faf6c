/** Everything that the reader may do now, grouped and searchable. */

import { fill, h } from "../dom.js";
import { openAction, titleOf } from "./action.js";
import { createCharacter } from "./character.js";
import { editOrders } from "./orders.js";
import { labelled, refill } from "./parts.js";

/** By the first word of a command's type. A word that is not here goes under `ELSEWHERE`. */
const GROUPS = {
  Fighting: "choice combat action fight phase monsters monster combatant ground morale",
  "Rolls and magic": "check save contest dice table spell terms reaction",
  "Gear and money": "item purchase purchases coin treasure",
  Characters: "character orders follower portrait field level xp",
  "Time and travel": "session adventure time day turns party light",
  Overrides: "number fact condition status damage roll ruling game",
  "Story and secrets": "post note scene secrets content",
  "The table": "member deputy tokens option pace deadline",
};
const ELSEWHERE = "More in this game";

function groupOf({ type }) {
  const noun = type.split(".")[0];
  return Object.keys(GROUPS).find((name) => GROUPS[name].split(" ").includes(noun)) ?? ELSEWHERE;
}

function open(action, context) {
  if (action.type === "character.create") return createCharacter(context, action);
  const subjects = action.type === "orders.set" ? (action.choices.who ?? []) : [];
  const who = subjects.length === 1 && subjects[0].value;
  const sheet = context.live.views.party?.characters.find((each) => each.id === who);
  return sheet ? editOrders(sheet, context) : openAction(action, context);
}

/** @param {object} action @param {import("../main.js").Context} context */
export function actionButton(action, context) {
  const onclick = () => open(action, context);
  return h("button", { type: "button", "data-type": action.type, onclick }, titleOf(action));
}

/** @param {import("../main.js").Context} context @returns {HTMLElement} */
export function actionMenu(context) {
  const search = h("input", { type: "search", placeholder: "Find an action", oninput: draw });
  const nothing = h("p.faint", { role: "status" });
  const groups = [...Object.keys(GROUPS), ELSEWHERE].map((name) => {
    const [count, list] = [h("span.tag"), h("div.offers")];
    const box = h("details", { hidden: true }, h("summary", {}, name, " ", count), list);
    return { name, count, list, box };
  });

  function draw(event) {
    const wanted = search.value.toLowerCase().split(/\s+/);
    const found = (context.live.views.actions?.actions ?? []).filter((action) => {
      const text = [action.label, action.summary, action.verb, action.type].join(" ");
      return wanted.every((word) => text.toLowerCase().includes(word));
    });
    for (const { name, count, list, box } of groups) {
      const own = found.filter((action) => groupOf(action) === name);
      box.hidden = !own.length;
      if (event) box.open = Boolean(search.value);
      fill(count, own.length);
      refill(list, own.map((action) => actionButton(action, context)));
    }
    fill(nothing, !found.length && (search.value ? "No action fits." : "Nothing to do just now."));
  }

  context.live.watch(["actions"], () => draw(), context.signal);
  const finder = labelled(search, { label: "Find an action", isBare: true });
  return h("div.action-menu", {}, finder, nothing, groups.map((group) => group.box));
}
