/** What every form is made of: a labelled input, a submit that shows refusals, a dialog. */

import { freshId, Problem } from "../api.js";
import { fill, h } from "../dom.js";
import { holdFocus } from "../redraw.js";
import { takeStep } from "./back.js";
import { inFormsWords, mark, unmark } from "./faults.js";

/** @typedef {{label: string, hint?: string, isBare?: boolean}} Words  A bare label is only read aloud. */

/** `days_off` as "Days off". @param {string | number | boolean} name */
export function spoken(name) {
  if (typeof name === "boolean") return name ? "Yes" : "No";
  return String(name)
    .replaceAll("_", " ")
    .replace(/^./, (first) => first.toUpperCase());
}

/** @param {HTMLElement} input @param {Words} words */
export function labelled(input, { label, hint, isBare }) {
  input.id = `f${freshId()}`;
  if (hint) input.setAttribute("aria-describedby", `${input.id}-hint`);
  const name = h(isBare ? "label.unseen" : "label", { for: input.id }, label);
  const note = hint ? h("small", { id: `${input.id}-hint` }, hint) : null;
  if (input.matches("[type=checkbox], [type=radio]")) return h("div.tick", {}, input, name, note);
  return h("div.field", {}, name, note, input);
}

/** Inputs under one heading. @param {Words} words @param {...Child} children */
export function grouped({ label, hint, isBare }, ...children) {
  const legend = h(isBare ? "legend.unseen" : "legend", {}, label);
  return h("fieldset.field", {}, legend, hint ? h("small", {}, hint) : null, children);
}

/**
 * Have part of a form drawn now, and again at each `freshen` of something around it.
 * @template {HTMLElement} E @param {E} element @param {() => void} draw
 */
export function keptFresh(element, draw) {
  element.dataset.fresh = "";
  element.addEventListener("fresh", draw);
  draw();
  return element;
}

/** @param {HTMLElement} form */
export function freshen(form) {
  for (const each of [form, ...form.querySelectorAll("[data-fresh]")]) each.dispatchEvent(new Event("fresh"));
}

/** @param {HTMLElement} input @param {string[] | (() => string[])} words @returns {HTMLElement} */
export function suggest(input, words) {
  const list = h("datalist", { id: `f${freshId()}` });
  return keptFresh(list, () => {
    const now = [...new Set(Array.isArray(words) ? words : words())];
    // Filling it shuts the list under the reader's finger.
    if (String(now) === String(Array.from(list.options, ({ value }) => value))) return;
    fill(list, ...now.map((value) => h("option", { value })));
    input.setAttribute("list", list.id);
  });
}

/**
 * A form that sends once at a time, and stays as it is when it is refused.
 * @param {string} label  On its button.
 * @param {() => Promise<unknown>} submit
 * @param {...Child} children
 * @returns {HTMLFormElement}
 */
export function sendingForm(label, submit, ...children) {
  const refusal = h("p.problem", { role: "alert", id: `f${freshId()}` });
  const button = h("button.primary", { type: "submit" }, label);
  const form = h("form.form", { autocomplete: "off" }, children, refusal, h("div.row", {}, button));
  // The browser cannot point at a faulty field that is folded away.
  const unfold = ({ target }) => target.closest("details")?.setAttribute("open", "");
  form.addEventListener("invalid", unfold, true);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    fill(refusal);
    unmark(form);
    try {
      await submit();
    } catch (problem) {
      // Once the form is closed, a refusal is the page's to tell.
      if (!(problem instanceof Problem && form.isConnected)) throw problem;
      fill(refusal, inFormsWords(form, problem)).scrollIntoView({ block: "nearest" });
      mark(form, problem.fields, refusal);
    } finally {
      button.ariaDisabled = null;
    }
  });
  return form;
}

/**
 * Back closes it, and the focus then returns to where it was.
 * @param {string} title
 * @param {AbortSignal} signal
 * @param {(close: () => void, signal: AbortSignal) => Child} body  Its signal aborts once the dialog is closed.
 * @returns {HTMLDialogElement}
 */
export function openDialog(title, signal, body) {
  const refocus = holdFocus();
  const close = () => dialog.close();
  const closed = new AbortController();
  const onclose = () => {
    closed.abort();
    dialog.remove();
    if (!signal.aborted) refocus();
  };
  const content = h("div.stack", {}, body(close, closed.signal));
  const cross = h("button.quiet", { onclick: close, "aria-label": "Close" }, "✕");
  const heading = h("div.heading", {}, h("h2", {}, title), cross);
  const dialog = h("dialog.asking", { "aria-label": title, onclose }, heading, content);
  signal.addEventListener("abort", close, { signal: closed.signal });
  document.body.append(dialog);
  dialog.showModal();
  takeStep();
  focusFirst(content);
  return dialog;
}

/** A key that is held down must not confirm what cannot be undone. @param {Element} element */
export function focusFirst(element) {
  const inputs = /** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll("input, select, textarea, button"));
  const passed = "[hidden], details:not([open]), form:has(.caution:not(:empty)) > .row";
  [...inputs].find((each) => !each.closest(passed))?.focus();
}
