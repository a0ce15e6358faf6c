/** Canonical JSON, digests and the drawing of faces, as docs/log-format.md gives them. */

import { hmac, sha256 } from "./sha256.js";

/** Its message says what is wrong with the entry in hand. */
export class Tampered extends Error {}

/** @param {unknown} holds @param {string} otherwise */
export function ensure(holds, otherwise) {
  if (!holds) throw new Tampered(otherwise);
}

const encoder = new TextEncoder();
const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));
const WORDS = 2 ** 32;

/** @param {any} value  Parsed JSON. @returns {string} */
export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const pair = (key) => `${JSON.stringify(key)}:${canonical(value[key])}`;
  return `{${Object.keys(value).sort().map(pair).join(",")}}`;
}

/** @param {Uint8Array} bytes */
const hashOf = (bytes) => sha256(bytes).reduce((text, byte) => text + HEX[byte], "");

/** @param {string} seed */
function seedBytes(seed) {
  ensure(/^[0-9a-f]{64}$/.test(seed), "One of its seeds is not 32 bytes of hexadecimal.");
  return new Uint8Array(32).map((_, at) => parseInt(seed.slice(2 * at, 2 * at + 2), 16));
}

/** From `covered` to `open`, and from `open` to its commitment. @param {string} seed */
export const hashSeed = (seed) => hashOf(seedBytes(seed));

/** @param {Json} event */
export const digestOf = (event) => hashOf(encoder.encode(canonical(event)));

/** The events in the form that every reader hashes. @param {Json[]} events @returns {Json[]} */
export const sealAll = (events) =>
  events.map((event) => ("audience" in event ? { type: "sealed", digest: digestOf(event) } : event));

/** @param {string} previous @param {Json} entry @param {Json[]} sealed  From `sealAll`. */
export function chainHash(previous, { hash, text, ...entry }, sealed) {
  return hashOf(encoder.encode(previous + canonical({ ...entry, events: sealed })));
}

/** @param {string} seed @param {string} id @returns {Generator<number>} */
export function* wordsFrom(seed, id) {
  const key = seedBytes(seed);
  for (let n = 0; ; n++) {
    const block = new DataView(hmac(key, encoder.encode(`${n}:${id}`)).buffer);
    for (let at = 0; at < block.byteLength; at += 4) yield block.getUint32(at);
  }
}

/** @typedef {{sides: number, word: number, face: number}} Draw */

/** @param {Iterator<number>} words @param {number} sides @returns {Draw} */
export function draw(words, sides) {
  for (;;) {
    const { value: word } = words.next();
    if (word < WORDS - (WORDS % sides)) return { sides, word, face: (word % sides) + 1 };
  }
}
