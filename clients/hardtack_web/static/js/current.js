/** Reading again what a new entry has put out of date. */

import { isPassing, Problem, pause } from "./requests.js";

const SPREAD_MS = 2000;

/**
 * It outlasts a lost connection, since nothing else would ask again.
 * @template T @param {() => Promise<T>} read @returns {Promise<T>}
 */
export async function persistently(read) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await read();
    } catch (problem) {
      if (!(problem instanceof Problem && isPassing(problem))) throw problem;
      await pause(attempt);
    }
  }
}

/** Hundreds may be watching, and each hears of an entry at the same instant. @param {Seat} seat */
export async function stagger({ role }) {
  if (role === "spectator") await new Promise((done) => setTimeout(done, Math.random() * SPREAD_MS));
}

/**
 * Call `read` after each pushed passage that `outdates` what it gave.
 * @param {Context} context @param {(passage: Json) => boolean} outdates @param {() => Promise<unknown>} read
 */
export function keepCurrent({ seat, live, signal }, outdates, read) {
  let isDue = false;
  async function hear(passages) {
    if (isDue || !passages.some(outdates)) return;
    isDue = true;
    await stagger(seat);
    isDue = false;
    await persistently(read);
  }
  live.on("entries", hear, signal);
}

/** @param {Json} passage  A pushed one. @param {...string} types  Of events, whole or up to the dot. */
export const hasEvent = ({ events }, ...types) =>
  events.some(({ type }) => types.some((each) => type.startsWith(each)));
