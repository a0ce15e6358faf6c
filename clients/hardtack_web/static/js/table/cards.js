/** What the turn bar's cards are made of. */

import { h } from "../dom.js";
import { openOffer } from "../forms/offers.js";
import { deadline, since } from "../times.js";

/** @typedef {{gist: string, rows: number, element: HTMLElement}} Card */

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
/** @param {string} key @param {string} text @param {() => unknown} onclick @param {Json} [more] */
export const button = (key, text, onclick, more = {}) => h("button", { "data-key": key, onclick, ...more }, text);
/** @param {Child} words @param {...Child} notes */
export const saying = (words, ...notes) => h("p", {}, h("b", {}, words), " ", h("small", {}, notes));
/** @param {Json} wait */
export const times = (wait) => [since(wait), deadline(wait)];

/** Words, with their one or two buttons beside them. @param {string} gist @param {Child} words @param {Child} buttons @returns {Card} */
export const short = (gist, words, buttons) => ({
  gist,
  rows: 1,
  element: h("div.wait", {}, words, h("div.row", {}, buttons)),
});
/** Words, with the buttons under them. @param {string} gist @param {Child} words @param {...Child} parts @returns {Card} */
export const tall = (gist, words, ...parts) => ({ gist, rows: 2, element: h("div.wait.tall", {}, words, parts) });

/** A button that opens a form. @param {Json} opener @param {Context} context @param {string} [who] */
export function opener({ type, label, title, given = {} }, context, who) {
  const isIt = (action) => action.type === type && action.label === label && isSame(action.given, given);
  const open = () => openOffer(isIt, context, who ? { who } : {});
  return button(`${who ?? given.fight} ${type} ${label}`, `${title}…`, open);
}
