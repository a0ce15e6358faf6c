/** The browser's check of the log: all of it at first, and then each entry that is added. */

import { Problem } from "../api.js";
import { fill, h } from "../dom.js";
import { keepHead, keptHeads } from "../heads.js";
import { paced } from "../past/following.js";
import { keepRewrite, noteRewrite, rewriteOf } from "../rewrites.js";
import { Audit } from "./run.js";
import { drawVerdict } from "./verdict.js";

/** @typedef {import("../heads.js").Head} Head */

export class Checker {
  element = h("section.card.stack.verdict", { "aria-label": "Verdict" });
  #context;
  #onSound;
  #onVerdict;
  #progress = h("progress", { "aria-label": "Entries checked" });
  /** The check so far, or none if the next must start from entry 1. @type {Audit | undefined} */
  #audit;
  /** The heads that it had to find. @type {Head[]} */
  #sought = [];
  /** Those that it has vouched for, which its own head replaces. @type {Head[]} */
  #vouched = [];

  /**
   * @param {Context} context
   * @param {(seq: number, working: import("./verifier.js").Working) => void} onSound
   * @param {(audit: Audit) => void} onVerdict
   */
  constructor(context, onSound, onVerdict) {
    this.#context = context;
    this.#onSound = onSound;
    this.#onVerdict = onVerdict;
    /** Check what has been added. */
    this.goOn = paced(() => this.#check(), context.signal);
  }

  /** Check the whole log. */
  start() {
    this.#audit = undefined;
    this.#progress.removeAttribute("value");
    Object.assign(this.element, { ariaLive: "polite", ariaBusy: "true" });
    fill(this.element, h("h2", {}, "Checking every entry…"), this.#progress);
    this.goOn();
  }

  /** Try again, if the last check could not finish. */
  resume() {
    if (!this.#audit) this.goOn();
  }

  async #check() {
    const { seat, signal } = this.#context;
    const isFresh = !this.#audit;
    const audit = this.#audit ?? this.#begin();
    try {
      await (isFresh ? this.#readAll(audit) : this.#readOn(audit));
    } catch (problem) {
      signal.throwIfAborted();
      this.#audit = undefined;
      const why = problem instanceof Problem ? problem.message : "The connection was lost.";
      return this.#tell(
        h("h2", {}, "The check did not finish"),
        h("p", {}, `The log could not be read to its end. ${why}`),
      );
    }
    if (audit !== this.#audit || signal.aborted) return;
    if (audit.lost) noteRewrite(seat, audit.lost);
    if (!audit.problem) this.#vouch(audit.verifier.head);
    // A screen reader is told the verdict, and not each new count.
    this.element.ariaLive = isFresh || audit.problem ? "polite" : "off";
    this.#tell(drawVerdict(audit, this.#sought));
    this.#onVerdict(audit);
  }

  /** @param {...Child} verdict */
  #tell(...verdict) {
    fill(this.element, verdict).ariaBusy = "false";
  }

  #begin() {
    const { campaign } = this.#context.seat;
    const lost = rewriteOf(campaign)?.lost;
    this.#sought = [...keptHeads(campaign), ...(lost ? [lost] : [])];
    this.#vouched = this.#sought;
    this.#audit = new Audit(this.#sought, (seq, working) => {
      if (seq % 100 === 0) this.#progress.value = seq;
      this.#onSound(seq, working);
    });
    return this.#audit;
  }

  /** @param {Audit} audit */
  async #readAll(audit) {
    const { api, signal } = this.#context;
    const response = await api.fetch("GET", "export", { tries: 4, signal });
    this.#progress.max = Number(response.headers.get("Hardtack-Head"));
    await audit.read(/** @type {ReadableStream} */ (response.body));
    // What is left of a log that has lost its last entries is sound in itself.
    await api.get("entries", { limit: 0 }).catch(({ code, message }) => {
      if (code === "damaged") audit.fail(audit.verifier.head.seq + 1, `The export stops before it. ${message}`);
    });
  }

  /** @param {Audit} audit */
  async #readOn(audit) {
    const { api, live } = this.#context;
    while (!audit.problem && audit.verifier.head.seq < live.head.seq) {
      const after = audit.verifier.head.seq;
      const { entries } = await api.read("entries", { after, limit: 200 });
      if (!entries.length) audit.fail(after + 1, "The server announced it, and no longer has it.");
      for (const entry of entries) audit.add(entry);
    }
  }

  /** @param {Head} head */
  #vouch(head) {
    const { campaign } = this.#context.seat;
    const mine = { ...head, isAudited: /** @type {true} */ (true) };
    keepHead(campaign, mine, this.#vouched);
    this.#vouched = [mine];
    // The host may have put the history back.
    const lost = rewriteOf(campaign)?.lost;
    if (this.#sought.some(({ hash }) => hash === lost?.hash)) keepRewrite(campaign, null);
  }
}
