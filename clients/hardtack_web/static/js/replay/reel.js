/** The log's frames as one reader sees them, fetched a page at a time. Each has its `passage`, and whole views. */

import { Problem } from "../api.js";

const PAGE = 50;
const PAGES_KEPT = 24;

/** The entry before each page that holds some of these. @param {number} first @param {number} last */
function* pagesOver(first, last) {
  for (let after = first - 1 - ((first - 1) % PAGE); after < last; after += PAGE) yield after;
}

export class Reel {
  #api;
  /** The least lately used comes first. @type {Map<number, {frames: Json[], coming?: Promise<void>}>} */
  #pages = new Map();

  /** @param {import("../api.js").Api} api */
  constructor(api) {
    this.#api = api;
  }

  /** These frames, if they are all here. @param {number} first @param {number} last */
  held(first, last) {
    const frames = [...pagesOver(first, last)].flatMap((after) => this.#pages.get(after)?.frames ?? []);
    const found = frames.filter(({ seq }) => first <= seq && seq <= last);
    return found.length > last - first ? found : undefined;
  }

  /** @param {number} first @param {number} last @returns {Promise<Json[]>} */
  async frames(first, last) {
    for (const after of pagesOver(first, last)) {
      const page = this.#page(after);
      while (after + page.frames.length < Math.min(last, after + PAGE)) {
        page.coming ??= this.#extend(page.frames, after).finally(() => {
          page.coming = undefined;
        });
        await page.coming;
      }
    }
    return this.held(first, last) ?? this.frames(first, last);
  }

  /** For when earlier entries read otherwise. What is on its way is not kept either. */
  forget() {
    this.#pages.clear();
  }

  /** @param {number} after */
  #page(after) {
    const page = this.#pages.get(after) ?? { frames: [] };
    this.#pages.delete(after);
    this.#pages.set(after, page);
    if (this.#pages.size > PAGES_KEPT) this.#pages.delete([...this.#pages.keys()][0]);
    return page;
  }

  /** The page that held the head is short, and is filled as the log grows. @param {Json[]} page @param {number} start */
  async #extend(page, start) {
    const after = start + page.length;
    const { frames } = await this.#api.read("replay", { after, limit: PAGE - page.length });
    const passages = [];
    // A page of long posts comes in parts.
    do {
      const query = { after: after + passages.length, limit: frames.length - passages.length };
      const part = (await this.#api.read("story", query)).passages;
      if (!part.length) throw new Problem("history_changed", "The server no longer has this entry.");
      passages.push(...part);
    } while (passages.length < frames.length);
    for (const [place, frame] of frames.entries()) {
      const before = frames[place - 1];
      frame.party ??= before.party;
      frame.combat ??= before.combat;
      frame.health ??= before.health.filter(({ left, status }) => !left && status === "alive");
      frame.passage = passages[place];
    }
    page.push(...frames);
  }
}
