/** Everything that the reader may do now, grouped and searchable. */

import { fill, h } from "../dom.js";
import { nameOf } from "../namesakes.js";
import { openDeclaring } from "../table/declare.js";
import { whileShown } from "../views.js";
import { openAction, titleOf } from "./action.js";
import { createCharacter } from "./character.js";
import { editRanks } from "./marching.js";
import { barredButtons } from "./offers.js";
import { editOrders } from "./orders.js";
import { labelled, refill } from "./parts.js";

/** The commands that have a form of their own. */
const OWN_FORMS = {
  "character.create": (action, context) => createCharacter(context, action),
  "orders.set": (_, context) => editOrders(context),
  "ranks.set": (_, context) => editRanks(context),
  "action.declare": ({ given }, context) => openDeclaring(given.who, context),
};

/** @param {Json} action @param {Context} context */
export function actionButton(action, context) {
  const onclick = () => (OWN_FORMS[action.type] ?? openAction)(action, context);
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
    const { actions, headings, barred } = context.live.views.actions ?? {};
    if (!actions) return;
    const wanted = search.value.toLowerCase().split(/\s+/);
    const fits = (action) => {
      const text = [action.title, action.label, action.summary, action.verb, action.type].join(" ");
      return wanted.every((word) => text.toLowerCase().includes(word));
    };
    const [found, refused] = [actions.filter(fits), barred.filter(fits)];
    const isForSeveral = barred.some(({ who }) => who !== barred[0].who);
    const titled = (each) => (isForSeveral ? `${nameOf(each.who, context)}: ${each.title}` : each.title);
    for (const name of headings) {
      const { count, list, box } = group(name);
      const own = found.filter((action) => action.heading === name);
      const cannot = refused.filter((each) => each.heading === name);
      box.hidden = !own.length && !cannot.length;
      if (search.value !== searched) box.open = Boolean(search.value);
      fill(count, own.length);
      refill(
        list,
        own.map((action) => actionButton(action, context)),
        barredButtons(cannot, titled),
      );
    }
    searched = search.value;
    fill(nothing, !found.length && !refused.length && (search.value ? "No action fits." : "Nothing to do just now."));
  }

  whileShown(menu, context, ["actions"], draw);
  return menu;
}
