/** A thread or a scene: its end at first, earlier pages when asked for, and what happens as it happens. */

import { pause } from "../api.js";
import { h } from "../dom.js";
import { asQuery, isIn } from "../pushed.js";
import { drawPassage } from "../story.js";

const PAGE = 50;
const NEAR_END_PX = 80;
const NEWS = "New entries ↓";

export class Feed {
  /** @type {Map<number, {json: string, element: HTMLElement}>} */
  #shown = new Map();
  #first = 1;
  #last = 0;
  #work = Promise.resolve();
  #isFollowing = true;
  /** The reader has gone to an old entry, and what is shown stops short of the end. */
  #isAway = false;
  #list = h("div.passages", { role: "log", "aria-live": "off" });
  #earlier = h(
    "button.earlier-page",
    { hidden: true, onclick: () => this.#queue(() => this.#goBack()) },
    "Earlier entries",
  );
  #later = h("button.earlier-page", { hidden: true, onclick: () => this.#queue(() => this.#goOn()) }, "Later entries");
  #news = h("button.primary.news", { hidden: true, onclick: () => this.toEnd() }, NEWS);
  #scroller = h("div.scroller", { tabindex: 0 }, this.#earlier, this.#list, this.#later);
  element = h("div.feed", {}, this.#scroller, this.#news);

  /**
   * @param {Context} context
   * @param {{part: Json, title: string, read: number}} options  `part` is the server's filter, and `read` the last entry read before.
   * @param {() => void} onRead  Called when `readTo` may have moved.
   */
  constructor(context, { part, title, read }, onRead) {
    Object.assign(this, { context, part, onRead });
    this.#list.ariaLabel = title;
    this.#queue(async () => {
      await this.#open();
      const isNew = ({ dataset: { seq }, hidden }) =>
        seq > read && !hidden && JSON.parse(this.#shown.get(Number(seq)).json).actor !== context.seat.member;
      if (read) [...this.#list.children].find(isNew)?.classList.add("first-unread");
    });
    context.live.on("entries", (passages) => this.#queue(() => this.#add(passages)), context.signal);
    this.#keepEndInSight();
  }

  /** The last entry that has been looked for, if the end is in sight. Otherwise 0. */
  get readTo() {
    return this.#isFollowing && !this.#isAway && this.#scroller.clientHeight > 0 ? this.#last : 0;
  }

  /** Show another part of the log, from its end. @param {Json} part */
  narrow(part) {
    return this.#queue(async () => {
      this.part = part;
      await this.#open();
    });
  }

  async #open() {
    await this.#startAt(this.context.live.head.seq);
    // What came meanwhile is in the queue behind this.
    this.#isAway = false;
    this.#later.hidden = true;
    this.#news.textContent = NEWS;
    this.toEnd();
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
    if (this.#isAway) return this.#queue(() => this.#open());
    this.#isFollowing = true;
    this.#news.hidden = true;
    this.#scroller.scrollTop = this.#scroller.scrollHeight;
    this.onRead();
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
      this.onRead();
    });
    const sizes = new ResizeObserver(() => this.#isFollowing && this.toEnd());
    sizes.observe(scroller);
    sizes.observe(this.#list);
    this.context.signal.addEventListener("abort", () => sizes.disconnect());
  }

  /** One read at a time, so that passages come in order and once each. */
  #queue(job) {
    const done = this.#work.then(job).then(this.onRead);
    this.#work = done.catch(() => {});
    return done.then(); // Left unhandled, a failure is shown to the reader.
  }

  /** It outlasts a lost connection, since nothing else would ask again. */
  async #read(query) {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.context.api.get("story", { ...asQuery(this.part), ...query, earlier: false });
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
    const { passages, more } = await this.#read({ before: this.#first, limit: PAGE });
    this.#first = more ? passages[0].seq : 1;
    this.#inPlace(() => {
      this.#list.prepend(...passages.map((passage) => this.#draw(passage)));
      this.#earlier.hidden = !more;
    });
  }

  /** Put away what is shown, and show the page that ends at `last`. */
  async #startAt(last) {
    const { passages, more, head } = await this.#read({ before: last + 1, limit: PAGE });
    this.#shown.clear();
    this.#first = more ? passages[0].seq : 1;
    this.#list.ariaLive = "off";
    this.#list.replaceChildren(...passages.map((passage) => this.#draw(passage)));
    this.#earlier.hidden = !more;
    this.#reach(Math.min(last, head));
  }

  /** @returns {Promise<{passages: Json[], last: number}>} With the last entry that was looked at. */
  async #readOn(query) {
    const { passages, more, head } = await this.#read(query);
    return { passages, last: more ? passages.at(-1).seq : head };
  }

  async #goOn() {
    const { passages, last } = await this.#readOn({ after: this.#last, limit: PAGE });
    this.#list.append(...passages.map((passage) => this.#draw(passage)));
    this.#reach(last);
  }

  #reach(last) {
    this.#last = last;
    this.#isAway = last < this.context.live.head.seq;
    this.#later.hidden = this.#news.hidden = !this.#isAway;
    this.#news.textContent = this.#isAway ? "Latest entries ↓" : NEWS;
  }

  /** @param {Json[]} pushed  Of either thread, since what revises this one may be in the other. */
  async #add(pushed) {
    // A reader who went on from an old entry may have been given these already.
    const fresh = this.#isAway ? [] : pushed.filter(({ seq }) => seq > this.#last);
    const mine = fresh.filter((passage) => isIn(passage, this.part));
    this.#last = fresh.at(-1)?.seq ?? this.#last;
    if (mine.length) {
      this.#list.ariaLive = "polite";
      this.#list.append(...mine.map((passage) => this.#draw(passage)));
      this.#news.hidden = this.#isFollowing;
    }
    for (const [first, last] of pushed.flatMap(({ revises }) => revises)) {
      if (last < this.#first || first > this.#last) continue;
      // Pages that opened at different entries ask alike, so that the server reads it once for all.
      const [top, end] = [this.#first - ((this.#first - 1) % PAGE), Math.ceil(this.#last / PAGE) * PAGE];
      await this.#revise(Math.max(first, top), Math.min(last, end));
    }
  }

  /** An opened secret may join this thread, or leave it for the other. */
  async #revise(first, last) {
    const stale = new Set([...this.#shown.keys()].filter((seq) => first <= seq && seq <= last));
    for (let after = first - 1; after < last; ) {
      const page = await this.#readOn({ after, before: last + 1 });
      for (const passage of page.passages.filter(({ seq }) => this.#first <= seq && seq <= this.#last)) {
        const old = this.#shown.get(passage.seq);
        const next = () => [...this.#list.children].find((each) => each.dataset.seq > passage.seq) ?? null;
        if (!old) this.#list.insertBefore(this.#draw(passage), next());
        else if (old.json !== JSON.stringify(passage)) old.element.replaceWith(this.#draw(passage));
        stale.delete(passage.seq);
      }
      after = page.last;
    }
    for (const seq of stale) {
      this.#shown.get(seq).element.remove();
      this.#shown.delete(seq);
    }
  }
}
