/** A box that keeps its end in sight, or one thing in it, while what is in it and around it changes size. */

import { h } from "../dom.js";

const NEAR_END_PX = 80;
/** What follows a reader's entry at once must not push it out of sight unread. */
const HOLD_MS = 5000;

/** @typedef {() => Element | null | undefined} Finder */

export class Scroller {
  element = h("div.scroller", { tabindex: 0, onscroll: () => this.#scrolled() });
  /** What is added is scrolled to. Only scrolling up ends that: a panel that grows above the story must not. */
  isFollowing = true;
  /** @type {{find: Finder, since: number} | undefined} */
  #held;
  #top = 0;

  /** @param {HTMLElement[]} parts @param {() => void} moved @param {AbortSignal} signal */
  constructor(parts, moved, signal) {
    this.moved = moved;
    this.element.append(...parts);
    const sizes = new ResizeObserver(() => this.#settle());
    for (const each of [this.element, ...parts]) sizes.observe(each);
    signal.addEventListener("abort", () => sizes.disconnect());
  }

  /** Go to the end, and stay there. @param {Finder} [find]  What must not be scrolled past. */
  follow(find) {
    this.isFollowing = true;
    this.#held = find && { find, since: Date.now() };
    this.#settle();
  }

  /** Keep something in sight until the reader scrolls. @param {Finder} find */
  hold(find) {
    this.#held = { find, since: Date.now() };
    this.#settle();
    this.isFollowing = this.#isAtEnd;
    this.moved();
  }

  /** Let something new take the place of what has been held long enough. */
  letGo() {
    if (this.isFollowing && this.#held && Date.now() - this.#held.since > HOLD_MS) this.#held = undefined;
  }

  /** Add above the reader without moving what they read. @param {() => void} change */
  inPlace(change) {
    const fromEnd = this.element.scrollHeight - this.element.scrollTop;
    this.#held = undefined;
    change();
    this.#scrollTo(this.element.scrollHeight - fromEnd);
  }

  get #isAtEnd() {
    const { scrollHeight, scrollTop, clientHeight } = this.element;
    return scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
  }

  #scrollTo(top) {
    this.element.scrollTop = top;
    this.#top = this.element.scrollTop;
  }

  #settle() {
    const { scrollTop, scrollHeight, clientHeight } = this.element;
    const held = this.#held?.find()?.getBoundingClientRect();
    if (held?.height) {
      const above = Math.max(0, (clientHeight - held.height) / 4);
      this.#scrollTo(scrollTop + held.top - this.element.getBoundingClientRect().top - above);
    } else if (this.isFollowing) this.#scrollTo(scrollHeight);
    this.moved();
  }

  #scrolled() {
    const { scrollTop } = this.element;
    if (scrollTop === this.#top) return;
    if (this.#isAtEnd || scrollTop < this.#top) this.isFollowing = this.#isAtEnd;
    this.#held = undefined;
    this.#top = scrollTop;
    this.moved();
  }
}
