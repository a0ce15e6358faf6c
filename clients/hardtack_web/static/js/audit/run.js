/** An export, audited as it arrives. */

import { Tampered } from "./hashing.js";
import { Verifier } from "./verifier.js";

/** Split on LF only. @param {ReadableStream<Uint8Array>} bytes */
async function* linesOf(bytes) {
  const reader = bytes.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop();
      yield* lines;
    }
    yield unfinished;
  } finally {
    await reader.cancel();
  }
}

/**
 * It stops at the first bad entry. A broken download is thrown, since it is no verdict.
 * @param {ReadableStream<Uint8Array>} bytes
 * @param {import("../heads.js").Head[]} kept  Heads that the log must hold.
 * @param {(seq: number, working: import("./verifier.js").Working) => void} [onSound]
 */
export async function audit(bytes, kept = [], onSound = () => {}) {
  const verifier = new Verifier();
  const report = (seq, problem) => ({ ...verifier, problem: problem && `Entry ${seq}: ${problem}` });
  for await (const line of linesOf(bytes)) {
    if (!line.trim()) continue;
    const seq = verifier.head.seq + 1;
    let working;
    try {
      working = await verifier.add(JSON.parse(line));
    } catch (fault) {
      return report(seq, fault instanceof Tampered ? fault.message : "It is not a well-formed entry.");
    }
    if (kept.some((head) => head.seq === seq && head.hash !== verifier.head.hash)) {
      const problem = "It is not the entry that this browser saw: it, or one before it, was rewritten.";
      return { ...report(seq, problem), isNotAsSeen: true };
    }
    onSound(seq, working);
  }
  const { seq } = verifier.head;
  const furthest = Math.max(0, ...kept.map((head) => head.seq));
  if (!seq) return report(1, "It is missing: the log is empty.");
  if (furthest <= seq) return report(seq, null);
  const problem = `It is missing: the log ends at ${seq}, but this browser saw ${furthest}.`;
  return { ...report(seq + 1, problem), isNotAsSeen: true };
}
