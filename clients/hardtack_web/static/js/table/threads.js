/** The story and the table talk, each with what is unread and a place to write, and the story's scenes. */

import { fill, h, toast } from "../dom.js";
import { asQuery, isIn, NO_SCENE } from "../pushed.js";
import { badge, markRead, readBy, Tally } from "../unread.js";
import { composer } from "./composer.js";
import { Feed } from "./feed.js";

const TITLES = { story: "The story", talk: "Table talk" };
const RESCENES = ["scene.set", "secrets.opened", "role.changed"];
const LATEST = 20;
const PUSH_WAIT_MS = 2000;
const [WHOLE, OUTSIDE, SCENE] = ["whole", "outside", "scene:"];

/** It fires `unread`, with the sum of both counts as its `detail`. */
export class Threads extends EventTarget {
  #thread = "story";
  /** The talk's is made when it is first opened. @type {Record<string, Feed>} */
  #feeds = {};
  #counts = {};
  #tally;
  /** The passages that were pushed last. */
  #latest = [];
  /** Each scene's key, by its name. */
  #keys = new Map();
  #tabs = Object.keys(TITLES).map((thread) =>
    h("button.quiet", { role: "tab", value: thread, onclick: () => this.#show(thread) }),
  );
  #chooser = h("select", { "aria-label": "Scene to read", hidden: true, onchange: () => this.#readScene() });
  #pane = h("div.feeds");
  #desk = h("div");
  element = h(
    "div.story",
    {},
    h("div.threads", {}, h("div", { role: "tablist", "aria-label": "Threads" }, this.#tabs), this.#chooser),
    this.#pane,
    this.#desk,
  );

  /** @param {Context} context */
  constructor(context) {
    super();
    const { live, signal } = (this.context = context);
    const write = (thread) => [thread, composer(context, (entry) => this.#showPosted(entry), thread)];
    this.composers = Object.fromEntries(Object.keys(TITLES).map(write));
    this.#tally = new Tally(context.api);
    live.on("entries", (passages) => this.#hear(passages), signal);
    document.addEventListener("visibilitychange", () => this.#noteReading(), { signal });
    this.#show("story");
    if (this.composers.talk.querySelector("textarea").value) this.#show("talk");
    this.#recount();
    this.#listScenes();
  }

  /** Show one entry, in whichever thread has it. */
  async goTo(seq) {
    await this.#turnTo(seq);
    return this.#feeds[this.#thread].goTo(seq);
  }

  async #showPosted({ seq, events }) {
    if (this.context.signal.aborted) return;
    if (await this.#turnTo(seq)) {
      toast(`Your post is in ${this.#thread === "talk" ? "the table talk, as it is out of character" : "the story"}.`);
      const to = events.find(({ type }) => type === "post.written")?.to;
      if (to) this.composers[this.#thread].whisperTo(to);
      this.#tabs.find((tab) => tab.value === this.#thread).focus();
    }
    this.#feeds[this.#thread].toEnd();
  }

  /** @returns {Promise<boolean>} Whether what was being read lacked the entry. */
  async #turnTo(seq) {
    const pushed = await this.#pushed(seq);
    const holds = async (part) =>
      pushed
        ? isIn(pushed, part)
        : (await this.context.api.get("entries", { ...asQuery(part), after: seq - 1, before: seq + 1 })).entries
            .length > 0;
    if (await holds(this.#part(this.#thread))) return false;
    const thread = (await holds({ thread: "story" })) ? "story" : "talk";
    if (thread === "story" && this.#chooser.value !== WHOLE && !this.#chooser.hidden) {
      this.#chooser.value = WHOLE;
      this.#readScene();
    }
    this.#show(thread);
    return true;
  }

  /** The answer to a command may come just before its passage does. */
  async #pushed(seq) {
    const { live } = this.context;
    await new Promise((done) => {
      if (live.head.seq >= seq) return done();
      const signal = AbortSignal.timeout(PUSH_WAIT_MS);
      live.on("entries", () => live.head.seq >= seq && done(), signal);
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
      ...(scene && { scene, key: this.#keys.get(scene) }),
    };
  }

  #show(thread) {
    this.#thread = thread;
    if (!this.#feeds[thread]) {
      const options = { part: this.#part(thread), title: TITLES[thread], read: readBy(this.context.seat)[thread] };
      this.#feeds[thread] = new Feed(this.context, options, () => this.#noteReading());
      this.#pane.append(this.#feeds[thread].element);
    }
    for (const [name, feed] of Object.entries(this.#feeds)) feed.element.hidden = name !== thread;
    this.element.dataset.thread = thread;
    if (this.#desk.firstChild !== this.composers[thread]) fill(this.#desk, this.composers[thread]);
    this.#drawTabs();
    this.#noteReading();
  }

  #readScene() {
    const part = this.#part("story");
    this.#feeds.story.narrow(part);
    this.composers.story.aim(part.outside ? "all" : part.scene);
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
    const has = (types) => passages.some(({ events }) => events.some(({ type }) => types.includes(type)));
    this.#drawCounts();
    // A retraction takes its post out of the counts.
    if (
      !this.#tally.isKnown ||
      has(["role.changed"]) ||
      (has(["post.retracted"]) && this.#counts.story + this.#counts.talk)
    )
      this.#recount();
    if (has(RESCENES)) this.#listScenes();
  }

  /** The feed tells of a lost connection, and the next entry counts again. */
  #recount() {
    this.#tally.recount().then(
      () => this.#drawCounts(),
      () => {},
    );
  }

  #drawCounts() {
    this.#counts = { story: this.#tally.of("story"), talk: this.#tally.of("talk") };
    if (this.#readTo) this.#counts[this.#thread] = 0; // It is on its way to the screen.
    this.#drawTabs();
    this.dispatchEvent(new CustomEvent("unread", { detail: this.#counts.story + this.#counts.talk }));
  }

  #drawTabs() {
    for (const tab of this.#tabs) {
      fill(tab, TITLES[tab.value], badge(this.#counts[tab.value]));
      tab.ariaSelected = String(tab.value === this.#thread);
    }
  }
}
