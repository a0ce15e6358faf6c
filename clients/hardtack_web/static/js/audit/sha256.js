/**
 * SHA-256 (FIPS 180-4) and its HMAC (RFC 2104). The browser's own are missing over plain HTTP,
 * and cost a promise for each hash.
 */

const BLOCK = 64;

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

/** The first 32 bits after the point. @param {number} root */
const fraction = (root) => Math.floor((root % 1) * 2 ** 32);
const START = Int32Array.from(PRIMES.slice(0, 8), (prime) => fraction(Math.sqrt(prime)));
const ROUNDS = Int32Array.from(PRIMES, (prime) => fraction(Math.cbrt(prime)));

// Making these afresh would cost more than hashing a short message.
const state = new Int32Array(8);
const schedule = new Int32Array(64);
const tail = new Uint8Array(2 * BLOCK);
const tailView = new DataView(tail.buffer);

/** @param {number} word @param {number} by */
const rotated = (word, by) => (word >>> by) | (word << (32 - by));

/** Mix one block into the state. @param {Uint8Array} bytes @param {number} at */
function compress(bytes, at) {
  for (let t = 0; t < 16; t++, at += 4) {
    schedule[t] = (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];
  }
  for (let t = 16; t < 64; t++) {
    const far = schedule[t - 15];
    const near = schedule[t - 2];
    const sigma0 = rotated(far, 7) ^ rotated(far, 18) ^ (far >>> 3);
    const sigma1 = rotated(near, 17) ^ rotated(near, 19) ^ (near >>> 10);
    schedule[t] = sigma1 + schedule[t - 7] + sigma0 + schedule[t - 16];
  }
  let { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f, 6: g, 7: h } = state;
  for (let t = 0; t < 64; t++) {
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const first = (h + (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25)) + choice + ROUNDS[t] + schedule[t]) | 0;
    const second = ((rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22)) + majority) | 0;
    h = g;
    g = f;
    f = e;
    e = (d + first) | 0;
    d = c;
    c = b;
    b = a;
    a = (first + second) | 0;
  }
  state[0] += a;
  state[1] += b;
  state[2] += c;
  state[3] += d;
  state[4] += e;
  state[5] += f;
  state[6] += g;
  state[7] += h;
}

/** @param {Uint8Array} message @returns {Uint8Array} 32 bytes. */
export function sha256(message) {
  const left = message.length % BLOCK;
  const whole = message.length - left;
  state.set(START);
  for (let at = 0; at < whole; at += BLOCK) compress(message, at);

  // The padding is a 1 bit, zeros, and the length in bits as 8 bytes.
  const end = left + 9 > BLOCK ? 2 * BLOCK : BLOCK;
  tail.fill(0);
  for (let at = 0; at < left; at++) tail[at] = message[whole + at];
  tail[left] = 0x80;
  tailView.setUint32(end - 8, message.length / 2 ** 29);
  tailView.setUint32(end - 4, message.length * 8);
  for (let at = 0; at < end; at += BLOCK) compress(tail, at);

  const digest = new Uint8Array(32);
  for (let at = 0; at < 32; at++) digest[at] = state[at >> 2] >>> (24 - 8 * (at % 4));
  return digest;
}

/** @param {Uint8Array} key @param {Uint8Array} message @returns {Uint8Array} 32 bytes. */
export function hmac(key, message) {
  const short = key.length > BLOCK ? sha256(key) : key;
  /** @param {number} pad @param {Uint8Array} rest */
  const keyed = (pad, rest) => {
    const bytes = new Uint8Array(BLOCK + rest.length).fill(pad, 0, BLOCK);
    for (let at = 0; at < short.length; at++) bytes[at] ^= short[at];
    bytes.set(rest, BLOCK);
    return sha256(bytes);
  };
  return keyed(0x5c, keyed(0x36, message));
}
