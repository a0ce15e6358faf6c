/** Which seat a link or an address opens. No link costs this browser a seat that still works. */

import { Api, Problem } from "./api.js";
import { syncCookie } from "./cookie.js";
import { toast } from "./dom.js";
import { forgetSeat, isLurking, isReadOnly, keepSeat, keptAs, seats, updateSeat } from "./kept.js";
import { turnOff } from "./notices/subscription.js";
import { unreachable } from "./requests.js";

/** @param {unknown} problem */
export const isRefusedToken = (problem) => problem instanceof Problem && problem.code === "unauthorized";

/**
 * What the server says of a token today, which is noted if the token is kept.
 * @param {{campaign: string, token: string}} link @param {AbortSignal} signal
 * @returns {Promise<{seat: Seat, seq: number}>}
 */
export async function lookUp({ campaign, token }, signal) {
  const { member, name, role, title, read_only, seq } = await new Api({ campaign, token }, signal).get("seat");
  const seat = { campaign, token, member, name, role, title, isReadOnly: read_only };
  updateSeat(seat);
  return { seat, seq };
}

/** A campaign's seats, the likeliest to be wanted first. @param {string} campaign */
export function seatsAt(campaign) {
  const rank = (seat) => Number(isReadOnly(seat)) + Number(isLurking(seat));
  return seats()
    .filter((each) => each.campaign === campaign)
    .sort((one, other) => rank(one) - rank(other));
}

/**
 * The seat for an address with no token. One that names another member was passed on by them.
 * @param {string} campaign @param {string | null} member
 */
export async function findSeat(campaign, member) {
  const named = () => (member ? keptAs({ campaign, member }) : seatsAt(campaign).find((each) => !isReadOnly(each)));
  const isAnswered = Boolean(named()) || (await syncCookie());
  const seat = named() ?? seatsAt(campaign)[0];
  if (seat) return seat;
  throw isAnswered ? new Problem("no_seat", "") : unreachable();
}

/** The same member's seat, if this browser can still play from it. @param {Seat} reader @param {AbortSignal} signal */
async function playingSeat(reader, signal) {
  // Were the cookie unread, this token could take the place of a better one in it.
  if (!keptAs(reader) && !(await syncCookie())) throw unreachable();
  const kept = keptAs(reader);
  if (!kept) return undefined;
  try {
    const { seat } = await lookUp(kept, signal);
    return seat.isReadOnly ? undefined : seat;
  } catch (problem) {
    if (isRefusedToken(problem)) return undefined;
    throw problem;
  }
}

/** Keep a link's seat, once the server has accepted it. @param {string} campaign @param {string} token @param {AbortSignal} signal */
export async function takeSeat(campaign, token, signal) {
  if (![campaign, token].every((each) => /^[\w-]+$/.test(each))) throw new Problem("unauthorized", "");
  const { seat } = await lookUp({ campaign, token }, signal);
  const better = seat.isReadOnly && !isLurking(seat) ? await playingSeat(seat, signal) : undefined;
  if (better) toast("That link can only read. This browser has your own seat, so you can play on.");
  keepSeat(better ?? seat);
  syncCookie();
  return better ?? seat;
}

/** Forget a seat here and in the cookie, if its holder is sure. @param {Seat} seat @returns {boolean} */
export function leaveSeat(seat) {
  if (!confirm(`Forget “${seat.title}” in this browser? You will need your link to come back.`)) return false;
  forgetSeat(seat);
  turnOff(seat);
  const unfinished = "The server cannot be reached. Open this page again later, to clear the seat's spare copy too.";
  syncCookie().then((isDone) => isDone || toast(unfinished));
  return true;
}
