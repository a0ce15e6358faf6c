/** Searching the story, at the table or in a replay. */

import { fill, h } from "./dom.js";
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
  let latest;
  const drawHit = ({ seq, at, excerpts, page }) =>
    h(
      "li",
      {},
      h(
        "button",
        { onclick: () => goTo(seq, page) },
        h("span.faint", {}, `Entry ${seq} · `, moment(at)),
        excerpts.map(drawExcerpt),
      ),
    );

  async function search(text, before) {
    if (!before) fill(hits);
    fill(ending, "Searching…");
    const mine = (latest = ask({ text, before }));
    const found = await mine.catch((problem) => ({ problem }));
    if (mine !== latest) return;
    if (found.problem) return fill(ending, found.problem.message);
    if (found.before && !found.hits.length) return search(text, found.before);
    hits.append(...found.hits.map(drawHit));
    const further = found.before && h("button", { onclick: () => search(text, found.before) }, "Search further back");
    fill(ending, `${hits.children.length || "Nothing"} found. `, further);
  }

  function submit(event) {
    event.preventDefault();
    if (words.value.trim()) search(words.value.trim().replace(/\s+/g, " "));
  }

  const form = h("form.row", { role: "search", onsubmit: submit }, words, h("button", {}, "Search"));
  const clear = () => ((latest = null), fill(hits), fill(ending));
  return { clear, element: h("section.stack.search", {}, h("h2", {}, "Search the campaign"), form, hits, ending) };
}
