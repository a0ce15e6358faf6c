/** Whether a roll's dice come to its total. */

import { ensure } from "./hashing.js";

const PLAIN_SUM = /^\d+d\d+( \+ \d+d\d+)*( [+-] \d+)*$/;

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** @returns {boolean} False if its notation is more than a sum, which the page does not read. */
export function checkTotal({ dice, modifiers = [], expression, total }) {
  for (const { sides, faces } of dice) {
    const fits = (face) => Number.isInteger(face) && 1 <= face && face <= sides;
    const isDie = Number.isInteger(sides) && sides < 2 ** 32;
    ensure(isDie && faces.every(fits), `A d${sides} shows a face that it does not have.`);
  }
  let added = modifiers.map((each) => each.value);
  if (expression) {
    if (!PLAIN_SUM.test(expression)) return false;
    const thrown = dice.map(({ sides, faces }) => `${faces.length}d${sides}`).join();
    const isAsWritten = thrown === expression.match(/\d+d\d+/g).join();
    const dropsNone = dice.every((each) => !each.dropped?.length);
    ensure(isAsWritten && dropsNone, `Its dice are not those of ${expression}.`);
    added = (expression.match(/[+-] \d+\b/g) ?? []).map((term) => Number(term.replace(" ", "")));
  }
  const kept = dice.flatMap(({ faces, dropped = [] }) => faces.filter((_, at) => !dropped.includes(at)));
  const comesTo = sum(kept) + sum(added);
  ensure(comesTo === total, `A roll is given as ${total}, but its dice come to ${comesTo}.`);
  return true;
}
