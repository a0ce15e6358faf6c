/**
 * The heads that this browser has seen: the last audit's, and the last of each visit since.
 * A later visit's head replaces none of them, since it may be the head of a rewritten log.
 */

import { recall, remember } from "./kept.js";

/**
 * @typedef {object} Head
 * @property {number} seq
 * @property {string} hash
 * @property {true} [isAudited]
 * @property {true} [isFoundAgain]  A later visit asked the server for it, and it was still there.
 * @property {string} [seenAt]  By this device's clock.
 */

const MAX_HEADS = 200;

/** @param {string} campaign @returns {Head[]} */
export const keptHeads = (campaign) => recall(`heads:${campaign}`, []);

/** @param {Head[]} heads @param {Head} head */
const isAmong = (heads, { hash, isAudited }) =>
  heads.some((each) => each.hash === hash && each.isAudited === isAudited);

/** @param {string} campaign @param {Head} head @param {Head[]} superseded @returns {boolean} */
export function keepHead(campaign, head, superseded) {
  const heads = keptHeads(campaign).filter((each) => !isAmong(superseded, each));
  const isNew = !isAmong(heads, head);
  if (isNew) heads.push({ ...head, seenAt: new Date().toISOString() });
  // The first is the last audit's, which vouches for everything before it.
  if (heads.length > MAX_HEADS) heads.splice(1, 1);
  remember(`heads:${campaign}`, heads);
  return isNew;
}

/** @param {string} campaign @param {Head} head */
export function noteFoundAgain(campaign, { hash }) {
  const noted = keptHeads(campaign).map((each) => (each.hash === hash ? { ...each, isFoundAgain: true } : each));
  remember(`heads:${campaign}`, noted);
}

/** @param {string} campaign */
export const forgetHeads = (campaign) => remember(`heads:${campaign}`, null);

/** @param {import("./live.js").Live} live */
export function witness(live) {
  /** @type {Head[]} */
  let mine = [];
  const note = () => {
    mine = keepHead(live.seat.campaign, live.head, mine) ? [live.head] : [];
  };
  live.on("entries", note);
  note();
}
