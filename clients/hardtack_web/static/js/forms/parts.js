/** What every form is made of: a labelled input, a submit that shows refusals, a dialog. */

import { freshId, Problem } from "../api.js";
import { fill, h } from "../dom.js";
import { mark, unmark } from "./faults.js";

/** `days_off` as "Days off". @param {string | number | boolean} name */
export function spoken(name) {
  if (typeof name === "boolean") return name ? "Yes" : "No";
  return String(name)
    .replaceAll("_", " ")
    .replace(/^./, (first) => first.toUpperCase());
}

/**
 * @param {HTMLElement} input
 * @param {{label: string, hint?: string, isBare?: boolean}} words  A bare label is only read aloud.
 */
export function labelled(input, { label, hint, isBare }) {
  input.id = `f${freshId()}`;
  if (hint) input.setAttribute("aria-describedby", `${input.id}-hint`);
  const name = h(isBare ? "label.unseen" : "label", { for: input.id }, label);
  const note = hint ? h("small", { id: `${input.id}-hint` }, hint) : null;
  if (["checkbox", "radio"].includes(input.type)) return h("div.tick", {}, input, name, note);
  return h("div.field", {}, name, note, input);
}

/** Inputs under one heading. */
export function grouped({ label, hint, isBare }, ...children) {
  const legend = h(isBare ? "legend.unseen" : "legend", {}, label);
  return h("fieldset.field", {}, legend, hint ? h("small", {}, hint) : null, children);
}

/** @param {HTMLInputElement} input @param {string[]} words @returns {HTMLElement} */
export function suggest(input, words) {
  const options = [...new Set(words)].map((value) => h("option", { value }));
  const list = h("datalist", { id: `f${freshId()}` }, options);
  input.setAttribute("list", list.id);
  return list;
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
      if (!(problem instanceof Problem)) throw problem;
      fill(refusal, problem.message).scrollIntoView({ block: "nearest" });
      mark(form, problem.fields, refusal);
    } finally {
      button.ariaDisabled = null;
    }
  });
  return form;
}

/**
 * @param {string} title
 * @param {AbortSignal} signal
 * @param {(close: () => void) => Child} body
 * @returns {HTMLDialogElement}
 */
export function openDialog(title, signal, body) {
  const close = () => dialog.close();
  const content = h("div.stack", {}, body(close));
  const cross = h("button.quiet", { onclick: close, "aria-label": "Close" }, "✕");
  const dialog = h(
    "dialog.asking",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("div.heading", {}, h("h2", {}, title), cross),
    content,
  );
  signal.addEventListener("abort", close);
  document.body.append(dialog);
  dialog.showModal();
  focusFirst(content);
  return dialog;
}

/** @param {Element} element */
export function focusFirst(element) {
  const inputs = [...element.querySelectorAll("input, select, textarea, button")];
  inputs.find((each) => !each.closest("[hidden], details:not([open])"))?.focus();
}

/** As `fill`, but the focus stays on the button that says the same. */
export function refill(element, ...children) {
  const says = (button) => button.ariaLabel ?? button.textContent;
  const focused = element.contains(document.activeElement) && says(document.activeElement);
  fill(element, children);
  const buttons = [...element.querySelectorAll("button")];
  buttons.find((each) => says(each) === focused)?.focus({ preventScroll: true });
}
