/** A referee's deeds that start from an entry: rewinding, correcting, revealing and opening secrets. */

import { h } from "../dom.js";
import { confirm } from "../forms/confirm.js";
import { figure } from "../forms/inputs.js";
import { grouped, labelled, openDialog } from "../forms/parts.js";
import { chooseEntry, entryAt, quoted } from "./entries.js";
import { previewedForm } from "./preview.js";

/** @param {Json} entry @returns {Json[]} */
const rollsIn = ({ events }) => events.filter((event) => event.type === "dice.rolled");

/**
 * @param {string} label @param {{label: string, hint?: string, value: number}[]} picks
 * @param {number} [chosen]  By default, the first.
 */
function radios(label, picks, chosen) {
  const first = picks.find(({ value }) => value === chosen) ?? picks[0];
  const inputs = picks.map((pick) => h("input", { type: "radio", name: label, checked: pick === first }));
  const ticks = picks.map((pick, place) => labelled(inputs[place], pick));
  return { element: grouped({ label }, ticks), read: () => picks[inputs.findIndex((each) => each.checked)].value };
}

/** @param {Json} entry @param {Context} context */
function rewind(entry, context) {
  const { seq } = entry;
  const after = { label: "Just after it", hint: "It stands, and what followed is undone.", value: seq };
  const before = { label: "Just before it", hint: "It is undone too.", value: seq - 1 };
  const picks = [...(seq < context.live.head.seq ? [after] : []), ...(seq > 1 ? [before] : [])];
  const choices = (draft) => {
    const { element, read } = radios("Go back to", picks, draft?.to);
    return { element, read: () => ({ type: "game.rewind", to: read() }), typed: () => ({ to: read() }) };
  };
  const reason = { hint: "Optional. Everyone reads it." };
  openDialog("Rewind the game", context.signal, (onDone) => [
    quoted(entry),
    h("p.faint", {}, "Posts, pages, orders and members stay. What is undone can still be read."),
    previewedForm(context, { name: `rewind ${seq}`, label: "Rewind", choices, reason, onDone }),
  ]);
}

/** A phone's keypad has no minus, so there are buttons too. @param {number | string} [value] */
function modifier(value) {
  const input = h("input", { required: true, placeholder: "0", value });
  const read = () => figure(input.value.replace("+", ""));
  const step = (by, sign, name) => {
    const onclick = () => {
      const sum = (Number(read()) || 0) + by;
      input.value = sum > 0 ? `+${sum}` : String(sum);
      input.dispatchEvent(new Event("input", { bubbles: true }));
    };
    return h("button", { type: "button", onclick, "aria-label": name }, sign);
  };
  const field = labelled(input, { label: "Change the modifier by", hint: "More favours the roller." });
  return { element: h("div.stepper", {}, field, step(-1, "−", "One less"), step(1, "+", "One more")), read };
}

/** @param {Json} entry @param {Context} context */
async function correct({ seq }, context) {
  const { rolls } = await context.api.get("proof", { entry: seq });
  const picks = rolls.map(({ text }, place) => ({ label: text, value: place + 1 }));
  const choices = (draft) => {
    const [roll, by] = [radios("The roll", picks, draft?.roll), modifier(draft?.by)];
    const typed = () => ({ roll: roll.read(), by: by.read() });
    const lacking = "Change the modifier, to see what follows. The dice stay as they fell.";
    const read = () => (by.read() ? { type: "roll.correct", entry: seq, ...typed(), reason: "…" } : lacking);
    return { element: h("div.form", {}, roll.element, by.element), read, typed };
  };
  const reason = { hint: "Whoever saw the roll reads it.", isRequired: true };
  openDialog("Correct a roll", context.signal, (onDone) =>
    previewedForm(context, { name: `correct ${seq}`, label: "Correct the roll", choices, reason, onDone }),
  );
}

/** @param {Json} entry @param {Context} context */
function reveal(entry, context) {
  const send = () => context.api.send({ type: "roll.reveal", entry: entry.seq }, { label: "Reveal the dice" });
  const warning = "Everyone will see the hidden rolls of this entry. It cannot be taken back.";
  confirm(context, { title: "Reveal the dice?", label: "Reveal", warning, send }, quoted(entry));
}

/** @param {Json} entry @param {Context} context */
async function openSecrets(entry, context) {
  const last = entry.seq;
  const { chapters } = await context.api.get("chapters", { at: last });
  const latest = new Map(chapters.map((each) => [each.kind, each]));
  const around = [...latest.values()].filter((each) => each.first < last && (each.last ?? last) >= last);
  const first = radios("Open", [
    { label: "This entry alone", value: last },
    ...around
      .sort((one, other) => other.first - one.first)
      .map((each) => ({ label: `From the start of this ${each.kind}`, hint: each.title, value: each.first })),
    { label: "Everything up to this entry", value: 1 },
  ]);
  const [whispers, notes] = [h("input", { type: "checkbox" }), h("input", { type: "checkbox" })];
  const send = () =>
    context.api.send(
      { type: "secrets.open", first: first.read(), last, whispers: whispers.checked, notes: notes.checked },
      { label: "Open the secrets" },
    );
  const warning = "Everyone will read what happened behind the screen. It cannot be taken back.";
  confirm(
    context,
    { title: "Open the secrets?", label: "Open them", warning, send },
    quoted(entry),
    first.element,
    labelled(whispers, { label: "Whispers too", hint: "With private scenes, and players' private rolls." }),
    labelled(notes, { label: "Notes too", hint: "With secret pages, and the secrets of items." }),
  );
}

/**
 * @typedef {object} Deed
 * @property {string} label  In an entry's menu.
 * @property {string} title  Where the entry has yet to be chosen.
 * @property {string} question
 * @property {(entry: Json, context: Context) => boolean} fits
 * @property {(entry: Json, context: Context) => unknown} begin
 */

/** @param {Json} entry @param {Context} context */
const isUndone = ({ seq }, { live }) =>
  live.views.campaign?.undone.some(([first, last]) => first <= seq && seq <= last);

/** @type {Deed[]} */
const DEEDS = [
  {
    label: "Correct a roll",
    title: "Correct a roll",
    question: "Which entry has the roll?",
    fits: (entry, context) => rollsIn(entry).length > 0 && !isUndone(entry, context),
    begin: correct,
  },
  {
    label: "Reveal the dice",
    title: "Reveal a roll",
    question: "Which entry has the hidden roll?",
    fits: (entry) => rollsIn(entry).some((roll) => roll.audience),
    begin: reveal,
  },
  {
    label: "Rewind to here",
    title: "Rewind the game",
    question: "To which entry? You will see what would be undone before anything is.",
    fits: (_, { live }) => live.head.seq > 1,
    begin: rewind,
  },
  {
    label: "Open the secrets",
    title: "Open secrets",
    question: "Up to which entry?",
    fits: ({ seq }) => seq > 1,
    begin: openSecrets,
  },
];

/** Those that can start from one entry. @param {number} seq @param {Context} context */
export async function deedsOn(seq, context) {
  const entry = await entryAt(context, seq);
  const fitting = DEEDS.filter(({ fits }) => fits(entry, context));
  return fitting.map(({ label, begin }) => ({ label, begin: () => begin(entry, context) }));
}

/** A button for each, which first asks for the entry. @param {Context} context */
export const reachingBack = (context) =>
  DEEDS.map(({ title, question, fits, begin }) => {
    const deed = {
      title,
      question,
      fits: (entry) => fits(entry, context),
      begin: (entry) => begin(entry, context),
    };
    return h("button", { onclick: () => chooseEntry(context, deed) }, title);
  });
