/** What this browser remembers: seats, drafts and heads. */

/** @typedef {{campaign: string, token: string, member: string, name: string, role: string, title: string}} Seat */

/** @param {string} key @param {any} [otherwise] */
export function recall(key, otherwise = null) {
  return JSON.parse(localStorage.getItem(`hardtack:${key}`)) ?? otherwise;
}

/** @param {string} key @param {any} value  Null forgets it. */
export function remember(key, value) {
  if (value == null) localStorage.removeItem(`hardtack:${key}`);
  else localStorage.setItem(`hardtack:${key}`, JSON.stringify(value));
}

/** @returns {Seat[]} The latest taken comes first. */
export const seats = () => recall("seats", []);

const others = (seat) => seats().filter((each) => each.campaign !== seat.campaign || each.member !== seat.member);

/** @param {Seat} seat */
export const keepSeat = (seat) => remember("seats", [seat, ...others(seat)]);

/** Give a kept seat its member's present name. @param {Seat} seat @param {string} name */
export function renameSeat(seat, name) {
  seat.name = name;
  remember(
    "seats",
    seats().map((each) => (each.token === seat.token ? { ...each, name } : each)),
  );
}

/** A public address is kept beside any seat in its campaign, and never in its place. @param {Seat} seat */
export const isLurking = (seat) => seat.member === "lurker";

/** @param {Seat} seat */
export const forgetSeat = (seat) => remember("seats", others(seat));

/** @param {Seat} seat @param {string} screen @param {...(string | number)} rest */
export const address = (seat, screen, ...rest) => ["#", seat.campaign, seat.member, screen, ...rest].join("/");

/** A link to one entry. Only a lurker's holds a token, which is public. @param {Seat} seat @param {number} seq */
export const entryLink = (seat, seq) =>
  new URL(`#campaign=${seat.campaign}${isLurking(seat) ? `&token=${seat.token}` : ""}&entry=${seq}`, location.href)
    .href;
