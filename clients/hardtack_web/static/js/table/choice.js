/** The composer's small lists and ticks. */

import { h } from "../dom.js";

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
