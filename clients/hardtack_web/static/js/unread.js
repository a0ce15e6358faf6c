/** How far this browser has read in each thread, and how much is new since. */

import { h } from "./dom.js";
import { recall, remember } from "./kept.js";

const MOST_SHOWN = 99;

const keyOf = (seat) => `read:${seat.campaign}:${seat.member}`;

/** @param {Seat} seat @returns {{story: number, talk: number}} The last entry read in each. */
export const readBy = (seat) => ({ story: 0, talk: 0, ...recall(keyOf(seat)) });

/** @param {Seat} seat @param {"story" | "talk"} thread @param {number} seq */
export const markRead = (seat, thread, seq) =>
  remember(keyOf(seat), { ...readBy(seat), [thread]: Math.max(seq, readBy(seat)[thread]) });

/** @param {import("./api.js").Api} api @returns {Promise<{story: number, talk: number, head: number}>} */
export async function unread(api) {
  const read = readBy(api.seat);
  const counts = await api.get("unread", read);
  // A restored log may end before what was read, and what follows that end is new again.
  const kept = readBy(api.seat);
  for (const thread in read)
    if (read[thread] > counts.head) remember(keyOf(api.seat), Object.assign(kept, { [thread]: counts.head }));
  return { story: counts.story, talk: counts.talk, head: counts.head };
}

/** The server counts once, and what is pushed after that is counted here. */
export class Tally {
  #counted = { story: 0, talk: 0, head: 0 };
  /** The pushed entries that are news. @type {{story: number[], talk: number[]}} */
  #news = { story: [], talk: [] };
  #asked = 0;

  /** @param {import("./api.js").Api} api */
  constructor(api) {
    this.api = api;
  }

  async recount() {
    const mine = ++this.#asked;
    const counted = await unread(this.api);
    if (mine === this.#asked) this.#counted = counted;
  }

  /** @param {Json} passage  A pushed one. */
  add({ seq, actor, is_news, threads, lines }) {
    const me = this.api.seat.member;
    if (!is_news || actor === me || lines[0].author === me) return;
    for (const thread of threads) this.#news[thread] = [...this.#news[thread].slice(-MOST_SHOWN), seq];
  }

  /** @param {"story" | "talk"} thread */
  of(thread) {
    const [read, { head }] = [readBy(this.api.seat)[thread], this.#counted];
    return (
      (read < head ? this.#counted[thread] : 0) + this.#news[thread].filter((seq) => seq > Math.max(read, head)).length
    );
  }
}

/** Nothing for none. @param {number} count */
export const badge = (count) =>
  count > 0 && h("span.badge", {}, count > MOST_SHOWN ? `${MOST_SHOWN}+` : count, h("span.unseen", {}, " new"));
