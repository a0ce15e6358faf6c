/** Searching the log, and taking a transcript away. */

import { download, fill, h } from "../dom.js";

const MAX_HIT_LENGTH = 240;
const FORMATS = { html: ["Web page", "html"], markdown: ["Markdown", "md"], bbcode: ["BBCode", "txt"] };

const submitting = (deed) => ({ onsubmit: (event) => (event.preventDefault(), deed()) });

/** @param {() => import("./reel.js").Reel} reel @param {(seq: number) => void} goTo */
export function searchBox(reel, goTo) {
  const words = h("input", { type: "search", required: true, maxlength: 1000, "aria-label": "Words to find" });
  const [hits, ending] = [h("ul.hits"), h("p.faint", { role: "status" })];
  let latest;
  const drawHit = ({ seq, text }) =>
    h("li", {}, h("button", { onclick: () => goTo(seq) }, h("b", {}, seq), h("span", {}, text.slice(0, MAX_HIT_LENGTH))));

  async function search(text, before) {
    if (!before) fill(hits);
    fill(ending, "Searching…");
    const mine = (latest = reel().get("search", { text, before }));
    const found = await mine.catch((problem) => ({ problem }));
    if (mine !== latest) return;
    if (found.problem) return fill(ending, found.problem.message);
    hits.append(...found.entries.map(drawHit));
    const further = found.before && h("button", { onclick: () => search(text, found.before) }, "Search further back");
    fill(ending, `${hits.children.length || "Nothing"} found. `, further);
  }

  const form = h("form.row", { role: "search", ...submitting(() => search(words.value)) }, words, h("button", {}, "Search"));
  const clear = () => ((latest = null), fill(hits), fill(ending));
  return { clear, element: h("section.stack", {}, h("h2", {}, "Search the campaign"), form, hits, ending) };
}

/** @param {() => import("./reel.js").Reel} reel @param {() => {first: number, last: number}} range */
export function transcriptBox(reel, range) {
  const options = Object.entries(FORMATS).map(([value, [label]]) => h("option", { value }, label));
  const format = h("select", { "aria-label": "Format" }, options);
  const mechanics = h("input", { type: "checkbox", checked: true });

  async function save() {
    const [{ api, watched }, { first, last }] = [reel(), range()];
    const query = { first, last, format: format.value, mechanics: mechanics.checked, as: watched };
    const response = await api.fetch("GET", "transcript", { query, tries: 4 });
    download(await response.blob(), `${api.seat.title} ${first}-${last}.${FORMATS[query.format][1]}`);
  }

  const form = h("form.row", submitting(save), format, h("label.row", {}, mechanics, "With dice and rules"), h("button", {}, "Download"));
  return h("section.stack", {}, h("h2", {}, "Transcript of this chapter"), form);
}
