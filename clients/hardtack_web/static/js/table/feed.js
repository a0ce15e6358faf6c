/** A thread or a scene: its end at first, earlier pages when asked for, and what happens as it happens. */

import { stagger } from "../current.js";
import { h, toast } from "../dom.js";
import { asQuery, isIn } from "../pushed.js";
import { drawPassage } from "../story.js";
import { Scroller } from "./scroller.js";

const PAGE = 50;
const NEWS = "New entries ↓";

/** @typedef {{thread: string, scene?: string, outside?: boolean, key?: string}} Part  The server's filter. */

export class Feed {
  /** @type {Map<number, {passage: Json, element: HTMLElement}>} */
  #shown = new Map();
  #first = 1;
  #last = 0;
  #work = Promise.resolve();
  /** The reader has gone to an old entry, and what is shown stops short of the end. */
  #isAway = false;
  #list = h("div.passages", { role: "log", "aria-live": "off", "aria-busy": "true" });
  #earlier = this.#pager("Earlier entries", () => this.#goBack());
  #later = this.#pager("Later entries", () => this.#goOn());
  #news = h("button.primary.news", { hidden: true, onclick: () => this.#catchUp() }, NEWS);

  /**
   * @param {Context} context
   * @param {{part: Part, title: string, read: number}} options  `read` is the last entry read before.
   * @param {() => void} onRead  Called when `readTo` may have moved.
   */
  constructor(context, { part, title, read }, onRead) {
    this.context = context;
    this.part = part;
    this.onRead = onRead;
    this.scroller = new Scroller([this.#earlier, this.#list, this.#later], () => this.#moved(), context.signal);
    this.element = h("div.feed", {}, this.scroller.element, this.#news);
    this.#list.ariaLabel = title;
    this.opened = this.#queue(async () => {
      await this.#open();
      /** @param {{passage: Json, element: HTMLElement}} shown */
      const isNew = ({ passage: { seq, actor }, element }) =>
        seq > read && !element.hidden && actor !== context.seat.member;
      if (read) [...this.#shown.values()].find(isNew)?.element.classList.add("first-unread");
    });
    context.live.on("entries", (passages) => this.#hear(passages), context.signal);
  }

  /** The last entry that has been looked for, if the end is in sight. Otherwise 0. */
  get readTo() {
    return this.scroller.isFollowing && !this.#isAway && this.element.clientHeight > 0 ? this.#last : 0;
  }

  /** Those that are drawn, oldest first. */
  get passages() {
    return [...this.#shown.values()].map(({ passage }) => passage).sort((a, b) => a.seq - b.seq);
  }

  /** Show another part of the log, from its end. @param {Part} part */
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
    this.#news.hidden = true;
    this.scroller.follow();
  }

  /** Show one entry among its neighbours, however old it is. @param {number} seq */
  goTo(seq, { takesFocus = true } = {}) {
    return this.#queue(async () => {
      if (!this.#shown.has(seq)) await this.#startAt(seq + PAGE / 2);
      while (this.#first > seq) await this.#goBack();
      const element = this.#shown.get(seq)?.element;
      if (!element) return toast(`There is no entry ${seq}.`);
      this.#list.querySelector(".sought")?.classList.remove("sought");
      element.classList.add("sought");
      element.hidden = false;
      element.tabIndex = -1;
      if (takesFocus) element.focus({ preventScroll: true });
      this.scroller.hold(() => this.#shown.get(seq)?.element);
    });
  }

  /** Go to the end, but not past what came of the reader's own entry, which may be still to arrive. @param {number} seq */
  showResult(seq) {
    return this.#queue(async () => {
      if (this.#isAway) await this.#open();
      this.#news.hidden = true;
      this.scroller.follow(() => {
        const element = this.#shown.get(seq)?.element;
        return element?.querySelector(".lines > :not(.post)") ?? element?.querySelector(".roll");
      });
    });
  }

  async #catchUp() {
    this.scroller.element.focus({ preventScroll: true });
    if (this.#isAway) return this.#queue(() => this.#open());
    this.scroller.follow();
  }

  #moved() {
    if (this.#isAway) this.scroller.isFollowing = false;
    else if (this.scroller.isFollowing) this.#news.hidden = true;
    this.onRead();
  }

  /** When there is no more to fetch the button goes, and the focus stays in the story. */
  #pager(label, fetch) {
    const onclick = async () => {
      await this.#queue(fetch);
      if (button.hidden) this.scroller.element.focus({ preventScroll: true });
    };
    const button = h("button.earlier-page", { hidden: true, onclick }, label);
    return button;
  }

  /** One read at a time, so that passages come in order and once each. */
  #queue(job) {
    const done = this.#work.then(job).then(this.onRead);
    this.#work = done.catch(() => {});
    return done.then(); // Left unhandled, a failure is shown to the reader.
  }

  #read(query) {
    return this.context.api.read("story", { ...asQuery(this.part), ...query, earlier: false });
  }

  #draw(passage) {
    const element = drawPassage(passage, this.context);
    // An edit shows on its post.
    element.hidden = passage.lines.every((line) => line.type === "post.edited");
    this.#shown.set(passage.seq, { passage, element });
    return element;
  }

  async #goBack() {
    const { passages, more } = await this.#read({ before: this.#first, limit: PAGE });
    this.#first = more ? passages[0].seq : 1;
    this.#list.ariaLive = "off";
    this.scroller.inPlace(() => {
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
    this.#list.ariaBusy = "false";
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
    if (this.#isAway) this.scroller.isFollowing = false;
    this.#later.hidden = this.#news.hidden = !this.#isAway;
    this.#news.textContent = this.#isAway ? "Latest entries ↓" : NEWS;
  }

  /** @param {Json[]} pushed  Of either thread, since what revises this one may be in the other. */
  async #hear(pushed) {
    const added = this.#queue(() => this.#add(pushed));
    const stretches = pushed.flatMap(({ revises }) => revises);
    if (!stretches.length) return added;
    await stagger(this.context.seat);
    return this.#queue(() => this.#reviseShown(stretches));
  }

  #add(pushed) {
    // A reader who went on from an old entry may have been given these already.
    const fresh = this.#isAway ? [] : pushed.filter(({ seq }) => seq > this.#last);
    const mine = fresh.filter((passage) => isIn(passage, this.part));
    this.#last = fresh.at(-1)?.seq ?? this.#last;
    if (mine.length) {
      this.#list.ariaLive = "polite";
      this.#list.append(...mine.map((passage) => this.#draw(passage)));
      this.#news.hidden = this.scroller.isFollowing;
      this.scroller.letGo();
    }
  }

  async #reviseShown(stretches) {
    for (const [first, last] of stretches) {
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
        this.#put(passage);
        stale.delete(passage.seq);
      }
      after = page.last;
    }
    for (const seq of stale) {
      this.#shown.get(seq)?.element.remove();
      this.#shown.delete(seq);
    }
  }

  /** In its place, with the marks and the focus of what it replaces. */
  #put(passage) {
    const old = this.#shown.get(passage.seq);
    if (old && JSON.stringify(old.passage) === JSON.stringify(passage)) return;
    const element = this.#draw(passage);
    if (!old) {
      const next = this.passages.find(({ seq }) => seq > passage.seq);
      return void this.#list.insertBefore(element, this.#shown.get(next?.seq)?.element ?? null);
    }
    const hadFocus = old.element.contains(document.activeElement);
    for (const mark of ["sought", "first-unread"]) element.classList.toggle(mark, old.element.classList.contains(mark));
    old.element.replaceWith(element);
    if (!hadFocus) return;
    element.tabIndex = -1;
    element.focus({ preventScroll: true });
  }
}
