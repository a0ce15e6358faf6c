/**
 * A control that has just appeared or moved takes no tap, since the finger was aimed at something else.
 * It is marked `data-settling`, which base.css makes the pointer miss. The keyboard is never held up.
 */

import { isVisible } from "./dom.js";

const CONTROLS = "button, a[href], summary, label, [type=checkbox], [type=radio], [role=button]";
/** Less than it takes to see a new control and aim at it. */
const SETTLING_MS = 350;
/** The slowest double tap. */
const SECOND_TAP_MS = 600;
const CLICK_DELAY_MS = 300;
/** A shift that leaves the finger on the same control. */
const NUDGE_PX = 8;
/** How far the second tap of two may stray. */
const STRAY_PX = 12;

/** @typedef {{control: Element, box: DOMRect, readyAt: number}} Place */

/** By what each control says, so that one drawn again in its place is not new. @type {Map<string, Place[]>} */
let places = new Map();
/** @type {{control: Element, x: number, y: number, at: number, isSpent?: boolean} | undefined} */
let tap;
/** Those that the present press began too soon for. @type {Element[]} */
let missed = [];
/** @type {Element | undefined} */
let pressed;
/** A touch clicks a moment after it lifts, and what it pressed must not be made to miss that. */
let lifted = { control: pressed, at: 0 };
let timer;

/** What a pointer is pressing. */
export const pressedControl = () => pressed;

/** The dialog that covers the rest of the page. */
export const topDialog = () => [...document.querySelectorAll("dialog:modal")].at(-1);

/** The control that was just tapped has sent a command, so it takes no second tap either. */
export function spendTap() {
  if (tap) tap.isSpent = true;
  survey();
}

/** @param {Event} event */
const controlOf = ({ target }) => (target instanceof Element && target.closest(CONTROLS)) || undefined;
/** @param {Element} control */
const nameOf = (control) => [control.getAttribute("data-key"), control.ariaLabel, control.textContent].join();
/** A tap on a text field's label only puts the caret there. @param {Element} control */
const acts = (control) => !(control instanceof HTMLLabelElement) || control.control?.matches(CONTROLS);
/** @param {DOMRect} one @param {DOMRect} other */
const isNear = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) <= NUDGE_PX;

/** A control that stays under the finger, such as a stepper, may be tapped fast. @param {Element} control @param {DOMRect} box */
function secondTapEnds(control, { left, right, top, bottom }) {
  if (!tap || (!tap.isSpent && isVisible(tap.control))) return 0;
  const distance = Math.max(left - tap.x, tap.x - right, top - tap.y, tap.y - bottom);
  return control === tap.control || distance <= STRAY_PX ? tap.at + SECOND_TAP_MS : 0;
}

/** @param {number} [settling]  For how long those that are new to their places take no tap. */
function survey(settling = SETTLING_MS) {
  const [before, now] = [places, performance.now()];
  places = new Map();
  for (const control of (topDialog() ?? document).querySelectorAll(CONTROLS)) {
    const box = control.getBoundingClientRect();
    if (box.bottom < 0 || box.top > innerHeight || !isVisible(control) || !acts(control)) continue;
    const name = nameOf(control);
    const old = before.get(name)?.find((each) => isNear(each.box, box));
    const readyAt = Math.max(old?.readyAt ?? now + settling, secondTapEnds(control, box));
    places.set(name, [...(places.get(name) ?? []), { control, box, readyAt }]);
  }
  mark();
}

function mark() {
  const now = performance.now();
  const held = pressed ?? (now - lifted.at < CLICK_DELAY_MS && lifted.control);
  const unready = [...places.values()].flat().filter(({ control, readyAt }) => readyAt > now && control !== held);
  const controls = new Set(unready.map(({ control }) => control));
  for (const control of [...document.querySelectorAll("[data-settling]"), ...controls])
    control.toggleAttribute("data-settling", controls.has(control));
  clearTimeout(timer);
  if (unready.length) timer = setTimeout(mark, Math.min(...unready.map(({ readyAt }) => readyAt)) - now);
}

/** @param {PointerEvent} event */
function press(event) {
  pressed = controlOf(event);
  missed = [...document.querySelectorAll("[data-settling]")].filter((each) => !each.contains(pressed ?? null));
}

function lift() {
  lifted = { control: pressed, at: performance.now() };
  pressed = undefined;
}

/** A touch is aimed again as it lifts, by when the control under it may have settled. @param {MouseEvent} event */
function click(event) {
  const control = controlOf(event);
  const isTooSoon = control && missed.includes(control);
  missed = [];
  lifted.control = undefined;
  if (!control || !event.detail) return;
  if (isTooSoon) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else tap = { control, x: event.clientX, y: event.clientY, at: performance.now() };
}

// At once, and not at the next frame: a tap can come between the two.
new MutationObserver(() => document.hidden || survey()).observe(document.body, {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["class", "hidden", "open", "style", "aria-selected", "aria-expanded", "aria-pressed"],
});
for (const shift of ["load", "toggle", "visibilitychange"]) document.addEventListener(shift, () => survey(), true);
addEventListener("resize", () => survey());
// Whoever scrolls expects things to move.
addEventListener("scroll", () => survey(0), { capture: true, passive: true });
addEventListener("pointerdown", press, true);
for (const end of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(end, lift, true);
addEventListener("click", click, true);
// A key that is held down would press whatever takes the focus next.
addEventListener("keydown", (key) => key.repeat && key.key === "Enter" && controlOf(key) && key.preventDefault(), true);
