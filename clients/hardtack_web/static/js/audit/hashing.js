/** Canonical JSON, digests and the drawing of faces, as docs/log-format.md gives them. */

/** Its message says what is wrong with the entry in hand. */
export class Tampered extends Error {}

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

async function sha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return digest.reduce((text, byte) => text + HEX[byte], "");
}

function seedBytes(seed) {
  ensure(/^[0-9a-f]{64}$/.test(seed), "One of its seeds is not 32 bytes of hexadecimal.");
  return Uint8Array.from(seed.match(/../g), (pair) => parseInt(pair, 16));
}

/** From `covered` to `open`, and from `open` to its commitment. @param {string} seed */
export const hashSeed = (seed) => sha256(seedBytes(seed));

/** @param {Json} event */
export const digestOf = (event) => sha256(encoder.encode(canonical(event)));

/** The events in the form that every reader hashes. @param {Json[]} events */
export function sealAll(events) {
  const seal = async (event) => ({ type: "sealed", digest: await digestOf(event) });
  return Promise.all(events.map((event) => ("audience" in event ? seal(event) : event)));
}

/** @param {string} previous @param {Json} entry @param {Json[]} sealed  From `sealAll`. */
export function chainHash(previous, { hash, text, ...entry }, sealed) {
  return sha256(encoder.encode(previous + canonical({ ...entry, events: sealed })));
}

/** @param {string} seed @param {string} id @returns {AsyncGenerator<number>} */
export async function* wordsFrom(seed, id) {
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", seedBytes(seed), hmac, false, ["sign"]);
  for (let n = 0; ; n++) {
    const block = new DataView(await crypto.subtle.sign(hmac, key, encoder.encode(`${n}:${id}`)));
    for (let at = 0; at < block.byteLength; at += 4) yield block.getUint32(at);
  }
}

/** @param {AsyncIterator<number>} words @param {number} sides */
export async function draw(words, sides) {
  for (;;) {
    const { value: word } = await words.next();
    if (word < WORDS - (WORDS % sides)) return { word, face: (word % sides) + 1 };
  }
}
