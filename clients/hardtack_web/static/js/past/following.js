/** Keeping a screen about the past level with a log that goes on. */

import { hasEvent } from "../current.js";

/**
 * Whether a pushed entry changes who may read earlier ones. A referee is not told which, since only others read them otherwise.
 * @param {Json} passage
 */
export const movesSeals = (passage) => hasEvent(passage, "post.retracted", "secrets.opened");

/** Whether pushed entries make any of these read otherwise. @param {Json[]} passages */
export const revises = (passages, first = 1, last = Infinity) =>
  passages.some((passage) => passage.revises.some(([from, to]) => from <= last && first <= to));

/**
 * A job that runs at once when asked for, and then rests. Any number of askings meanwhile make one more run,
 * so a busy table does not cost a read for each entry.
 * @param {() => Promise<unknown>} job @param {AbortSignal} signal
 */
export function paced(job, signal, restMs = 1000) {
  let [isDue, isBusy] = [false, false];
  return async () => {
    isDue = true;
    if (isBusy) return;
    isBusy = true;
    try {
      while (isDue && !signal.aborted) {
        isDue = false;
        await job();
        await new Promise((done) => setTimeout(done, restMs));
      }
    } finally {
      isBusy = false;
    }
  };
}
