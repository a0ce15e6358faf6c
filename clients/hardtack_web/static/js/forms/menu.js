/** Everything that the reader may do now, grouped and searchable. */

import { fill, h } from "../dom.js";
import { whileShown } from "../views.js";
import { openAction, titleOf } from "./action.js";
import { createCharacter } from "./character.js";
import { editOrders } from "./orders.js";
import { labelled, refill } from "./parts.js";

async function open(action, context) {
  if (action.type === "character.create") return createCharacter(context, action);
  const subjects = action.type === "orders.set" ? (action.choices.who ?? []) : [];
  const who = subjects.length === 1 && subjects[0].value;
  const sheet = who && (await context.api.view("party")).characters.find((each) => each.id === who);
  return sheet ? editOrders(sheet, context) : openAction(action, context);
}

/** @param {Json} action @param {Context} context */
export function actionButton(action, context) {
  const onclick = () => open(action, context);
  return h("button", { type: "button", "data-type": action.type, onclick }, titleOf(action));
}

/** @param {Context} context @returns {HTMLElement} */
export function actionMenu(context) {
  const search = h("input", { type: "search", placeholder: "Find an action", oninput: draw });
  const nothing = h("p.faint", { role: "status" });
  const finder = labelled(search, { label: "Find an action", isBare: true });
  const menu = h("div.action-menu", {}, finder, nothing);
  const groups = new Map();
  let searched = "";

  function group(name) {
    if (!groups.has(name)) {
      const [count, list] = [h("span.tag"), h("div.offers")];
      const box = h("details", {}, h("summary", {}, name, " ", count), list);
      groups.set(name, { count, list, box });
      menu.append(box);
    }
    return groups.get(name);
  }

  function draw() {
    const { actions, headings } = context.live.views.actions ?? {};
    if (!actions) return;
    const wanted = search.value.toLowerCase().split(/\s+/);
    const found = actions.filter((action) => {
      const text = [action.label, action.summary, action.verb, action.type].join(" ");
      return wanted.every((word) => text.toLowerCase().includes(word));
    });
    for (const name of headings) {
      const { count, list, box } = group(name);
      const own = found.filter((action) => action.heading === name);
      box.hidden = !own.length;
      if (search.value !== searched) box.open = Boolean(search.value);
      fill(count, own.length);
      refill(
        list,
        own.map((action) => actionButton(action, context)),
      );
    }
    searched = search.value;
    fill(nothing, !found.length && (search.value ? "No action fits." : "Nothing to do just now."));
  }

  whileShown(menu, context, ["actions"], draw);
  return menu;
}
