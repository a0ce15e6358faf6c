/** The timeline and its buttons. The slider is where the reader aims, and the number is the entry on show. */

import { fill, h } from "../dom.js";

/** @typedef {{first: number, last: number}} Range */

const SPEEDS = { Slow: 4000, Steady: 1800, Fast: 500 };

/** @param {(seq: number) => Promise<void>} goTo @param {AbortSignal} signal */
export function transport(goTo, signal) {
  let timer;
  const slider = h("input", { type: "range", "aria-label": "Timeline", oninput: () => step(0) });
  const position = h("span.position");
  const status = h("p.waiting", { role: "status" });
  const play = h("button.primary", { onclick: () => (timer ? stop() : start()) }, "Play");
  const speeds = Object.entries(SPEEDS).map(([name, value]) =>
    h("option", { value, selected: name === "Steady" }, name),
  );
  const speed = h("select", { "aria-label": "Speed" }, speeds);
  const isAtEnd = () => slider.value === slider.max;

  function stop() {
    timer = clearTimeout(timer);
    fill(play, "Play");
  }

  /** A step past either end of the chapter leaves it. @param {number} by */
  function step(by) {
    stop();
    goTo(slider.valueAsNumber + by);
  }

  /** @param {number} delay */
  function advance(delay) {
    const mine = setTimeout(async () => {
      await goTo(isAtEnd() ? Number(slider.min) : slider.valueAsNumber + 1);
      if (timer !== mine) return;
      if (isAtEnd()) stop();
      else advance(Number(speed.value));
    }, delay);
    timer = mine;
  }

  function start() {
    fill(play, "Pause");
    advance(0);
  }

  /** @param {Range} range @param {number} seq */
  function aim({ first, last }, seq) {
    Object.assign(slider, { min: first, max: last, value: seq, ariaValueText: `Entry ${seq}` });
  }

  /** @param {Range} [range] @param {number} [seq]  None is on show, without these. */
  function show(range, seq) {
    fill(position, range && [`Entry ${seq}`, h("span.faint", {}, ` of ${range.first}–${range.last}`)]);
  }

  /** Why the entry that was aimed at is not on show. @param {...Child} words */
  const say = (...words) => fill(status, words);

  signal.addEventListener("abort", stop);
  const stepper = (label, sign, by) => h("button", { "aria-label": label, onclick: () => step(by) }, sign);
  const buttons = h("div.row", {}, stepper("Previous entry", "←", -1), play, stepper("Next entry", "→", 1), speed);
  return { aim, show, say, stop, element: h("div.transport", {}, buttons, slider, position, status) };
}
