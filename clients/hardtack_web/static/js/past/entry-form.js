/** Asking for an entry by its number. */

import { h, toast } from "../dom.js";

/** As people write it: `33`, `#33`, `entry 33`, `1,200`. */
const NUMBER = /^(?:entry)?\s*[#+]?\s*([1-9]\d*|[1-9]\d{0,2}(?:[,.\s]\d{3})+)$/i;

/**
 * @param {{label: string, button: string, value?: number | null}} words
 * @param {() => number} head  The log's last entry.
 * @param {(seq: number) => void} goTo
 */
export function entryForm({ label, button, value }, head, goTo) {
  const input = h("input", { inputmode: "numeric", enterkeyhint: "go", autocomplete: "off", value });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const seq = Number(input.value.normalize("NFKC").trim().match(NUMBER)?.[1].replace(/\D/g, ""));
    const fault = seq ? seq > head() && noSuchEntry(seq, head()) : "Give an entry's number, such as 12.";
    if (fault) toast(fault);
    else goTo(seq);
  }
  return h("form.entry-form", { onsubmit }, h("label", {}, label, input), h("button", {}, button));
}

/** @param {number} seq @param {number} head */
export const noSuchEntry = (seq, head) => `There is no entry ${seq}: the log ends at ${head}.`;
