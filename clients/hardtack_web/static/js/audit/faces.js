/** An entry's faces, drawn again from the seeds that it shows. */

import { draw, ensure, hashSeed, wordsFrom } from "./hashing.js";

/**
 * @param {Json} entry @param {string} [open] @param {string} [covered]
 * @returns {Promise<Map<Json, {sides: number, word: number, face: number}[]>>} By roll, for those whose seed is shown.
 */
export async function checkFaces({ id, events }, open, covered) {
  ensure(
    covered === undefined || (await hashSeed(covered)) === open,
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
      drawn.set(roll, await drawAgain(roll, words));
    } else if (hasFaces(roll)) {
      ensure(open, "It rolls dice without opening a seed.");
      const mayBeSealed = events.some((event) => event.type === "sealed");
      ensure(mayBeSealed, "It rolls hidden dice without uncovering their seed.");
    }
  }
  return drawn;
}

export const hasFaces = ({ dice }) => dice.some(({ faces }) => faces.length);

async function drawAgain({ dice }, words) {
  const draws = [];
  for (const { sides, faces } of dice) {
    for (const shown of faces) {
      const { word, face } = await draw(words, sides);
      ensure(shown === face, `A d${sides} shows ${shown}, but its seed gives ${face}.`);
      draws.push({ sides, word, face });
    }
  }
  return draws;
}
