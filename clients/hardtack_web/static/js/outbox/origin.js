/** Where on the page a command came from. That gives it a label, and says who will show a refusal. */

import { recall, remember } from "../kept.js";

/** A form may prepare for a moment before it sends. */
const RECENT_MS = 2000;

/** @type {{control: Element | null, form: HTMLFormElement | null, at: number} | undefined} */
let used;

/** @param {Event} event */
function note(event) {
  const { target } = event;
  if (!(target instanceof Element)) return;
  const control = event instanceof SubmitEvent ? event.submitter : target.closest("button, label");
  used = { control, form: target instanceof HTMLFormElement ? target : null, at: performance.now() };
}

for (const use of ["click", "submit", "change"]) addEventListener(use, note, true);

/** `item.buy` as "Buy item". @param {string} type */
const spoken = (type) =>
  type
    .split(".")
    .reverse()
    .join(" ")
    .replaceAll("_", " ")
    .replace(/^./, (first) => first.toUpperCase());

/** The form that has just been submitted, if any, and what the member would call the command. @param {Json} command */
export function originOf(command) {
  const { control, form } = used && performance.now() - used.at < RECENT_MS ? used : {};
  const words = control?.closest("dialog")?.ariaLabel ?? control?.ariaLabel ?? control?.textContent?.trim();
  return { form: form ?? undefined, label: words || spoken(command.type) };
}

/** @typedef {{key: string, name?: string, written?: string}} KeptDraft  Where it is stored, and what it held. */

/** @param {KeptDraft} draft */
const writtenIn = ({ key, name }) => JSON.stringify(name ? recall(key, {})[name] : recall(key));

/**
 * A form that keeps what is typed says where, by `data-draft-key`, and `data-draft-name` if it shares that key.
 * @param {HTMLElement} [form] @returns {KeptDraft | undefined}
 */
export function draftIn(form) {
  const { draftKey: key, draftName: name } = form?.dataset ?? {};
  return key ? { key, name, written: writtenIn({ key, name }) } : undefined;
}

/** Its form may be long gone, and must not come back with what has been sent. @param {KeptDraft} draft */
export function forgetDraft(draft) {
  if (writtenIn(draft) !== draft.written) return;
  const others = draft.name ? Object.entries(recall(draft.key, {})).filter(([name]) => name !== draft.name) : [];
  remember(draft.key, others.length ? Object.fromEntries(others) : null);
}
