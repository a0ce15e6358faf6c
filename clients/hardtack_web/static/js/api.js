/** One member's access to one campaign. */

import { outboxOf } from "./outbox/outbox.js";
import { ask, once, requestAt } from "./requests.js";

export { freshId, once, Problem, pause, request } from "./requests.js";

export class Api {
  /**
   * @param {Pick<Seat, "campaign" | "token"> & Partial<Seat>} seat
   * @param {AbortSignal} [signal]  Ends its reads.
   * @param {string} [watched]  The member through whose eyes a referee makes every read.
   */
  constructor(seat, signal, watched) {
    this.seat = /** @type {Seat} */ (seat);
    this.signal = signal;
    this.watched = watched;
  }

  /** @param {Json} [query] */
  #asWatched(query) {
    return this.watched ? { ...query, as: this.watched } : query;
  }

  get outbox() {
    return outboxOf(this.seat);
  }

  /**
   * For files, and for what is not a plain read or command.
   * @param {string} method @param {string} path @param {import("./requests.js").Options} [options]
   */
  fetch(method, path, options) {
    return requestAt(this.seat, method, path, { ...options, query: this.#asWatched(options?.query) });
  }

  /** @param {string} path @param {Json} [query] */
  get(path, query) {
    return ask(this.seat, "GET", path, { query: this.#asWatched(query), tries: 4, signal: this.signal });
  }

  /** As `get`, but it goes on until the server answers. @param {string} path @param {Json} [query] */
  read(path, query) {
    return ask(this.seat, "GET", path, { query: this.#asWatched(query), tries: Infinity, signal: this.signal });
  }

  /** @param {string} name @param {number} [at] */
  view(name, at) {
    return this.get(`views/${name}`, { at });
  }

  /** An invitation or a webhook, which is made once however often it has to be asked for. @param {string} path @param {Json} body */
  make(path, body) {
    return once([this.seat.token, path, body], (id) =>
      ask(this.seat, "POST", path, { body: { ...body, id }, tries: 3 }),
    );
  }

  /**
   * It waits in the outbox until the server answers, and happens once.
   * @param {Json} command @param {import("./outbox/outbox.js").Options} [options]
   * @returns {Promise<Json>} Its entry.
   */
  send(command, options) {
    return this.outbox.send(command, options);
  }
}
