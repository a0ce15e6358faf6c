/** What members have asked for and have not seen settled. All tabs share it, by way of the browser's storage. */

import { recall, remember } from "../kept.js";

/**
 * @typedef {object} Intent
 * @property {string} id  Its command's.
 * @property {string} seat  Its seat's key.
 * @property {Json} command  Without the id.
 * @property {string} label
 * @property {string} key  Two with one key are the same intent.
 * @property {number} madeAt  It also gives their order.
 * @property {"waiting" | "sent" | "cancelling" | "failed"} state  Only one that was `sent` may have arrived.
 * @property {number} [seen]  The last entry that its sender knew of.
 * @property {import("../fairness.js").Pledge} [pledge]  What stood when its id was made.
 * @property {Record<string, number>} [ahead]  The entries of those that it waited behind, by id.
 * @property {string} [picture]  The name of a file in pictures.js.
 * @property {string} [image]  That picture's hash, once it is uploaded.
 * @property {import("./origin.js").KeptDraft} [draft]  What its form has kept, to be forgotten once this is done.
 * @property {{code: string, message: string, mayHaveArrived?: boolean}} [problem]  Why it failed.
 */

const PREFIX = "outbox:";
const STORED = `hardtack:${PREFIX}`;

/** Those for which the storage had no room. They last as long as the tab. @type {Map<string, Intent>} */
const unstored = new Map();

/** It fires `change`, whichever tab made it. */
export const changes = new EventTarget();
const changed = () => changes.dispatchEvent(new Event("change"));
addEventListener("storage", ({ key }) => (key === null || key.startsWith(STORED)) && changed());

/** @param {string} id @returns {Intent | undefined} */
export const intentOf = (id) => unstored.get(id) ?? recall(PREFIX + id) ?? undefined;

/** The oldest comes first. */
export function intents() {
  const stored = Object.keys(localStorage).filter((key) => key.startsWith(STORED));
  const ids = new Set([...stored.map((key) => key.slice(STORED.length)), ...unstored.keys()]);
  return [...ids].flatMap((id) => intentOf(id) ?? []).sort((a, b) => a.madeAt - b.madeAt || a.id.localeCompare(b.id));
}

/** Each has a key of its own, so that two tabs never write over each other's. @param {Intent} intent */
export function keep(intent) {
  try {
    remember(PREFIX + intent.id, intent);
    unstored.delete(intent.id);
  } catch {
    unstored.set(intent.id, intent);
  }
  changed();
}

/** One that has gone meanwhile stays gone. @param {string} id @param {Partial<Intent>} fields */
export function amend(id, fields) {
  const intent = intentOf(id);
  if (intent) keep({ ...intent, ...fields });
}

/** @param {string} id */
export function drop(id) {
  unstored.delete(id);
  remember(PREFIX + id, null);
  changed();
}

/** Whether it would outlast the tab. @param {Intent} intent */
export const isStored = ({ id }) => !unstored.has(id);
