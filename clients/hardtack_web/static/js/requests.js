/** HTTP requests, each with a time-out. Addresses are relative, so they work under any public URL. */

const TOO_FAST = 429;
const PASSING_STATUSES = [TOO_FAST, 502, 503, 504];
const PASSING_CODES = ["unreachable", "unavailable", "rate_limited"];
/** The server did nothing with a request that came too fast, so any may be sent again. */
const TRIES_WHEN_TOO_FAST = 5;

/** The silence that is borne at the first try. Each further try bears as much more. */
const PATIENCE_MS = 6000;
const MOST_PATIENCE_MS = 30_000;
/** These wait their turn for one of the server's workers. */
const SLOW = /\/(export|transcript|audit|luck|odds|search|previews|forks)$/;
const SLOW_PATIENCE_MS = 120_000;
/** A browser does not tell of an upload's progress, so it is given as long as a poor signal needs. */
const POOR_BYTES_PER_MS = 20;

export class Problem extends Error {
  /** The outbox has told the member of it already. */
  isTold = false;

  /** @param {string} code @param {string} detail  A sentence to show. @param {string[]} [fields]  Those at fault. */
  constructor(code, detail, fields = []) {
    super(detail);
    this.fields = fields;
    this.code = code;
  }
}

export const unreachable = () => new Problem("unreachable", "The server cannot be reached just now.");

/** Whether the same request may yet succeed. @param {{code: string}} problem */
export const isPassing = ({ code }) => PASSING_CODES.includes(code);

/** What ends each pause that is under way. @type {Set<() => void>} */
const sleepers = new Set();

/** The way to the server may have opened, so nothing need wait to try again. */
export function wake() {
  for (const rouse of sleepers) rouse();
}

addEventListener("online", wake);
document.addEventListener("visibilitychange", () => document.hidden || wake());

/** @param {number} attempt @param {number} [seconds]  The least that the server asked for. @returns {Promise<void>} */
export async function pause(attempt, seconds = 0) {
  if (seconds) await new Promise((done) => setTimeout(done, seconds * 1000));
  return new Promise((done) => {
    const rouse = () => {
      sleepers.delete(rouse);
      done();
    };
    sleepers.add(rouse);
    setTimeout(rouse, Math.min(200 * 2 ** attempt, 5000) * (0.5 + Math.random() / 2));
  });
}

/** For what the browser fetches by itself, with no time-out. @template T @param {Promise<T>} coming @returns {Promise<T>} */
export const inTime = (coming) =>
  new Promise((resolve, reject) => {
    coming.then(resolve, reject);
    setTimeout(() => reject(unreachable()), 2 * PATIENCE_MS);
  });

/** 128 random bits. `randomUUID` would need HTTPS. */
export function freshId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @type {Map<string, string>} */
const unansweredIds = new Map();

/**
 * For what is not a command, but takes an id. Asked for again after a failure, it has the same id.
 * @template T @param {unknown} what  All that is being asked for. @param {(id: string) => Promise<T>} ask
 */
export async function once(what, ask) {
  const key = JSON.stringify(what);
  const id = unansweredIds.get(key) ?? freshId();
  unansweredIds.set(key, id);
  const answer = await ask(id);
  unansweredIds.delete(key);
  return answer;
}

/**
 * As `fetch`, but it fails after a silence, whether before the answer or in the middle of it.
 * @param {URL} url @param {RequestInit} init @param {number} patience @param {AbortSignal} [signal]
 */
async function fetchPatiently(url, init, patience, signal) {
  const stopping = new AbortController();
  const stop = () => stopping.abort();
  /** @template T @param {Promise<T>} step */
  async function bounded(step) {
    const timer = setTimeout(stop, patience);
    signal?.addEventListener("abort", stop);
    if (signal?.aborted) stop();
    try {
      return await step;
    } catch {
      throw signal?.aborted ? signal.reason : unreachable();
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
    }
  }
  const response = await bounded(fetch(url, { ...init, signal: stopping.signal }));
  const reader = response.body?.getReader();
  if (!reader || response.status === 204) return response;
  const body = new ReadableStream({
    async pull(stream) {
      const { done, value } = await bounded(reader.read());
      if (done) stream.close();
      else stream.enqueue(value);
    },
    cancel: stop,
  });
  const watched = new Response(body, response);
  // An export may be too large to hold. Any other answer that is cut short can be asked for again.
  return response.ok && url.pathname.endsWith("/export") ? watched : new Response(await watched.blob(), response);
}

/** @param {string} path @param {unknown} body @param {number} attempt @param {number} tries */
function patienceFor(path, body, attempt, tries) {
  if (SLOW.test(path)) return SLOW_PATIENCE_MS;
  if (body instanceof Blob) return MOST_PATIENCE_MS + body.size / POOR_BYTES_PER_MS;
  return Math.min(PATIENCE_MS * (tries === 1 ? 2 : attempt), MOST_PATIENCE_MS);
}

/** @param {Response | null} response @param {string} method */
async function problemIn(response, method) {
  const said = await response?.json().catch(() => null);
  if (said?.code) return new Problem(said.code, said.detail, said.fields);
  if (response && response.status < 500 && response.status !== TOO_FAST)
    return new Problem("blocked", `Something between you and the server refused this, with error ${response.status}.`);
  if (method === "GET") return unreachable();
  return new Problem("unreachable", "The server did not answer, so this may or may not have been done. Try again.");
}

/** @typedef {{query?: Json, body?: Json | Blob, tries?: number, signal?: AbortSignal}} Options */

/**
 * @param {string} token
 * @param {string} method
 * @param {string} path  After `v1/`.
 * @param {Options} [options]
 * @returns {Promise<Response>} It throws a `Problem` for any answer but success.
 */
export async function request(token, method, path, { query = {}, body, tries = 1, signal } = {}) {
  const url = new URL(`v1/${path}`, location.href);
  url.search = new URLSearchParams(Object.entries(query).filter(([, value]) => value != null)).toString();
  const sent = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  const init = { method, body: sent, headers: { Authorization: `Bearer ${token}` } };
  for (let attempt = 1; ; attempt++) {
    const response = await fetchPatiently(url, init, patienceFor(path, body, attempt, tries), signal).catch(() => null);
    signal?.throwIfAborted();
    if (response?.ok) return response;
    const allowed = response?.status === TOO_FAST ? Math.max(tries, TRIES_WHEN_TOO_FAST) : tries;
    if (attempt >= allowed || (response && !PASSING_STATUSES.includes(response.status)))
      throw await problemIn(response, method);
    await pause(attempt, Number(response?.headers.get("Retry-After")) || 0);
  }
}

/**
 * A request about a seat's campaign.
 * @param {Pick<Seat, "campaign" | "token">} seat @param {string} method @param {string} path @param {Options} [options]
 */
export const requestAt = ({ campaign, token }, method, path, options) =>
  request(token, method, `campaigns/${encodeURIComponent(campaign)}/${path}`, options);

/** As `requestAt`, for an answer in JSON. @param {Parameters<typeof requestAt>} asked */
export const ask = async (...asked) => (await requestAt(...asked)).json();
