/** One try at getting the server's word on an intent. */

import { liveAt } from "../live.js";
import { ask, Problem } from "../requests.js";
import { amend, intentOf } from "./intents.js";
import { pictureOf } from "./pictures.js";

/** One that has waited longer goes only if nothing at all has happened in the game since. */
const FRESH_MS = 5 * 60_000;

/** @typedef {import("./intents.js").Intent} Intent */

export const cancelled = () => new Problem("cancelled", "It was cancelled before it reached the game.");

/** What is sent for it. @param {Intent} intent @returns {Json} */
export const commandOf = ({ id, command, image }) => ({ id, ...command, ...(image && { image }) });

/**
 * @param {Seat} seat @param {Intent} intent @param {AbortSignal} signal
 * @returns {Promise<Json | undefined>} Its entry, or nothing if it has only come a step nearer.
 */
export async function deliver(seat, intent, signal) {
  const { id, state, picture, image } = intent;
  if (state === "cancelling") return recallFrom(seat, intent, signal);
  if (picture && !image) return void amend(id, { image: await uploaded(seat, picture, signal) });
  if (state === "waiting") {
    // While it has not left, it can be cancelled at once. So a doubtful line is tried with a read.
    if (!liveAt(seat)?.isUp) await ask(seat, "GET", "entries", { query: { limit: 0 }, signal });
    if (intentOf(id)?.state !== "waiting") return;
    amend(id, { state: "sent" });
  }
  return post(seat, intent, signal);
}

/** The socket is cheaper for the server than a request. @param {Seat} seat @param {Intent} intent @param {AbortSignal} signal */
function post(seat, intent, signal) {
  const { seen, madeAt } = intent;
  const command = commandOf(intent);
  const query = { seen, strict: (seen && Date.now() - madeAt > FRESH_MS) || undefined };
  const live = liveAt(seat);
  if (live?.isUp) return live.command({ command, ...query }, signal);
  return ask(seat, "POST", "commands", { body: command, query, signal });
}

/** @param {Seat} seat @param {Intent} intent @param {AbortSignal} signal */
async function recallFrom(seat, { id }, signal) {
  const { entry } = await ask(seat, "POST", "cancellations", { body: { id }, signal });
  if (!entry) throw cancelled();
  return entry;
}

/** @param {Seat} seat @param {string} picture @param {AbortSignal} signal @returns {Promise<string>} */
async function uploaded(seat, picture, signal) {
  const body = await pictureOf(picture);
  if (!body) throw new Problem("not_found", "This browser did not keep the picture. Choose it again.");
  return (await ask(seat, "POST", "images", { body, signal })).hash;
}
