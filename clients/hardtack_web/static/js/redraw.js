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

/** @param {HTMLElement} control */
const says = (control) => control.dataset.key ?? control.ariaLabel ?? control.textContent;

/** @returns {() => void} Gives a lost focus to what stands where it is now, once that has been redrawn. */
export function holdFocus() {
  const held = document.activeElement;
  if (!(held instanceof HTMLElement) || held === document.body) return () => {};
  /** @type {HTMLElement[]} */
  const around = [];
  for (let each = held.parentElement; each; each = each.parentElement) around.push(each);
  return () => {
    const place = around.find((each) => each.checkVisibility());
    if (!place || document.activeElement !== document.body) return;
    const like = /** @type {NodeListOf<HTMLElement>} */ (place.querySelectorAll(held.localName));
    const heir = [...like].find((each) => says(each) === says(held) && each.checkVisibility()) ?? place;
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  };
}

/**
 * As `fill`, but the focus stays on the control that says the same, or else goes to the panel.
 * What has a `data-key` keeps how far it has slid, and a `details` stays open or shut.
 * @param {HTMLElement} panel @param {...Child} children
 */
export function redraw(panel, ...children) {
  if (panel.contains(pressedControl() ?? null)) return void postponed.set(panel, children);
  postponed.delete(panel);
  const keyed = () => [...panel.querySelectorAll("[data-key]")].filter((each) => each instanceof HTMLElement);
  const before = new Map(keyed().map((each) => [each.dataset.key, each]));
  const refocus = panel.contains(document.activeElement) && holdFocus();
  const slid = new Map([...before].map(([key, each]) => [key, each.scrollLeft]));
  fill(panel, children);
  for (const each of keyed()) {
    const old = before.get(each.dataset.key);
    if (old instanceof HTMLDetailsElement && each instanceof HTMLDetailsElement) each.open = old.open;
    if (slid.get(each.dataset.key)) each.scrollLeft = Number(slid.get(each.dataset.key));
  }
  if (refocus) refocus();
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
