/** How far this browser has read in each thread, and how much is new since. */

import { h } from "./dom.js";
import { recall, remember } from "./kept.js";

const MOST_SHOWN = 99;

const keyOf = (seat) => `read:${seat.campaign}:${seat.member}`;

/** @returns {{story: number, talk: number}} The last entry read in each. */
export const readBy = (seat) => ({ story: 0, talk: 0, ...recall(keyOf(seat)) });

/** @param {"story" | "talk"} thread */
export const markRead = (seat, thread, seq) => remember(keyOf(seat), { ...readBy(seat), [thread]: Math.max(seq, readBy(seat)[thread]) });

/** @param {import("./api.js").Api} api @returns {Promise<{story: number, talk: number}>} */
export async function unread(api) {
  const read = readBy(api.seat);
  const counts = await api.get("unread", read);
  // A restored log may end before what was read, and what follows that end is new again.
  const kept = readBy(api.seat);
  for (const thread in read) if (read[thread] > counts.head) remember(keyOf(api.seat), Object.assign(kept, { [thread]: counts.head }));
  return counts;
}

/** Nothing for none. @param {number} count */
export const badge = (count) =>
  count > 0 && h("span.badge", {}, count > MOST_SHOWN ? `${MOST_SHOWN}+` : count, h("span.unseen", {}, " new"));
