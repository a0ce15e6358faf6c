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
 * As `fill`, but what has a `data-key` keeps its focus and how far it has slid, and a `details` stays open or shut.
 * If what had the focus is gone, the panel takes it.
 * @param {HTMLElement} panel @param {...Child} children
 */
export function redraw(panel, ...children) {
  if (panel.contains(pressedControl() ?? null)) return void postponed.set(panel, children);
  postponed.delete(panel);
  const keyed = () => [...panel.querySelectorAll("[data-key]")].filter((each) => each instanceof HTMLElement);
  const before = new Map(keyed().map((each) => [each.dataset.key, each]));
  const focused = document.activeElement;
  const hadFocus = panel.contains(focused);
  const slid = new Map([...before].map(([key, each]) => [key, each.scrollLeft]));
  fill(panel, children);
  for (const each of keyed()) {
    const old = before.get(each.dataset.key);
    if (old instanceof HTMLDetailsElement && each instanceof HTMLDetailsElement) each.open = old.open;
    if (old === focused) each.focus({ preventScroll: true });
    if (slid.get(each.dataset.key)) each.scrollLeft = Number(slid.get(each.dataset.key));
  }
  if (!hadFocus || document.activeElement !== document.body) return;
  if (panel.tabIndex < 0) panel.tabIndex = -1;
  panel.focus({ preventScroll: true });
}

/** @type {WeakMap<HTMLElement, string>} */
const drawnFrom = new WeakMap();

/**
 * Only if `facts` have changed, since drawing again would shut a list that someone has open.
 * @param {HTMLElement} element @param {unknown} facts @param {() => Child} draw
 */
export function drawIfChanged(element, facts, draw) {
  const now = JSON.stringify(facts);
  if (now === drawnFrom.get(element)) return;
  drawnFrom.set(element, now);
  redraw(element, draw());
}
