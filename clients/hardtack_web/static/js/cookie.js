/** A spare copy of the seats, in a cookie that the server sets. Safari erases local storage after a week, but not that. */

import { forgotten, isReadOnly, keptAs, remember, seatKey, seats } from "./kept.js";

const MOST_SEATS = 50;
const PATIENCE_MS = 10_000;

/** @param {string} method @param {Json} [body] */
async function ask(method, body) {
  const response = await fetch(`v1/browser/${location.port || "default"}/seats`, {
    method,
    body: JSON.stringify(body),
    headers: { "Hardtack-Page": "1" },
    // Under the page's own policy, some browsers would give the origin as "null".
    referrerPolicy: "same-origin",
    keepalive: true,
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

/** The rest of a seat is asked of the server when it is next shown. @returns {Seat} */
function bare({ campaign, member, token, read_only }) {
  return { campaign, member, token, isReadOnly: read_only, name: "", role: "", title: "A campaign" };
}

async function exchange() {
  const saved = (await (await ask("GET")).json()).seats;
  const lost = saved.filter((seat) => !keptAs(seat) && !forgotten().includes(seatKey(seat)));
  if (lost.length) remember("seats", [...seats(), ...lost.map(bare)]);
  const spare = seats()
    .sort((one, other) => Number(isReadOnly(one)) - Number(isReadOnly(other)))
    .slice(0, MOST_SEATS)
    .map(({ campaign, member, token, isReadOnly }) => ({ campaign, member, token, read_only: isReadOnly }));
  if (spare.length || saved.length) await ask("PUT", { seats: spare });
}

let latest = Promise.resolve(true);

/**
 * Bring back the seats that the storage has lost, and renew the cookie with all that it now holds.
 * @returns {Promise<boolean>} Whether the server answered.
 */
export function syncCookie() {
  latest = latest.then(exchange).then(
    () => true,
    () => false,
  );
  return latest;
}
