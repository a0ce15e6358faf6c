/** An entry's faces, drawn again from the seeds that it shows. */

import { draw, ensure, hashSeed, wordsFrom } from "./hashing.js";

/**
 * @param {Json} entry @param {string} [open] @param {string} [covered]
 * @returns {Map<Json, import("./hashing.js").Draw[]>} By roll, for those whose seed is shown.
 */
export function checkFaces({ id, events }, open, covered) {
  ensure(
    covered === undefined || hashSeed(covered) === open,
    "The seed of its hidden dice is not the one that was committed.",
  );
  const [shown, hidden] = [open, covered].map((seed) => seed && wordsFrom(seed, id));
  const drawn = new Map();
  for (const roll of events.filter((event) => event.type === "dice.rolled")) {
    const words = "audience" in roll ? hidden : shown;
    if (roll.by_hand) {
      const brought = events.every(({ type, command }) => type !== "action" || command.faces != null);
      ensure(brought, "It has dice thrown by hand, but its command brought no faces.");
    } else if (words) {
      drawn.set(roll, drawAgain(roll, words));
    } else if (hasFaces(roll)) {
      ensure(open, "It rolls dice without opening a seed.");
      const mayBeSealed = events.some((event) => event.type === "sealed");
      ensure(mayBeSealed, "It rolls hidden dice without uncovering their seed.");
    }
  }
  return drawn;
}

/** @param {Json} roll */
export const hasFaces = ({ dice }) => dice.some(({ faces }) => faces.length);

function drawAgain({ dice }, words) {
  const draws = [];
  for (const { sides, faces } of dice) {
    for (const shown of faces) {
      const drawn = draw(words, sides);
      ensure(shown === drawn.face, `A d${sides} shows ${shown}, but its seed gives ${drawn.face}.`);
      draws.push(drawn);
    }
  }
  return draws;
}
