/** The server's HTTP interface. Addresses are relative, so it works under any public URL. */

import { pledgeTo, witnessed } from "./fairness.js";
import { spendTap } from "./taps.js";

const TOO_FAST = 429;
const PASSING = [TOO_FAST, 502, 503, 504];
/** The server did nothing with a request that came too fast, so any may be sent again. */
const TRIES_WHEN_TOO_FAST = 5;

export class Problem extends Error {
  /** @param {string} code @param {string} detail  A sentence to show. @param {string[]} [fields]  Those at fault. */
  constructor(code, detail, fields = []) {
    super(detail);
    this.fields = fields;
    this.code = code;
  }
}

/** @param {number} attempt @param {number} [seconds]  The least that the server asked for. */
export function pause(attempt, seconds = 0) {
  const backOff = Math.min(200 * 2 ** attempt, 5000) * (0.5 + Math.random() / 2);
  return new Promise((done) => setTimeout(done, seconds * 1000 + backOff));
}

/** 128 random bits. `randomUUID` would need HTTPS. */
export function freshId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} token
 * @param {string} method
 * @param {string} path  After `v1/`.
 * @param {{query?: Json, body?: Json | Blob, tries?: number, signal?: AbortSignal}} [options]
 * @returns {Promise<Response>} It throws a `Problem` for any answer but success.
 */
export async function request(token, method, path, { query = {}, body, tries = 1, signal } = {}) {
  const url = new URL(`v1/${path}`, location.href);
  url.search = new URLSearchParams(Object.entries(query).filter(([, value]) => value != null)).toString();
  const sent = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  for (let attempt = 1; ; attempt++) {
    const response = await fetch(url, {
      method,
      body: sent,
      signal,
      headers: { Authorization: `Bearer ${token}` },
    }).catch(() => null);
    signal?.throwIfAborted();
    if (response?.ok) return response;
    const allowed = response?.status === TOO_FAST ? Math.max(tries, TRIES_WHEN_TOO_FAST) : tries;
    if (attempt >= allowed || (response && !PASSING.includes(response.status))) {
      const problem = await response?.json().catch(() => null);
      throw new Problem(
        problem?.code ?? "unreachable",
        problem?.detail ?? "The server cannot be reached just now.",
        problem?.fields,
      );
    }
    await pause(attempt, Number(response?.headers.get("Retry-After")) || 0);
  }
}

/** The latest command sent with each token. The next waits for it, so that none passes one that is being sent again. */
const latest = new Map();

function inOrder(token, send) {
  const sent = (latest.get(token) ?? Promise.resolve()).then(send, send);
  latest.set(token, sent);
  return sent;
}

const outbox = new EventTarget();

/** One member's access to one campaign. */
export class Api {
  /** It fires `done`, with `{command, entry}`, for each of this seat's commands. */
  outbox = outbox;

  /** @param {Pick<Seat, "campaign" | "token"> & Partial<Seat>} seat @param {AbortSignal} [signal]  Ends its reads. */
  constructor(seat, signal) {
    this.seat = /** @type {Seat} */ (seat);
    this.signal = signal;
  }

  /** For files, and for what is not a plain read or command. @returns {Promise<Response>} */
  fetch(method, path, options) {
    return request(this.seat.token, method, `campaigns/${encodeURIComponent(this.seat.campaign)}/${path}`, options);
  }

  /** @param {string} path @param {Json} [query] */
  async get(path, query) {
    return (await this.fetch("GET", path, { query, tries: 4, signal: this.signal })).json();
  }

  /** As `get`, but it goes on when the screen is left, and until the server answers. */
  async read(path, query) {
    return (await this.fetch("GET", path, { query, tries: Infinity })).json();
  }

  /** @param {string} name @param {number} [at] */
  view(name, at) {
    return this.get(`views/${name}`, { at });
  }

  /**
   * Sent until the server answers, always under one id, so it happens once.
   * @param {Json} command
   * @param {{label?: string, key?: string, pledge?: import("./fairness.js").Pledge}} [options]
   */
  async send(command, { pledge = command.id ? undefined : pledgeTo(this.seat) } = {}) {
    spendTap();
    const body = { id: freshId(), ...command };
    const post = async () => (await this.fetch("POST", "commands", { body, tries: Infinity })).json();
    const entry = await witnessed(this, body, pledge, () => inOrder(this.seat.token, post));
    this.outbox.dispatchEvent(new CustomEvent("done", { detail: { command: body, entry } }));
    return entry;
  }
}
