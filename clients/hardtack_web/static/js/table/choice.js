/** The composer's small lists and ticks. */

import { h } from "../dom.js";
import { redraw } from "../redraw.js";

/** @typedef {[value: string, label: string]} Option */

/**
 * @param {{label: string, question: string}} words  The question heads the open list.
 * @param {Option[]} options @param {string} chosen @param {(value: string) => void} choose
 */
export function list({ label, question }, options, chosen, choose) {
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  return h(
    "select",
    { "aria-label": label, title: question, "data-key": label, onchange: ({ target }) => choose(target.value) },
    h("optgroup", { label: question }, options.map(option)),
  );
}

/** @param {Json[]} members @param {string[]} chosen  Their ids. @param {(ids: string[]) => void} choose */
export function ticks(members, chosen, choose) {
  const boxes = members.map(({ id }) => h("input", { type: "checkbox", "data-key": id, checked: chosen.includes(id) }));
  const onchange = () => choose(members.filter((_, place) => boxes[place].checked).map(({ id }) => id));
  return members.map(({ name }, place) => h("label", { onchange }, boxes[place], name));
}

/** @type {WeakMap<HTMLElement, string>} */
const drawnFrom = new WeakMap();

/**
 * Only if `facts` have changed, since drawing again would shut a list that someone has open.
 * @param {HTMLElement} element @param {unknown} facts @param {() => Child} draw
 */
export function drawIfChanged(element, facts, draw) {
  const now = JSON.stringify(facts);
  if (now === drawnFrom.get(element)) return;
  drawnFrom.set(element, now);
  redraw(element, draw());
}
