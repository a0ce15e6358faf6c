/** One action as a form. */

import { h } from "../dom.js";
import { figure } from "./inputs.js";
import { labelled, openDialog, sendingForm, spoken } from "./parts.js";
import { fields } from "./schema.js";

/** @typedef {Context} Context */

const DEEDS = ["Fighting", "Rolls and magic", "Gear and money", "Time and travel", "More in this game"];
const firstSentence = (text) => text.split(/\.(?: |$)/)[0].replaceAll("`", "");

/** What to call an entry of `actions` or `commands`. A label may be its whole summary. */
export function titleOf({ label, summary }) {
  return !label || `${label}.` === summary ? firstSentence(summary) : label;
}

/** @param {Context} context @returns {import("./inputs.js").Control} */
function thrownDice({ live }) {
  const input = h("input", { placeholder: "e.g. 4 6" });
  const hint = "In the order that the rules ask for them. Leave it empty for the server to roll.";
  const field = labelled(input, { label: "Faces", hint });
  const hidden = !live.views.campaign?.options.table_dice;
  return {
    element: h("details", { hidden, "data-field": "faces" }, h("summary", {}, "Dice thrown by hand"), field),
    read: () => input.value.match(/[^\s,，]+/g)?.map(figure),
  };
}

/**
 * A whole command, with `faces` where the campaign allows them.
 * @param {Json} action @param {Context} context @param {Json} [options]  As for `fields`.
 * @returns {import("./inputs.js").Control}
 */
export function commandFields(action, context, options) {
  const own = fields(action, context, options);
  const dice = thrownDice(context);
  return {
    element: h("div.form", {}, own.element, dice.element),
    read: () => ({ ...own.read(), faces: dice.read() }),
  };
}

/** For a deed, the offer to send the composer's text with it. @param {Context} context */
function draftToGo({ heading }, { rider }) {
  if (!rider?.text || !DEEDS.includes(heading)) return null;
  const box = h("input", { type: "checkbox", checked: rider.isOn });
  const hint = rider.text.length > 80 ? `${rider.text.slice(0, 80)}…` : rider.text;
  return { box, element: labelled(box, { label: "Post my draft with it", hint }) };
}

/**
 * @param {Json} action  An entry of the `actions` view, or of `commands`.
 * @param {Context} context
 * @param {{onDone?: (entry: object) => void, values?: Json}} [options]
 * @returns {HTMLFormElement}
 */
export function actionForm(action, context, { onDone, onWaiting, ...options } = {}) {
  const { element, read } = commandFields(action, context, options);
  const words = draftToGo(action, context);
  const submit = async () => {
    if (!words?.box.checked) {
      const entry = await context.api.send(read());
      return onDone?.(entry);
    }
    try {
      const entry = await context.rider.send(read());
      onDone?.(entry);
    } catch (refusal) {
      // No change to the form would help, and it covers the composer's offer.
      if (refusal.fields?.includes("declare")) onWaiting?.();
      throw refusal;
    }
  };
  return sendingForm(spoken(action.verb.replaceAll("-", " ")), submit, element, words?.element);
}

/** As `actionForm`, in a dialog. @returns {HTMLDialogElement} */
export function openAction(action, context, { onDone, ...options } = {}) {
  const title = titleOf(action);
  const summary = action.summary.replaceAll("`", "");
  const more = summary.startsWith(`${title}.`) ? summary.slice(title.length + 1) : summary;
  return openDialog(title, context.signal, (close) => {
    const finish = (entry) => {
      close();
      onDone?.(entry);
    };
    const form = actionForm(action, context, { ...options, onDone: finish, onWaiting: close });
    return [more ? h("p.faint", {}, more) : null, form];
  });
}
