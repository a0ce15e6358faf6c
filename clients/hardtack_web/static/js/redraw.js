/** Drawing a panel again under someone who is using it. */

import { fill } from "./dom.js";
import { pressedControl } from "./taps.js";

/** Were a pressed control replaced before the release, the click would be lost. @type {Map<HTMLElement, Child[]>} */
const postponed = new Map();

function release() {
  // The click comes after the release, and must find what was pressed.
  setTimeout(() => {
    for (const [panel, children] of [...postponed]) redraw(panel, children);
  });
}

for (const end of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(end, release, true);

/**
 * As `fill`, but what has a `data-key` keeps its focus, and a `details` stays open or shut.
 * @param {HTMLElement} panel @param {...Child} children
 */
export function redraw(panel, ...children) {
  if (panel.contains(pressedControl() ?? null)) return void postponed.set(panel, children);
  postponed.delete(panel);
  const keyed = () => [...panel.querySelectorAll("[data-key]")].filter((each) => each instanceof HTMLElement);
  const before = new Map(keyed().map((each) => [each.dataset.key, each]));
  const focused = document.activeElement;
  fill(panel, children);
  for (const each of keyed()) {
    const old = before.get(each.dataset.key);
    if (old instanceof HTMLDetailsElement && each instanceof HTMLDetailsElement) each.open = old.open;
    if (old === focused) each.focus({ preventScroll: true });
  }
}
