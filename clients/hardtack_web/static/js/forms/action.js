/** One action as a form. */

import { Problem } from "../api.js";
import { fill, h } from "../dom.js";
import { holds } from "./current.js";
import { keptForm } from "./drafts.js";
import { fields } from "./fields.js";
import { figure } from "./inputs.js";
import { nameOf } from "./names.js";
import { labelled, openDialog } from "./parts.js";

/** @typedef {import("./inputs.js").Control} Control */
/** @typedef {import("./fields.js").Options & {onDone?: (entry: Json) => void, onWaiting?: () => void, wrap?: (command: Json) => Json}} Options */

const PEOPLE = ["creatures", "members"];
const DEEDS = ["Fighting", "Rolls and magic", "Gear and money", "Time and travel", "More in this game"];
/** Any shorter label is only the title again, in the words of those who type. */
const SENTENCE = /[.?!]$|.{60}/;

/** A few words for an entry of `actions`, or for one of `commands`, which may be given a `label`. @param {Json} action */
export function titleOf({ title, label, example }) {
  return (!example && label) || title;
}

/** @param {Json} action @param {Context} context @param {string} [typed] */
function thrownDice({ form }, { live }, typed) {
  if (!(form.rolls && live.views.campaign?.options.table_dice)) return null;
  const input = h("input", { placeholder: "e.g. 4 6", value: typed });
  const hint = "In the order that the rules ask for them. Leave it empty for the server to roll.";
  const field = labelled(input, { label: "Faces", hint });
  const summary = h("summary", {}, "Dice thrown by hand");
  return { input, element: h("details", { open: Boolean(typed), "data-field": "faces" }, summary, field) };
}

/**
 * What a command is about to destroy or give away, in the light of what its form now holds.
 * @param {Json} action @param {import("./current.js").Now} now @param {Context} context
 */
function warnings({ form, choices, schema }, now, { live }) {
  const labelOf = (name, value) =>
    String(choices?.[name]?.find((pick) => pick.value === value)?.label ?? nameOf(value, live.views));
  const unchosen = (name) =>
    schema.properties[name]?.names?.some((kind) => PEOPLE.includes(kind)) ? "whoever you choose" : "the one you choose";
  const said = (_, name) =>
    new Intl.ListFormat("en").format([now(name) ?? []].flat().map((each) => labelOf(name, each))) || unchosen(name);
  const due = form.warnings?.filter(({ when = {} }) => holds(when, now)) ?? [];
  return due
    .map(({ text }) => text.replace(/\{(\w+)\}/g, said).replace(/^./, (first) => first.toUpperCase()))
    .join(" ");
}

/**
 * A whole command, with `faces` where it may roll and the campaign allows them.
 * @param {Json} action @param {Context} context @param {Options} [options]
 * @returns {Control & {typed: () => Json}}
 */
export function commandFields(action, context, options = {}) {
  const own = fields(action, context, options);
  const dice = thrownDice(action, context, options.draft?.faces);
  const caution = h("p.caution", { role: "status" });
  const warn = () => fill(caution, warnings(action, own.now, context) || null);
  const element = h("div.form", { oninput: warn, onchange: warn, onsettled: warn }, own.element, dice?.element, warn());
  element.classList.toggle("shows-what-is-set", Boolean(action.form.sets));
  return {
    element,
    read: () => ({ ...own.read(), faces: dice?.input.value.match(/[^\s,，]+/g)?.map(figure) }),
    typed: () => ({ ...own.typed(), ...(dice?.input.value && { faces: dice.input.value }) }),
  };
}

/** For a deed, the offer to send the composer's text with it. @param {Json} action @param {Context} context */
function draftToGo({ heading }, { rider }) {
  if (!rider?.text || !DEEDS.includes(heading)) return null;
  const box = h("input", { type: "checkbox", checked: rider.isOn });
  const hint = rider.text.length > 80 ? `${rider.text.slice(0, 80)}…` : rider.text;
  return { rider, box, element: labelled(box, { label: "Post my draft with it", hint }) };
}

/**
 * @param {Json} action  An entry of the `actions` view, or of `commands`.
 * @param {Context} context @param {Options} [options]
 * @returns {HTMLFormElement}
 */
export function actionForm(action, context, { onDone, onWaiting, wrap, ...options } = {}) {
  const words = draftToGo(action, context);
  const make = (draft) => {
    const own = commandFields(action, context, { ...options, draft });
    return { ...own, element: h("div.form", {}, own.element, words?.element) };
  };
  const submit = async (command) => {
    try {
      const intent = { label: titleOf(action) };
      const entry = await (words?.box.checked ? words.rider.send(command, intent) : context.api.send(command, intent));
      onDone?.(entry);
    } catch (refusal) {
      // No change to the form would help, and it covers the composer's offer.
      if (refusal instanceof Problem && refusal.fields.includes("declare")) onWaiting?.();
      throw refusal;
    }
  };
  const name = JSON.stringify([action.type, action.given ?? {}, options.values ?? {}]);
  return keptForm(context, name, action.form.button, make, (command) => submit(wrap?.(command) ?? command));
}

/**
 * As `actionForm`, in a dialog.
 * @param {Json} action @param {Context} context @param {Options} [options]
 * @returns {HTMLDialogElement}
 */
export function openAction(action, context, { onDone, ...options } = {}) {
  const title = titleOf(action);
  const { label = title, summary, form } = action;
  const saysMore = SENTENCE.test(label) && label !== title && !label.startsWith(summary?.slice(0, -1));
  const explanation = [saysMore && label, form.about].filter(Boolean);
  return openDialog(title, context.signal, (close, signal) => {
    const finish = (entry) => {
      close();
      onDone?.(entry);
    };
    const body = actionForm(action, { ...context, signal }, { ...options, onDone: finish, onWaiting: close });
    return [explanation.map((text) => h("p.faint", {}, text)), body];
  });
}
