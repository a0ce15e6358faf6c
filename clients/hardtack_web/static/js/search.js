/** Searching the story, at the table or in a replay. */

import { hasEvent, keepCurrent } from "./current.js";
import { fill, h } from "./dom.js";
import { redraw } from "./redraw.js";
import { notePlace, placeOf } from "./table/place.js";
import { moment } from "./times.js";

const drawPart = ({ text, match }) => (match ? h("mark", {}, text) : text);
const drawExcerpt = ({ parts, quoted, undone }) =>
  h(`${undone ? "s" : "span"}.${quoted ? "written" : ""}`, { dir: "auto" }, parts.map(drawPart));

/** @param {(query: object) => Promise<Json>} ask @param {(seq: number, page: string | null) => void} goTo */
export function searchBox(ask, goTo) {
  const words = h("input", {
    type: "search",
    required: true,
    maxlength: 1000,
    dir: "auto",
    placeholder: 'Words, or "a phrase"',
    "aria-label": "Words to find",
  });
  const [hits, ending] = [h("ul.hits"), h("p.faint", { role: "status" })];
  /** @typedef {{text: string, hits: Json[], before?: number}} Found  `before` is where to go on from. */
  /** @type {Found | undefined} */
  let shown;
  let asked = 0;
  /** @param {Json} hit */
  const drawHit = ({ seq, at, excerpts, page }) =>
    h(
      "li",
      {},
      h(
        "button",
        { "data-key": seq, onclick: () => goTo(seq, page) },
        h("span.faint", {}, `Entry ${seq} · `, moment(at)),
        excerpts.map(drawExcerpt),
      ),
    );

  /** Read on until there are more hits than `least`, or no more. @param {Found} found @returns {Promise<Found>} */
  async function further({ text, hits, before }, least) {
    const more = await ask({ text, before });
    const found = { text, hits: [...hits, ...more.hits], before: more.before };
    return found.before && found.hits.length <= least ? further(found, least) : found;
  }

  /** @param {Found} from @param {number} least */
  async function show(from, least) {
    const mine = ++asked;
    const found = await further(from, least).catch((problem) => {
      if (mine === asked) throw problem;
    });
    if (!found || mine !== asked) return;
    shown = found;
    redraw(hits, found.hits.map(drawHit));
    const more = found.before && h("button", { onclick: () => goBack(found) }, "Search further back");
    fill(ending, `${found.hits.length || "Nothing"} found. `, more);
  }

  /** @param {Found} from */
  function search(from) {
    shown = from;
    fill(ending, "Searching…");
    return show(from, from.hits.length).catch((problem) => fill(ending, problem.message));
  }

  /** @param {Found} from */
  async function goBack(from) {
    await search(from);
    hits.children[from.hits.length]?.querySelector("button")?.focus();
  }

  function clear() {
    asked++;
    shown = undefined;
    fill(hits);
    fill(ending);
  }

  /** @param {string} text */
  function find(text) {
    words.value = text;
    clear();
    search({ text, hits: [] });
  }

  function submit(event) {
    event.preventDefault();
    if (words.value.trim()) find(words.value.trim().replace(/\s+/g, " "));
  }

  /** Ask again, as far back as before. */
  async function refresh() {
    if (shown) await show({ text: shown.text, hits: [] }, Math.max(0, shown.hits.length - 1));
  }

  const form = h("form.row", { role: "search", onsubmit: submit }, words, h("button", {}, "Search"));
  const element = h("section.stack.search", {}, h("h2", {}, "Search the campaign"), form, hits, ending);
  return { element, clear, find, refresh };
}

/** Whether earlier entries or pages may be found otherwise now. @param {Json} passage  A pushed one. */
const changesHits = (passage) => passage.revises.length > 0 || hasEvent(passage, "page.");

/** The table's. @param {Context} context @param {(seq: number, page: string | null) => void} goTo */
export function searchPanel(context, goTo) {
  const ask = (query) => {
    notePlace("search", query.text);
    return context.api.get("search", query);
  };
  const { element, find, refresh } = searchBox(ask, goTo);
  keepCurrent(context, changesHits, refresh);
  if (placeOf("search")) find(placeOf("search"));
  return element;
}
