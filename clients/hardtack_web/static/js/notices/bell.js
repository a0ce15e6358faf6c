/** The button that turns a seat's notices on, and the page's dealings with its service worker. */

import { fill, h, svg } from "../dom.js";
import { isReadOnly, seats } from "../kept.js";
import { openNotices } from "./dialog.js";
import { clearNotice, isOn, registration, renew, switches, turnOn } from "./subscription.js";

/** For each bell on the page. @type {WeakMap<Element, Seat>} */
const seatOf = new WeakMap();

const picture = () =>
  svg(
    "svg",
    { viewBox: "0 0 20 20", "aria-hidden": "true" },
    svg("path", { d: "M3 15c1.5-1.5 2-3 2-7a5 5 0 0 1 10 0c0 4 .5 5.5 2 7zM8 17.5a2.5 2.5 0 0 0 4 0" }),
  );

/** One tap turns them on. Its dialog says how that went, and has the rest. @param {Seat} seat @param {AbortSignal} signal */
export function bell(seat, signal) {
  if (isReadOnly(seat)) return null;
  const onclick = () => {
    const attempt = isOn(seat) ? Promise.resolve() : turnOn(seat);
    attempt.catch(() => {}); // The dialog tells of it.
    openNotices(seat, attempt, signal);
  };
  const key = `bell ${seat.campaign} ${seat.member}`;
  return drawn(h("button.bell", { onclick, "aria-haspopup": "dialog", "data-key": key }), seat);
}

/** @param {Element} button @param {Seat} seat */
function drawn(button, seat) {
  seatOf.set(button, seat);
  button.classList.toggle("on", isOn(seat));
  return fill(button, picture(), h("span", {}, isOn(seat) ? "Notices are on" : "Notify me"));
}

function drawAll() {
  for (const button of document.querySelectorAll(".bell")) {
    const seat = seatOf.get(button);
    if (seat) drawn(button, seat);
  }
}

/** The tokens that the server has heard from since the page loaded. */
const renewed = new Set();

/** A notice is out of date once its member is at the table. @param {Context} context */
export function attend({ seat, api, signal }) {
  const clear = () => document.hidden || !isOn(seat) || clearNotice(seat);
  document.addEventListener("visibilitychange", clear, { signal });
  api.outbox.addEventListener("done", clear, { signal });
  clear();
  if (isOn(seat) && !renewed.has(seat.token)) renewAll();
}

function renewAll() {
  for (const { token } of seats()) renewed.add(token);
  renew();
}

export function startWorker() {
  if (!("serviceWorker" in navigator)) return;
  navigator.serviceWorker.onmessage = ({ data: { link, isLapsed } }) => {
    if (isLapsed) renewAll();
    else if (link) location.hash = link;
  };
  switches.addEventListener("change", drawAll);
  for (const change of ["storage", "visibilitychange", "focus"]) addEventListener(change, drawAll);
  addEventListener("online", renewAll);
  // A browser may forbid it, as some do in a private window. The bell then says so.
  registration().then(renewAll, () => {});
}
