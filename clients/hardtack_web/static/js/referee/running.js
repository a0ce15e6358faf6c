/** Running the game: who is on stage, overrides, deadlines and notes. */

import { fill, h } from "../dom.js";
import { editOrders } from "../forms/index.js";
import { creatures } from "../forms/names.js";
import { sendingForm } from "../forms/parts.js";
import { fields } from "../forms/schema.js";
import { pageLink } from "../pages/prose.js";
import { following, lineButton, offers, openCommand, panel, when } from "./panel.js";

/** @typedef {Context} Context */

const secret = (text) => h("span.tag.secret", {}, text);

function creatureLine(sheet, context) {
  const { id: who, name } = sheet;
  const command = (type, label, values) => () =>
    openCommand(context, type, { label: `${name}: ${label}`, given: { who }, values });
  const stat = ({ name: number, label, value, max, now, hidden }) => {
    const onclick = command("number.set", `change ${label}`, { number, value });
    const text = `${label} ${value}${max == null ? "" : `/${max}`}${now == null ? "" : `, now ${now}`}`;
    const said = `${name}: ${text}${hidden ? ", hidden" : ""}`;
    const button = h("button.chip", { onclick, "aria-label": said }, text, hidden && secret("hidden"));
    return number in sheet.numbers && button;
  };
  const condition = (each) => {
    const onclick = command("condition.end", `end ${each.name}`, { condition: each.name });
    return h("button.chip", { onclick }, each.name, each.hidden && secret("hidden"));
  };
  const isVeiled = sheet.hidden || sheet.seems;
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("strong", {}, name),
      " ",
      sheet.status !== "alive" && h("span.tag", {}, sheet.status),
      sheet.hidden && secret("hidden from the players"),
      sheet.seems && secret(`seems to be ${sheet.seems}`),
    ),
    h(
      "div",
      {},
      isVeiled && lineButton("Reveal", name, command("monster.reveal", "reveal")),
      lineButton("Condition", name, command("condition.set", "add a condition")),
      sheet.player && lineButton("Orders", name, () => editOrders(sheet, context)),
      lineButton("Status", name, command("status.set", "set the status")),
    ),
    h("div.chips", {}, sheet.stats.map(stat), sheet.conditions.map(condition)),
  );
}

/** @param {Context} context */
export function onStage(context) {
  const everyone = following(context, ["party", "combat"], (views) => {
    const lines = creatures(views).map((sheet) => creatureLine(sheet, context));
    const fights = views.combat.fights.map(({ name, round, round_name: unit }) =>
      h("p", {}, h("strong", {}, name), `, ${unit} ${round}`),
    );
    const hint = lines.length ? "Choose a number to change it." : "Nobody has a character yet.";
    return [fights, h("p.faint", {}, hint), h("ul.listing", {}, lines)];
  });
  const types = ["monsters.attack", "phase.end", "fight.end", "monsters.add", "check.call"];
  return panel("On stage", everyone, offers(context, types));
}

/** @param {Context} context */
export function overrides(context) {
  const types = ["damage.deal", "fact.set", "ruling.record", "option.set"];
  // These name an entry of the log, so they are never among the offers.
  const past = {
    "roll.correct": "Correct a roll",
    "roll.reveal": "Reveal a roll",
    "game.rewind": "Rewind the game",
  };
  const buttons = Object.entries(past).map(([type, label]) =>
    h("button", { onclick: () => openCommand(context, type, { label }) }, label),
  );
  const note = h("p.faint", {}, "The log records every override, and who made it.");
  return panel("Overrides", note, offers(context, types), h("div.offers", {}, buttons));
}

function span(minutes) {
  const [unit, size] = [
    ["day", 1440],
    ["hour", 60],
    ["minute", 1],
  ].find(([, n]) => !(minutes % n));
  return `${minutes / size} ${unit}${minutes === size ? "" : "s"}`;
}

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
  const state = following(context, ["campaign", "waiting"], ({ campaign, waiting }) => {
    const line = ({ text, member, due, overdue }) => {
      const name = campaign.members.find(({ id }) => id === member)?.name ?? "You";
      const time = due && `${overdue ? "was due" : "due"} ${when(due)}`;
      const whose = h(overdue ? "span.problem" : "span.faint", {}, name, time && `, ${time}`);
      return h("li", {}, h("span", {}, text), whose);
    };
    return [h("p", {}, paceText(campaign.pace)), h("ul.listing", {}, waiting.waiting.map(line))];
  });
  const types = ["pace.set", "deadline.extend", "deadline.enforce", "pace.pause", "pace.resume"];
  return panel("Deadlines", state, offers(context, types));
}

const NOTE = {
  properties: {
    text: { type: "string", maxLength: Infinity, title: "A note for referees only" },
    about: { type: "string", title: "About whom or what" },
  },
  required: ["text"],
};

/** @param {Context} context */
export function notes(context) {
  const { api, live, seat, signal } = context;
  const list = h("ul.listing.notes");
  const line = ({ seq, at, text, about }) =>
    h(
      "li",
      {},
      h("div", {}, h("small", {}, when(at), about && ` · ${about}`), text),
      pageLink(seat, `p${seq}`, "Open or edit"),
    );
  const load = async () => {
    const latest = (await api.view("notes")).notes.sort((one, other) => other.seq - one.seq);
    fill(list, latest.map(line));
  };
  const isNote = (entry) => entry.events.some(({ type }) => type === "note.written" || type.startsWith("page."));
  live.on("entries", (entries) => entries.some(isNote) && load(), signal);
  load();
  const { element, read } = fields({ schema: NOTE }, context);
  const submit = () => api.send({ type: "note.write", ...read() }).then(() => form.reset());
  const form = sendingForm("Keep the note", submit, element);
  return panel("Notes", form, list);
}
