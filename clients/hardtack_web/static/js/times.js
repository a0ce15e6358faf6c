/** Moments, in the reader's own language and time zone. */

import { h } from "./dom.js";

const CLOCK = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
const thisYear = new Intl.DateTimeFormat(undefined, { weekday: "short", ...CLOCK });
const otherYear = new Intl.DateTimeFormat(undefined, { year: "numeric", ...CLOCK });

/** @param {string} at  ISO 8601. */
export function moment(at) {
  const date = new Date(at);
  const format = date.getFullYear() === new Date().getFullYear() ? thisYear : otherYear;
  return h("time", { datetime: at }, format.format(date));
}

/** Until when a wait may last, if it has a deadline. @param {{due?: string, overdue?: boolean}} wait */
export function deadline({ due, overdue }) {
  if (!due) return null;
  return h(overdue ? "span.due.problem" : "span.due", {}, overdue ? "was due " : "until ", moment(due));
}

/** When a wait began. @param {{since?: string}} wait */
export function since(wait) {
  return wait?.since ? h("span.due", {}, "since ", moment(wait.since), wait.due ? ", " : "") : null;
}
