/** Choosing a game session, an adventure or a fight. */

import { h } from "../dom.js";

const KINDS = { session: "Game session", adventure: "Adventure", fight: "Fight" };

/** @typedef {{kind?: string, label: string, first: number, last: number | null}} Chapter */

function labelOf({ kind, id, title, at, outcome, undone }) {
  const name = kind === "fight" ? title || KINDS[kind] : `${KINDS[kind]} ${id}${title && `: ${title}`}`;
  const day = new Date(at).toLocaleDateString(undefined, { dateStyle: "medium" });
  return [name, day, outcome, undone && "undone"].filter(Boolean).join(" · ");
}

/** @returns {Promise<Chapter[]>} The whole campaign, then the rest with the latest first. */
export async function readChapters(api) {
  const found = new Map();
  let at;
  do {
    const page = await api.get("chapters", { at });
    for (const each of page.chapters) {
      const key = `${each.kind} ${each.first} ${each.id}`;
      if (!found.has(key)) found.set(key, { ...each, label: labelOf(each) });
    }
    at = page.earlier;
  } while (at);
  const latestFirst = [...found.values()].sort((a, b) => b.first - a.first);
  return [{ label: "The whole campaign", first: 1, last: null }, ...latestFirst];
}

/** @param {Chapter} chapter @param {number} seq */
export const holds = ({ first, last }, seq) => first <= seq && seq <= (last ?? seq);

/** The fight that an entry is in, or else its game session. @param {Chapter[]} chapters */
export function chapterAround(chapters, seq) {
  const around = (kind) => chapters.find((each) => each.kind === kind && holds(each, seq));
  return around("fight") ?? around("session") ?? chapters[0];
}

/** Its value is a place in `chapters`. @param {Chapter[]} chapters */
export function chapterSelect(chapters) {
  const options = (kind) =>
    chapters.flatMap((each, place) => (each.kind === kind ? h("option", { value: place }, each.label) : []));
  const groups = Object.entries(KINDS)
    .filter(([kind]) => chapters.some((each) => each.kind === kind))
    .map(([kind, name]) => h("optgroup", { label: `${name}s` }, options(kind)));
  return h("select", {}, options(undefined), groups);
}
