/** Moments, in the reader's own language and time zone. */

import { h } from "./dom.js";

/** @type {Intl.DateTimeFormatOptions} */
const CLOCK = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
const thisWeek = new Intl.DateTimeFormat(undefined, { weekday: "short", hour: "numeric", minute: "2-digit" });
const thisYear = new Intl.DateTimeFormat(undefined, { weekday: "short", ...CLOCK });
const otherYear = new Intl.DateTimeFormat(undefined, { year: "numeric", ...CLOCK });

/** @param {string} at  ISO 8601. */
export function when(at) {
  const date = new Date(at);
  const format = date.getFullYear() === new Date().getFullYear() ? thisYear : otherYear;
  return format.format(date);
}

/** @param {string} at */
export const moment = (at) => h("time", { datetime: at }, when(at));

const SIX_DAYS = 6 * 24 * 3600 * 1000;

/** After “since” or “until”, the weekday says enough of a moment that is near. */
function briefly(at) {
  const date = new Date(at);
  return Math.abs(date.getTime() - Date.now()) < SIX_DAYS
    ? h("time", { datetime: at }, thisWeek.format(date))
    : moment(at);
}

/** Until when a wait may last, if it has a deadline. @param {{due?: string, overdue?: boolean}} wait */
export function deadline({ due, overdue }) {
  if (!due) return null;
  return h(overdue ? "span.due.problem" : "span.due", {}, overdue ? "was due " : "until ", briefly(due));
}

/** When a wait began. @param {{since?: string, due?: string} | undefined} wait */
export function since(wait) {
  return wait?.since ? h("span.due", {}, "since ", briefly(wait.since), wait.due ? ", " : "") : null;
}
