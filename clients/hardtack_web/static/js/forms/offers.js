/** What is on offer to one creature, as buttons: what it can do, and what it cannot, with the reason. */

import { h, toast } from "../dom.js";
import { openAction } from "./action.js";

/** @param {string} words */
export const capitalised = (words) => words.replace(/^./, (first) => first.toUpperCase());

/** @param {Json} action  An entry of the `actions` view. @param {string} field @param {string} value */
export const takes = ({ given, choices }, field, value) =>
  field in given ? given[field] === value : Boolean(choices[field]?.some((pick) => pick.value === value));

/** The same action, with these fields settled, so that its form does not ask for them. @param {Json} action @param {Json} given */
export const settled = (action, given) => ({ ...action, given: { ...action.given, ...given } });

/** Its title without “Mara: ”, for where it is plain whose it is. @param {Json} action @param {string} name */
export function ownTitle({ title }, name) {
  return title.startsWith(`${name}: `) ? capitalised(title.slice(name.length + 2)) : title;
}

/**
 * Open the form of an action that is only known by name.
 * @param {(action: Json) => boolean} isIt @param {Context} context @param {Json} [given]
 */
export async function openOffer(isIt, context, given = {}) {
  const { actions } = context.live.views.actions ?? (await context.api.view("actions"));
  const action = actions.find(isIt);
  if (action) openAction(settled(action, given), context);
  else toast("That is no longer possible.");
}

/**
 * Buttons that cannot be pressed. Those that are barred for one reason share it.
 * @param {Json[]} barred  Entries of the `actions` view's list of that name.
 * @param {(entry: Json) => string} [titled]
 */
export function barredButtons(barred, titled = ({ title }) => title) {
  return [...new Set(barred.map(({ reason }) => reason))].map((reason) => {
    const button = (entry) =>
      h("button", { type: "button", disabled: true, "aria-description": reason }, titled(entry));
    const buttons = barred.filter((entry) => entry.reason === reason).map(button);
    return h("div.barred", {}, buttons, h("small", {}, reason));
  });
}
