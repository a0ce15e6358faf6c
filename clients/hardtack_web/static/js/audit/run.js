/** A log, audited as it arrives. */

import { Tampered } from "./hashing.js";
import { Verifier } from "./verifier.js";

/** @typedef {import("../heads.js").Head} Head */

const BUSY_MS = 40;

/** Split on LF only. @param {ReadableStream<BufferSource>} bytes */
async function* linesOf(bytes) {
  const reader = bytes.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      yield* lines;
    }
    yield unfinished;
  } finally {
    await reader.cancel();
  }
}

/** It stops at the first bad entry. */
export class Audit {
  verifier = new Verifier();
  /** @type {string | null} */
  problem = null;
  /** The kept head that the log does not hold, if that is the problem. @type {Head | undefined} */
  lost;
  #kept;
  #onSound;

  /**
   * @param {Head[]} [kept]  Heads that the log must hold.
   * @param {(seq: number, working: import("./verifier.js").Working) => void} [onSound]
   */
  constructor(kept = [], onSound = () => {}) {
    this.#kept = kept;
    this.#onSound = onSound;
  }

  /** A whole export. A broken download is thrown, since it is no verdict. @param {ReadableStream<BufferSource>} bytes */
  async read(bytes) {
    let rested = performance.now();
    for await (const line of linesOf(bytes)) {
      if (line.trim()) this.add(line);
      if (this.problem) return;
      // The page has to draw and take taps meanwhile. A hidden one need not, and its timers are slow.
      if (performance.now() - rested > BUSY_MS && !document.hidden) {
        await new Promise((done) => setTimeout(done));
        rested = performance.now();
      }
    }
    const { seq } = this.verifier.head;
    if (!seq) return this.fail(1, "It is missing: the log is empty.");
    this.lost = this.#kept.toSorted((a, b) => b.seq - a.seq).find((head) => head.seq > seq);
    if (this.lost) this.fail(seq + 1, `It is missing: the log ends at ${seq}, but this browser saw ${this.lost.seq}.`);
  }

  /** The next entry. @param {string | Json} entry  As it was sent, or parsed. */
  add(entry) {
    if (this.problem) return;
    const seq = this.verifier.head.seq + 1;
    let working;
    try {
      working = this.verifier.add(typeof entry === "string" ? JSON.parse(entry) : entry);
    } catch (fault) {
      return this.fail(seq, fault instanceof Tampered ? fault.message : "It is not a well-formed entry.");
    }
    this.lost = this.#kept.find((head) => head.seq === seq && head.hash !== this.verifier.head.hash);
    if (this.lost) this.fail(seq, "It is not the entry that this browser saw: it, or one before it, was rewritten.");
    else this.#onSound(seq, working);
  }

  /** @param {number} seq @param {string} why */
  fail(seq, why) {
    this.problem ??= `Entry ${seq}: ${why}`;
  }
}
