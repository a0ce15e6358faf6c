/**
 * Noticing that the log no longer holds a head that this browser saw, and saying so until that is forgotten.
 * A rewind is no such thing: it adds an entry and removes none.
 */

import { Api } from "./api.js";
import { fill, h, part } from "./dom.js";
import { keptHeads, noteFoundAgain } from "./heads.js";
import { address, recall, remember } from "./kept.js";

/** @typedef {import("./heads.js").Head} Head */
/**
 * @typedef {object} Rewrite
 * @property {Head} lost
 * @property {string} noticedAt
 * @property {{seq: number, at: string, reason: string}} [excuse]  The log's own record of a restore or a failover.
 */

/** A visit leaves one head to ask about. More are left only by visits whose asking failed. */
const ASKED_AT_ONCE = 5;
const SEARCHED = { pages: 5, limit: 1000 };
/** How far this device's clock may be ahead of the server's. */
const SKEW_MS = 3600 * 1000;

const changes = new EventTarget();

/** @param {string} campaign @returns {Rewrite | null} */
export const rewriteOf = (campaign) => recall(`rewrite:${campaign}`);

/** @param {string} campaign @param {Rewrite | null} rewrite */
export function keepRewrite(campaign, rewrite) {
  remember(`rewrite:${campaign}`, rewrite);
  changes.dispatchEvent(new Event("change"));
}

/** Call `draw` now, and when any tab notices or forgets one. @param {Context} context @param {(rewrite: Rewrite | null) => void} draw */
export function watchRewrite({ seat: { campaign }, signal }, draw) {
  const redraw = () => draw(rewriteOf(campaign));
  changes.addEventListener("change", redraw, { signal });
  addEventListener("storage", ({ key }) => key?.endsWith(`:rewrite:${campaign}`) && redraw(), { signal });
  redraw();
}

/** A restore ends in a rekey, which comes no later in the log than any entry that was lost. @param {Api} api @param {Head} lost */
async function excuseFor(api, lost) {
  const { limit, pages } = SEARCHED;
  let before = Math.min(lost.seq, (await api.read("entries", { limit: 0 })).head) + 1;
  for (let page = 0; page < pages && before > 1; page++, before -= limit) {
    const rekey = (await api.read("entries", { before, limit, types: "dice.rekeyed" })).entries.at(-1);
    if (!rekey) continue;
    const isEarlier = rekey.seq === 1 || (lost.seenAt && Date.parse(rekey.at) < Date.parse(lost.seenAt) - SKEW_MS);
    const { reason } = rekey.events.find(({ type }) => type === "dice.rekeyed");
    return isEarlier ? undefined : { seq: rekey.seq, at: rekey.at, reason };
  }
}

/** The first evidence is kept, whatever is found after it. @param {Seat} seat @param {Head} lost */
export async function noteRewrite(seat, lost) {
  const { campaign } = seat;
  if (!rewriteOf(campaign)) keepRewrite(campaign, { lost, noticedAt: new Date().toISOString() });
  const excuse = await excuseFor(new Api(seat), rewriteOf(campaign)?.lost ?? lost).catch(() => undefined);
  const rewrite = rewriteOf(campaign);
  if (rewrite && excuse) keepRewrite(campaign, { ...rewrite, excuse });
}

/**
 * It takes the server's word for each hash, which only an audit works out. So it costs one small read as a rule,
 * and none if nothing has happened since the last visit.
 * @param {Seat} seat @param {Head} now  The log's head.
 */
export async function lookForRewrite(seat, now) {
  const known = rewriteOf(seat.campaign);
  if (known) return known.excuse ? undefined : noteRewrite(seat, known.lost);
  const furthestFirst = keptHeads(seat.campaign).sort((a, b) => b.seq - a.seq);
  const unsure = furthestFirst.filter((head, place) => (!place || !head.isFoundAgain) && head.hash !== now.hash);
  for (const head of unsure.slice(0, ASKED_AT_ONCE)) {
    // Whatever refuses this read refuses the screen too, and is told there.
    const page = await new Api(seat).read("entries", { after: head.seq - 1, limit: 1 }).catch(() => undefined);
    if (!page) return;
    if (page.entries[0]?.hash !== head.hash) return noteRewrite(seat, head);
    noteFoundAgain(seat.campaign, head);
  }
}

/** Under the bar at the top. The audit tells it at length. @param {Context} context */
export function announceRewrite(context) {
  const banner = h("p.rewritten", { role: "alert" });
  watchRewrite(context, (rewrite) => {
    if (!rewrite) return banner.remove();
    const { lost, excuse } = rewrite;
    fill(
      banner,
      h("b", {}, "History has been rewritten. "),
      `Entry ${lost.seq} is not as this browser saw it. `,
      excuse && `The host's log says that ${excuse.reason}. `,
      h("a", { href: address(context.seat, "audit") }, "What this means"),
    );
    part("masthead").append(banner);
  });
}
