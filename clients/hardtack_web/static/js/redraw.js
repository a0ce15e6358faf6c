/** Drawing a panel again under someone who is using it. */

import { fill } from "./dom.js";

/**
 * As `fill`, but what has a `data-key` keeps its focus, and a `details` stays open or shut.
 * @param {HTMLElement} panel @param {...import("./dom.js").Child} children
 */
export function redraw(panel, ...children) {
  const keyed = () => Array.from(panel.querySelectorAll("[data-key]"));
  const before = new Map(keyed().map((each) => [each.dataset.key, each]));
  const focused = document.activeElement;
  fill(panel, children);
  for (const each of keyed()) {
    const old = before.get(each.dataset.key);
    if (old instanceof HTMLDetailsElement) each.open = old.open;
    if (old === focused) each.focus({ preventScroll: true });
  }
}
