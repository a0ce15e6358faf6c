/** Choosing a game session, an adventure or a fight. */

import { fill, h } from "../dom.js";

const KINDS = { session: "Game session", adventure: "Adventure", fight: "Fight" };

/** @typedef {{key: string, kind?: string, label: string, first: number, last: number | null, undone?: boolean}} Chapter */

/** @type {Chapter} */
const WHOLE = { key: "whole", label: "The whole campaign", first: 1, last: null };

/** Fights have no numbers, and many share a name and a day. @param {Json} chapter */
function labelOf({ kind, id, title, first, at, outcome, undone }) {
  const name =
    kind === "fight" ? `${title || KINDS[kind]}, entry ${first}` : `${KINDS[kind]} ${id}${title && `: ${title}`}`;
  const day = new Date(at).toLocaleDateString(undefined, { dateStyle: "medium" });
  return [name, day, outcome, undone && "undone"].filter(Boolean).join(" · ");
}

/** @param {Chapter} chapter @param {number} seq */
const holds = ({ first, last }, seq) => first <= seq && seq <= (last ?? seq);

export class Chapters {
  /** Its value is a chapter's `key`. */
  select = h("select");
  /** The whole campaign, then the rest with the latest first. */
  #all = [WHOLE];

  /** @param {import("../api.js").Api} api */
  async read(api) {
    /** @type {Map<string, Chapter>} */
    const found = new Map();
    let at;
    do {
      const page = await api.read("chapters", { at });
      for (const each of page.chapters) {
        const key = `${each.kind} ${each.first} ${each.id}`;
        if (!found.has(key)) found.set(key, { ...each, key, label: labelOf(each) });
      }
      at = page.earlier;
    } while (at);
    const all = [WHOLE, ...[...found.values()].sort((a, b) => b.first - a.first)];
    // Filling the list would shut it under a finger.
    if (this.select.length && JSON.stringify(all) === JSON.stringify(this.#all)) return;
    this.#all = all;
    const options = (kind) =>
      all.filter((each) => each.kind === kind).map(({ key, label }) => h("option", { value: key }, label));
    const groups = Object.entries(KINDS)
      .filter(([kind]) => all.some((each) => each.kind === kind))
      .map(([kind, name]) => h("optgroup", { label: `${name}s` }, options(kind)));
    fill(this.select, options(undefined), groups);
  }

  /** The latest game session, where a replay opens. */
  get usual() {
    return this.#all.find(({ kind, undone }) => kind === "session" && !undone) ?? WHOLE;
  }

  get chosen() {
    return this.#all.find(({ key }) => key === this.select.value) ?? WHOLE;
  }

  /** The chapter with this key if the entry is in it, or else its fight or game session. @param {number} seq @param {string} [key] */
  around(seq, key) {
    const holding = this.#all.filter((each) => holds(each, seq));
    const of = (kind) => holding.find((each) => each.kind === kind);
    return holding.find((each) => each.key === key) ?? of("fight") ?? of("session") ?? WHOLE;
  }
}
