/** What this browser remembers: seats, drafts and heads. */

/**
 * @typedef {object} Seat
 * @property {string} campaign
 * @property {string} member  A browser keeps one seat for each member of a campaign.
 * @property {string} token
 * @property {string} name
 * @property {string} role
 * @property {string} title  The campaign's name.
 * @property {boolean} [isReadOnly]  Its token can send nothing.
 */

/** @param {string} key @param {any} [otherwise] */
export function recall(key, otherwise = null) {
  return JSON.parse(localStorage.getItem(`hardtack:${key}`) ?? "null") ?? otherwise;
}

/** @param {string} key @param {any} value  Null forgets it. */
export function remember(key, value) {
  if (value == null) localStorage.removeItem(`hardtack:${key}`);
  else localStorage.setItem(`hardtack:${key}`, JSON.stringify(value));
}

/** @returns {Seat[]} The latest used comes first. */
export const seats = () => recall("seats", []);

/** @param {{campaign: string, member: string}} seat */
export const seatKey = ({ campaign, member }) => `${campaign}:${member}`;

/** What is kept now in a seat's place, which another tab may have changed. @param {{campaign: string, member: string}} seat */
export const keptAs = (seat) => seats().find((each) => seatKey(each) === seatKey(seat));

const others = (seat) => seats().filter((each) => seatKey(each) !== seatKey(seat));

/** The keys of seats that the cookie may still hold, and must not bring back. @returns {string[]} */
export const forgotten = () => recall("forgotten", []);

/** @param {Seat} seat */
export function keepSeat(seat) {
  remember("seats", [seat, ...others(seat)]);
  const rest = forgotten().filter((key) => key !== seatKey(seat));
  remember("forgotten", rest.length ? rest : null);
}

/** Note what the server now says of a seat, unless it was forgotten or replaced meanwhile. @param {Seat} seat */
export function updateSeat(seat) {
  remember(
    "seats",
    seats().map((each) => (each.token === seat.token ? seat : each)),
  );
}

/** Its half-written forms may hold secrets, so they go with it. @param {Seat} seat */
export function forgetSeat(seat) {
  remember(`forms:${seatKey(seat)}`, null);
  remember("forgotten", [...forgotten(), seatKey(seat)]);
  remember("seats", others(seat));
}

/** Hear of seats that another tab takes or forgets. @param {() => void} listener @param {AbortSignal} [signal] */
export function onSeatsChanged(listener, signal) {
  addEventListener("storage", ({ key }) => key === "hardtack:seats" && listener(), { signal });
}

/** A public address is kept beside any seat in its campaign, and never in its place. @param {Seat} seat */
export const isLurking = (seat) => seat.member === "lurker";

/** Whether nothing can be sent from it. @param {Seat} seat */
export const isReadOnly = (seat) => Boolean(seat.isReadOnly) || isLurking(seat);

/** @param {Seat} seat @param {string} screen @param {...(string | number)} rest */
export const address = (seat, screen, ...rest) => ["#", seat.campaign, seat.member, screen, ...rest].join("/");

/** A link to one entry. Only a lurker's holds a token, which is public. @param {Seat} seat @param {number} seq */
export const entryLink = (seat, seq) =>
  new URL(`#campaign=${seat.campaign}${isLurking(seat) ? `&token=${seat.token}` : ""}&entry=${seq}`, location.href)
    .href;
