/** The story and the table talk, each with what is unread and a place to write, and the story's scenes. */

import { hasEvent, keepCurrent, persistently } from "../current.js";
import { fill, h, toast } from "../dom.js";
import { asQuery, isIn, NO_SCENE } from "../pushed.js";
import { badge, markRead, readBy, Tally } from "../unread.js";
import { EVERYONE } from "./audience.js";
import { Composer } from "./composer.js";
import { Feed } from "./feed.js";
import { notePlace, placeOf } from "./place.js";

/** @typedef {"story" | "talk"} Thread */

/** @type {Thread[]} */
const THREADS = ["story", "talk"];
const TITLES = { story: "The story", talk: "Table talk" };
const LATEST = 20;
const PUSH_WAIT_MS = 2000;
const [WHOLE, OUTSIDE, SCENE] = ["whole", "outside", "scene:"];

/**
 * Its `element` fills the height that it is given. It fires `unread`, with the sum of both counts as its `detail`,
 * and `wanted` when it has something to show. For the result of a command, that `detail` is `{entry, passage}`.
 */
export class Threads extends EventTarget {
  /** @type {Thread} */
  #thread = "story";
  /** The talk's is made when it is first opened. @type {Record<string, Feed>} */
  #feeds = {};
  /** @type {Record<string, Composer>} */
  #composers = {};
  #counts = { story: 0, talk: 0 };
  #tally;
  /** The passages that were pushed last. @type {Json[]} */
  #latest = [];
  /** The last of the reader's own entries to be brought into view. */
  #result = { seq: 0, shown: Promise.resolve() };
  /** Each scene's key, by its name. */
  #keys = new Map();
  #tabs = THREADS.map((thread) => h("button.quiet", { role: "tab", value: thread, onclick: () => this.#show(thread) }));
  #chooser = h("select", { "aria-label": "Scene to read", hidden: true, onchange: () => this.#chooseScene() });
  #pane = h("div.feeds");
  #desk = h("div.desk");
  element = h(
    "div.story",
    { onreply: ({ detail }) => this.#reply(detail) },
    h("div.threads", {}, h("div", { role: "tablist", "aria-label": "Threads" }, this.#tabs), this.#chooser),
    this.#pane,
    this.#desk,
  );

  /** @param {Context} context */
  constructor(context) {
    super();
    const { api, live, signal } = context;
    this.context = context;
    this.#tally = new Tally(api);
    for (const thread of THREADS) this.#composers[thread] = this.#composer(thread);
    context.rider = this.#composers.story.rider;
    live.on("entries", (passages) => this.#hear(passages), signal);
    const onDone = (event) => this.#showResult(event.detail.command, event.detail.entry);
    api.outbox.addEventListener("done", onDone, { signal });
    document.addEventListener("visibilitychange", () => this.#noteReading(), { signal });
    // Another tab may have read on.
    addEventListener("storage", () => this.#drawCounts(), { signal });
    this.#show(placeOf("thread") ?? (this.#composers.talk.isBegun ? "talk" : "story"));

    const recount = () => this.#tally.recount().then(() => this.#drawCounts());
    keepCurrent(context, (passage) => this.#miscounts(passage), recount);
    const listScenes = () => this.#listScenes();
    keepCurrent(context, (passage) => hasEvent(passage, "scene.set", "secrets.opened"), listScenes);
    persistently(recount);
    persistently(listScenes);
  }

  /** @param {"unread" | "wanted"} name @param {(detail: any) => void} listener */
  on(name, listener) {
    this.addEventListener(name, (event) => event instanceof CustomEvent && listener(event.detail));
  }

  /** Show one entry, in whichever thread has it. @param {number} seq @param {{takesFocus?: boolean}} [options] */
  async goTo(seq, options) {
    await this.#turnTo(seq, await this.#pushed(seq));
    return this.#feeds[this.#thread].goTo(seq, options);
  }

  /** @param {Thread} thread */
  #composer(thread) {
    return new Composer(this.context, thread, {
      posted: (command, entry) => this.#showResult(command, entry),
      show: () => {
        this.#show(thread);
        this.#tell("wanted", {});
      },
      changed: () => this.#carrySecret(),
    });
  }

  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  #carrySecret() {
    const { story, talk } = this.#composers;
    if (!this.#feeds[this.#thread]) return; // Neither is on show yet.
    const [shown, other] = this.#thread === "story" ? [story, talk] : [talk, story];
    shown.audience.followThread(other.audience);
  }

  #reply(readers) {
    const composer = this.#composers[this.#thread];
    composer.audience.choose(readers);
    composer.focus();
  }

  /** @param {Json[]} passages @param {Thread} thread  Theirs. */
  #followOwnPost(passages, thread) {
    const me = this.context.seat.member;
    const postOf = (passage) => passage.lines.find(({ kind, author }) => kind === "post" && author === me);
    const latest = passages.findLast(postOf);
    if (latest) this.#composers[thread].audience.followPost(latest.seq, postOf(latest));
  }

  #showResult(command, entry) {
    if (!this.context.signal.aborted && entry.seq !== this.#result.seq)
      this.#result = { seq: entry.seq, shown: this.#bringIntoView(command, entry) };
    return this.#result.shown;
  }

  async #bringIntoView(command, entry) {
    const [passage, was] = [await this.#pushed(entry.seq), this.#thread];
    const hadFocus = this.#desk.contains(document.activeElement);
    this.#tell("wanted", { entry, passage });
    if (command.type === "post.edit") return this.goTo(command.post, { takesFocus: false });
    await this.#turnTo(entry.seq, passage);
    if (this.#thread !== was && command.type === "post.write" && !command.action)
      toast(`Your post is in ${this.#thread === "talk" ? "the table talk, as it is out of character" : "the story"}.`);
    if (this.#thread !== was && hadFocus) this.#tabs[THREADS.indexOf(this.#thread)].focus();
    this.#feeds[this.#thread].showResult(entry.seq);
  }

  /** Turn to a thread, and to all of its scenes, if what is being read lacks the entry. */
  async #turnTo(seq, pushed) {
    const read = (part) => this.context.api.get("entries", { ...asQuery(part), after: seq - 1, before: seq + 1 });
    const holds = async (part) =>
      pushed ? isIn(pushed, part) : (await persistently(() => read(part))).entries.length > 0;
    if (await holds(this.#part(this.#thread))) return;
    const thread = (await holds({ thread: "talk" })) ? "talk" : "story";
    if (thread === "story" && !(await holds(this.#part("story"))) && !this.#chooser.hidden) {
      this.#chooser.value = WHOLE;
      this.#readScene();
    }
    this.#show(thread);
  }

  /** The answer to a command may come just before its passage does. */
  async #pushed(seq) {
    const { live } = this.context;
    await new Promise((done) => {
      if (live.head.seq >= seq) return done(null);
      const signal = AbortSignal.timeout(PUSH_WAIT_MS);
      live.on("entries", () => live.head.seq >= seq && done(null), signal);
      signal.onabort = done;
    });
    return this.#latest.find((each) => each.seq === seq);
  }

  /** As the server's filter, with the `key` by which a pushed passage names the scene. */
  #part(thread) {
    const chosen = thread === "story" ? this.#chooser.value : WHOLE;
    const scene = chosen.startsWith(SCENE) && chosen.slice(SCENE.length);
    return {
      thread,
      ...(chosen === OUTSIDE && { outside: true, key: NO_SCENE }),
      ...(scene ? { scene, key: this.#keys.get(scene) } : {}),
    };
  }

  /** @param {Thread} thread */
  #show(thread) {
    this.#thread = thread;
    notePlace("thread", thread);
    if (!this.#feeds[thread]) {
      const options = { part: this.#part(thread), title: TITLES[thread], read: readBy(this.context.seat)[thread] };
      const feed = new Feed(this.context, options, () => this.#noteReading());
      feed.opened.then(() => this.#followOwnPost(feed.passages, thread));
      this.#feeds[thread] = feed;
      this.#pane.append(feed.element);
    }
    for (const [name, feed] of Object.entries(this.#feeds)) feed.element.hidden = name !== thread;
    this.element.dataset.thread = thread;
    const { element, why } = this.#composers[thread];
    if (this.#desk.firstChild !== element) fill(this.#desk, element, why);
    this.#carrySecret();
    this.#drawTabs();
    this.#noteReading();
  }

  #readScene() {
    this.#feeds.story?.narrow(this.#part("story"));
  }

  #chooseScene() {
    const { scene, outside } = this.#part("story");
    this.#readScene();
    this.#composers.story.audience.aim(outside ? EVERYONE : scene ? { scene } : null);
  }

  async #listScenes() {
    const { scenes } = await this.context.api.get("scenes");
    this.#keys = new Map(scenes.map(({ name, key }) => [name, key]));
    const chosen = this.#chooser.value || WHOLE;
    const option = (value, text) => h("option", { value, selected: value === chosen }, text);
    const group = (label, open) => {
      const some = scenes.filter((scene) => scene.open === open).reverse();
      return (
        some.length > 0 &&
        h(
          "optgroup",
          { label },
          some.map((scene) => option(SCENE + scene.name, scene.name + (scene.private ? " (private)" : ""))),
        )
      );
    };
    fill(
      this.#chooser,
      option(WHOLE, "All scenes"),
      option(OUTSIDE, "Outside any scene"),
      group("Open", true),
      group("Closed", false),
    );
    this.#chooser.hidden = scenes.length === 0;
    if (this.#chooser.value !== chosen) this.#readScene();
  }

  /** A thread is read while its end is in sight. One scene is not all of the story. */
  get #readTo() {
    const { thread, scene, outside } = this.#part(this.#thread);
    return document.hidden || scene || outside ? 0 : (this.#feeds[thread]?.readTo ?? 0);
  }

  #noteReading() {
    const [{ seat }, thread, seq] = [this.context, this.#thread, this.#readTo];
    if (seq <= readBy(seat)[thread]) return;
    markRead(seat, thread, seq);
    this.#drawCounts();
  }

  /** @param {Json[]} passages */
  #hear(passages) {
    for (const passage of passages) this.#tally.add(passage);
    this.#latest = [...this.#latest, ...passages].slice(-LATEST);
    for (const thread of THREADS)
      this.#followOwnPost(
        passages.filter((each) => isIn(each, { thread })),
        thread,
      );
    this.#drawCounts();
  }

  /** A retraction takes its post out of the counts, and an opened secret may join them. */
  #miscounts(passage) {
    const isCounting = this.#counts.story + this.#counts.talk > 0;
    return hasEvent(passage, "secrets.opened") || (isCounting && hasEvent(passage, "post.retracted"));
  }

  #drawCounts() {
    this.#counts = { story: this.#tally.of("story"), talk: this.#tally.of("talk") };
    if (this.#readTo) this.#counts[this.#thread] = 0; // It is on its way to the screen.
    this.#drawTabs();
    this.#tell("unread", this.#counts.story + this.#counts.talk);
  }

  #drawTabs() {
    for (const tab of this.#tabs) {
      fill(tab, TITLES[tab.value], badge(this.#counts[tab.value]));
      tab.ariaSelected = String(tab.value === this.#thread);
    }
  }
}
