/** Which entry is on show. Its number, passage, sheets, charts and address change together, or not at all. */

import { Problem } from "../api.js";
import { h } from "../dom.js";
import { movesSeals, paced, revises } from "../past/following.js";
import { Plots } from "./plot.js";
import { Reel } from "./reel.js";
import { Stage } from "./stage.js";
import { transport } from "./transport.js";

/** @typedef {import("./chapters.js").Chapter} Chapter */

const LEAD_UP = 3;
const PLOTTED = 500;
/** A drag passes entries that nobody wants plotted. */
const PLOT_REST_MS = 300;

export class Player {
  #viewing;
  #chapters;
  #reel;
  /** What the reader has asked for. */
  #wanted = 1;
  #isLeap = false;
  /** @type {{frames: Json[], seq: number, chapter: Chapter} | undefined} */
  #shown;
  /** @type {Promise<void> | undefined} */
  #loading;
  #plot;

  /** @param {import("../past/watching.js").Viewing} viewing @param {import("./chapters.js").Chapters} chapters @param {number} head */
  constructor(viewing, chapters, head) {
    const { api, signal } = viewing;
    this.#viewing = viewing;
    this.#chapters = chapters;
    this.#reel = new Reel(api);
    this.#plot = paced(() => this.#drawPlots(), signal, PLOT_REST_MS);
    this.head = head;
    this.chapter = chapters.usual;
    this.controls = transport((seq) => this.goTo(Math.max(1, Math.min(this.head, seq))), signal);
    this.stage = new Stage(viewing, (seq) => this.leap(seq));
    this.plots = new Plots((seq) => this.leap(seq));
  }

  /** @param {Chapter} chapter */
  rangeOf({ first, last }) {
    return { first, last: last ?? Math.max(first, this.head) };
  }

  /** A move that Back undoes. @param {number} seq @param {string} [key]  Of the chapter to see it in. */
  leap(seq, key) {
    this.controls.stop();
    this.#isLeap = true;
    return this.goTo(seq, key);
  }

  /** It ends once this entry is on show, or one that was asked for later. */
  async goTo(seq = this.#wanted, key = this.chapter.key) {
    this.#wanted = seq;
    this.head = Math.max(this.head, seq);
    this.chapter = this.#chapters.around(seq, key);
    this.#chapters.select.value = this.chapter.key;
    this.controls.aim(this.rangeOf(this.chapter), seq);
    if (this.#draw()) return;
    // One fetch at a time, so that a drag does not ask for every page that it passes.
    this.#loading ??= this.#load();
    await this.#loading;
  }

  /** @param {Json[]} passages  New entries, as they are pushed. */
  follow(passages) {
    this.head = Math.max(this.head, passages[passages.length - 1].seq);
    if (revises(passages) || passages.some(movesSeals)) this.#reel.forget();
    // Words that were taken back must not wait for the server to go.
    if (this.#shown && revises(passages, this.#shown.frames[0].seq, this.#shown.seq)) {
      this.#shown = undefined;
      this.stage.clear();
      this.controls.show();
      this.plots.mark(0);
    }
    this.goTo();
  }

  /** The wanted entry, with those that lead up to it. @returns {[number, number]} */
  get #span() {
    return [Math.max(this.chapter.first, this.#wanted - LEAD_UP), this.#wanted];
  }

  /** @returns {boolean} Whether the wanted entry was here to be drawn. */
  #draw() {
    const [seq, chapter, old] = [this.#wanted, this.chapter, this.#shown];
    const frames = this.#reel.held(...this.#span);
    if (!frames) {
      if (old?.seq === seq) this.controls.say();
      else this.controls.say(`Waiting for entry ${seq}…`, old && ` This is still entry ${old.seq}.`);
      return false;
    }
    this.#shown = { frames, seq, chapter };
    if (old?.frames[0] !== frames[0] || old?.frames.at(-1) !== frames.at(-1)) this.stage.show(frames);
    this.controls.show(this.rangeOf(chapter), seq);
    this.controls.say();
    this.plots.mark(seq);
    this.#plot();
    this.#viewing.note(seq, this.#isLeap);
    this.#isLeap = false;
    if (history.state?.chapter !== chapter.key) history.replaceState({ chapter: chapter.key }, "");
    return true;
  }

  async #load() {
    try {
      do await this.#reel.frames(...this.#span);
      while (!this.#draw());
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      const again = h("button", { onclick: () => this.goTo() }, "Try again");
      this.controls.stop();
      this.controls.say(`Entry ${this.#wanted} cannot be shown. ${problem.message} `, again);
    } finally {
      this.#loading = undefined;
    }
  }

  async #drawPlots() {
    if (!this.#shown) return;
    const { seq, chapter } = this.#shown;
    const first = seq - ((seq - chapter.first) % PLOTTED);
    const last = Math.min(this.rangeOf(chapter).last, first + PLOTTED - 1);
    this.plots.show(await this.#reel.frames(first, last));
  }
}
