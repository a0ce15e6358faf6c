/** The story: its end at first, earlier pages when asked for, and what happens as it happens. */

import { pause } from "../api.js";
import { h } from "../dom.js";
import { drawPassage } from "../story.js";

const PAGE = 50;
const NEAR_END_PX = 80;
const NEWS = "New entries ↓";
/** After these, entries already shown may read differently. */
const REVISIONS = ["post.retracted", "game.rewound", "secrets.opened", "roll.revealed"];

export class Feed {
  /** @type {Map<number, {json: string, element: HTMLElement}>} */
  #shown = new Map();
  #first;
  #last;
  #work = Promise.resolve();
  #isFollowing = true;
  /** The reader has gone to an old entry, and what is shown stops short of the end. */
  #isAway = false;
  #list = h("div.passages", { role: "log", "aria-label": "The story", "aria-live": "off" });
  #earlier = h("button.earlier-page", { hidden: true, onclick: () => this.#queue(() => this.#goBack()) }, "Earlier entries");
  #later = h("button.earlier-page", { hidden: true, onclick: () => this.#queue(() => this.#goOn()) }, "Later entries");
  #news = h("button.primary.news", { hidden: true, onclick: () => this.toEnd() }, NEWS);
  #scroller = h("div.scroller", { tabindex: 0 }, this.#earlier, this.#list, this.#later);
  element = h("div.feed", {}, this.#scroller, this.#news);

  /** @param {import("../main.js").Context} context */
  constructor(context) {
    this.context = context;
    this.#last = context.live.head.seq;
    this.#first = this.#last + 1;
    this.#queue(() => this.#goBack());
    context.live.on("entries", () => this.#queue(() => this.#catchUp()), context.signal);
    this.#keepEndInSight();
  }

  /** Show one entry among its neighbours, however old it is. */
  goTo(seq) {
    return this.#queue(async () => {
      this.#isFollowing = false;
      if (!this.#shown.has(seq)) await this.#startAt(seq + PAGE / 2);
      while (this.#first > seq) await this.#goBack();
      this.#list.querySelector(".sought")?.classList.remove("sought");
      const { element } = this.#shown.get(seq);
      element.classList.add("sought");
      element.tabIndex = -1;
      element.focus({ preventScroll: true });
      element.scrollIntoView({ block: element.offsetHeight < this.#scroller.clientHeight ? "center" : "start" });
    });
  }

  toEnd() {
    if (this.#isAway) return this.#queue(() => this.#startAt(this.context.live.head.seq)).then(() => this.toEnd());
    this.#isFollowing = true;
    this.#news.hidden = true;
    this.#scroller.scrollTop = this.#scroller.scrollHeight;
  }

  /** Only scrolling up leaves the end: a panel that grows above the story must not. */
  #keepEndInSight() {
    const scroller = this.#scroller;
    let top = 0;
    scroller.addEventListener("scroll", () => {
      const isAtEnd = !this.#isAway && scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PX;
      if (isAtEnd || scroller.scrollTop < top) this.#isFollowing = isAtEnd;
      if (isAtEnd) this.#news.hidden = true;
      top = scroller.scrollTop;
    });
    const sizes = new ResizeObserver(() => this.#isFollowing && this.toEnd());
    sizes.observe(scroller);
    sizes.observe(this.#list);
    this.context.signal.addEventListener("abort", () => sizes.disconnect());
  }

  /** One read at a time, so that passages come in order and once each. */
  #queue(job) {
    const done = this.#work.then(job);
    this.#work = done.catch(() => {});
    return done.then(); // Left unhandled, a failure is shown to the reader.
  }

  /** It outlasts a lost connection, since nothing else would ask again. */
  async #read(query) {
    for (let attempt = 1; ; attempt++) {
      try {
        return (await this.context.api.get("story", query)).passages;
      } catch (problem) {
        if (!["unreachable", "unavailable", "rate_limited"].includes(problem.code)) throw problem;
        await pause(attempt);
      }
    }
  }

  #draw(passage) {
    const element = drawPassage(passage, this.context);
    // An edit shows on its post.
    element.hidden = passage.lines.every((line) => line.type === "post.edited");
    this.#shown.set(passage.seq, { json: JSON.stringify(passage), element });
    return element;
  }

  /** Add above the reader without moving what they read, or reading it out to them. */
  #inPlace(change) {
    const fromEnd = this.#scroller.scrollHeight - this.#scroller.scrollTop;
    this.#list.ariaLive = "off";
    change();
    this.#scroller.scrollTop = this.#scroller.scrollHeight - fromEnd;
  }

  async #goBack() {
    if (this.#first === 1) return;
    const passages = await this.#read({ before: this.#first, limit: PAGE });
    this.#first = passages[0].seq;
    this.#inPlace(() => {
      this.#list.prepend(...passages.map((passage) => this.#draw(passage)));
      this.#earlier.hidden = this.#first === 1;
    });
  }

  /** Put away what is shown, and show the page that ends at `last`. */
  async #startAt(last) {
    const passages = await this.#read({ before: last + 1, limit: PAGE });
    this.#shown.clear();
    this.#first = passages[0].seq;
    this.#list.ariaLive = "off";
    this.#list.replaceChildren(...passages.map((passage) => this.#draw(passage)));
    this.#earlier.hidden = this.#first === 1;
    this.#reach(passages.at(-1).seq);
  }

  async #goOn() {
    const passages = await this.#read({ after: this.#last, limit: PAGE });
    this.#list.append(...passages.map((passage) => this.#draw(passage)));
    this.#reach(passages.at(-1)?.seq ?? this.#last);
  }

  #reach(last) {
    this.#last = last;
    this.#isAway = last < this.context.live.head.seq;
    this.#later.hidden = this.#news.hidden = !this.#isAway;
    this.#news.textContent = this.#isAway ? "Latest entries ↓" : NEWS;
  }

  async #catchUp() {
    // Any new entry may be an edit or a retraction of what is shown.
    if (this.#isAway) return this.#revise(this.#first, this.#last);
    while (this.#last < this.context.live.head.seq) {
      const known = this.#last;
      const passages = await this.#read({ after: known, limit: PAGE });
      this.#last = passages.at(-1).seq;
      this.#list.ariaLive = "polite";
      this.#list.append(...passages.map((passage) => this.#draw(passage)));
      this.#news.hidden = this.#isFollowing;
      const lines = passages.flatMap((passage) => passage.lines);
      if (lines.some((line) => REVISIONS.includes(line.type))) await this.#revise(this.#first, known);
      for (const { post } of lines) if (post <= known && this.#shown.has(post)) await this.#revise(post, post);
    }
  }

  async #revise(first, last) {
    for (let after = first - 1; after < last; ) {
      const passages = await this.#read({ after, limit: last - after });
      for (const passage of passages) {
        const old = this.#shown.get(passage.seq);
        if (old.json !== JSON.stringify(passage)) old.element.replaceWith(this.#draw(passage));
      }
      after = passages.at(-1).seq;
    }
  }
}
