/** The pace, and whom the game waits for. */

import { h } from "../dom.js";
import { deadline } from "../times.js";
import { following, memberName, offers, panel } from "./panel.js";

/** @type {[string, number][]} */
const UNITS = [
  ["day", 1440],
  ["hour", 60],
  ["minute", 1],
];

/** @param {number} minutes */
function span(minutes) {
  const [unit, size] = UNITS.find(([, each]) => minutes % each === 0) ?? UNITS[2];
  return `${minutes / size} ${unit}${minutes === size ? "" : "s"}`;
}

/** @param {Json} pace */
function paceText({ span: minutes, hour, zone = "UTC", days_off, reminders, paused, on_expiry }) {
  if (!minutes && !hour) return "There are no deadlines.";
  const sentences = [
    paused && "The clock is paused.",
    minutes && `Players have ${hour ? "at least " : ""}${span(minutes)}.`,
    hour && `Time is up at ${hour} (${zone}).`,
    days_off && `Days off: ${days_off.join(", ")}.`,
    reminders && `Reminders go ${reminders.map(span).join(" and ")} before.`,
    on_expiry === "ask" ? "Then you are asked what to do." : "Then their defaults apply.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {Context} context */
export function deadlines(context) {
  const line = (wait) => {
    const whose = h("span.faint", {}, memberName(context, wait.member) ?? "You", wait.due && ", ", deadline(wait));
    return h("li", {}, h("span", {}, wait.text), whose);
  };
  const state = following(context, ["campaign", "waiting"], ({ campaign, waiting }) => [
    h("p", {}, paceText(campaign.pace)),
    waiting.summary.length > 0 && h("h3", {}, "Waiting"),
    h("ul.listing", {}, waiting.summary.map(line)),
  ]);
  const types = ["pace.set", "deadline.extend", "deadline.enforce", "pace.pause", "pace.resume"];
  return panel("Deadlines", state, offers(context, types));
}
