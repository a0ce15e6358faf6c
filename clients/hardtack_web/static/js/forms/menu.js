/** Everything that the reader may do now, grouped and searchable. */

import { fill, h } from "../dom.js";
import { nameOf } from "../namesakes.js";
import { beginPage } from "../pages/prose.js";
import { redraw } from "../redraw.js";
import { openDeclaring } from "../table/declare.js";
import { whileShown } from "../views.js";
import { openAction, titleOf } from "./action.js";
import { createCharacter } from "./character.js";
import { editRanks } from "./marching.js";
import { barredButtons, ownTitle } from "./offers.js";
import { editOrders } from "./orders.js";
import { labelled } from "./parts.js";

/** The full form of a post is for the composer's private audience too. @param {Json} action @param {Context} context */
function writePost(action, context) {
  const composer = context.rider?.composer;
  if (!composer?.audience.isPrivate) return openAction(action, context);
  const { doubt, fields, names } = composer.audience;
  if (doubt) return composer.comeForward();
  return openAction({ ...action, title: `${action.title} to ${names}`, given: fields }, context);
}

/** The commands that have a form of their own. */
const OWN_FORMS = {
  "character.create": (action, context) => createCharacter(context, action),
  "post.write": writePost,
  "page.write": (_, { seat }) => beginPage(seat),
  "orders.set": (_, context) => editOrders(context),
  "ranks.set": (_, context) => editRanks(context),
  "action.declare": ({ given }, context) => openDeclaring(given.who, context),
};

const MOST_PREVIEWED = 4;

/** @param {Json} action @param {Context} context @param {string} [title] */
export function actionButton(action, context, title = titleOf(action)) {
  const { type, given, label } = action;
  const onclick = () => (OWN_FORMS[type] ?? openAction)(action, context);
  return h(
    "button",
    { type: "button", "data-type": type, "data-key": JSON.stringify([type, given, label]), onclick },
    title,
  );
}

/** A player's only character need not be named on every button. @param {Json[]} actions @param {Context} context */
function titler(actions, context) {
  const [only, ...others] = new Set(actions.flatMap(({ given }) => given.who ?? []));
  const isPlain = only && !others.length && context.seat.role === "player";
  return isPlain ? (action) => ownTitle(action, nameOf(only, context)) : titleOf;
}

/** One heading of the menu. Folded, it shows a few of the things that it holds. @param {string} name */
function section(name) {
  const [preview, list] = [h("small"), h("div.commands")];
  const box = h("details", {}, h("summary", {}, h("span", {}, name), preview), list);
  return { preview, list, box };
}

/** @param {Context} context @returns {HTMLElement} */
export function actionMenu(context) {
  const search = h("input", { type: "search", placeholder: "Find an action", oninput: draw });
  const nothing = h("p.faint", { role: "status" });
  const finder = labelled(search, { label: "Find an action", isBare: true });
  const menu = h("div.action-menu", {}, finder, nothing);
  /** @type {Map<string, ReturnType<typeof section>>} */
  const sections = new Map();
  let searched = "";

  function draw() {
    const { actions, headings, barred } = context.live.views.actions ?? {};
    if (!actions) return;
    const wanted = search.value.toLowerCase().split(/\s+/);
    const fits = ({ title, label, summary, verb, type, form }) => {
      const text = [title, label, summary, verb, type, form?.button, form?.about].join(" ").toLowerCase();
      return wanted.every((word) => text.includes(word));
    };
    const [found, refused] = [actions.filter(fits), barred.filter(fits)];
    const isForSeveral = barred.some(({ who }) => who !== barred[0].who);
    const barredTitle = (each) => (isForSeveral ? `${nameOf(each.who, context)}: ${each.title}` : each.title);
    const titled = titler(actions, context);
    const command = (offers) => {
      const buttons = offers.map((action) => actionButton(action, context, titled(action)));
      return h("div", {}, h("div.offers", {}, buttons), h("small", {}, offers[0].form.about));
    };
    for (const name of headings) {
      const { preview, list, box } = sections.get(name) ?? section(name);
      if (!sections.has(name)) menu.append(box);
      sections.set(name, { preview, list, box });
      const own = found.filter(({ heading }) => heading === name);
      const types = [...new Set(own.map(({ type }) => type))];
      const commands = types.map((type) => own.filter((action) => action.type === type));
      const cannot = refused.filter(({ heading }) => heading === name);
      box.hidden = !own.length && !cannot.length;
      if (search.value !== searched) box.open = Boolean(search.value);
      const names = commands.slice(0, MOST_PREVIEWED).map(([{ form }]) => form.button);
      fill(preview, names.join(" · ") || "Nothing just now", commands.length > MOST_PREVIEWED && "…");
      redraw(list, commands.map(command), cannot.length > 0 && h("div.offers", {}, barredButtons(cannot, barredTitle)));
    }
    searched = search.value;
    fill(nothing, !found.length && !refused.length && (search.value ? "No action fits." : "Nothing to do just now."));
  }

  whileShown(menu, context, ["actions"], draw);
  return menu;
}
