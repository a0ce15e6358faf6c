/** Drawing a panel again under someone who is using it. */

import { fill } from "./dom.js";

/** What a pointer is pressing. Were it replaced before the release, the click would be lost. */
let pressed;
/** @type {Map<HTMLElement, Child[]>} */
const postponed = new Map();

function release() {
  pressed = undefined;
  // The click comes after the release, and must find what was pressed.
  setTimeout(() => [...postponed].forEach(([panel, children]) => redraw(panel, children)));
}

addEventListener("pointerdown", ({ target }) => (pressed = target.closest("button, a, summary")), true);
for (const end of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(end, release, true);

/**
 * As `fill`, but what has a `data-key` keeps its focus, and a `details` stays open or shut.
 * @param {HTMLElement} panel @param {...Child} children
 */
export function redraw(panel, ...children) {
  if (panel.contains(pressed ?? null)) return void postponed.set(panel, children);
  postponed.delete(panel);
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
