/** The log's frames as one member sees them, fetched a page at a time. */

const PAGE = 50;
const PAGES_KEPT = 24;

export class Reel {
  #pages = new Map();

  /** @param {import("../api.js").Api} api @param {string | null} watched  A member's id. */
  constructor(api, watched) {
    this.api = api;
    this.watched = watched;
  }

  /** Any read, through the watched member's eyes. */
  get(path, query) {
    return this.api.get(path, { ...query, as: this.watched });
  }

  /** The frames from `first` to `last`, each with its `passage` and with whole views. */
  async frames(first, last) {
    const found = [];
    for (let after = first - 1 - ((first - 1) % PAGE); after < last; after += PAGE) {
      found.push(...(await this.#page(after)));
    }
    return found.filter(({ seq }) => first <= seq && seq <= last);
  }

  /** The page that held the old head is short, and edits and rewinds reach back. */
  forget() {
    this.#pages.clear();
  }

  #page(after) {
    const page = this.#pages.get(after) ?? this.#fetch(after);
    this.#pages.delete(after);
    this.#pages.set(after, page);
    if (this.#pages.size > PAGES_KEPT) this.#pages.delete(this.#pages.keys().next().value);
    page.catch(() => this.#pages.delete(after));
    return page;
  }

  async #fetch(after) {
    const { frames } = await this.get("replay", { after, limit: PAGE });
    const passages = [];
    // A page of long posts comes in parts.
    while (passages.length < frames.length) {
      const query = { after: after + passages.length, limit: frames.length - passages.length };
      passages.push(...(await this.get("story", query)).passages);
    }
    frames.forEach((frame, place) => {
      for (const name of ["party", "combat", "health"]) frame[name] ??= frames[place - 1][name];
      frame.passage = passages[place];
    });
    return frames;
  }
}
