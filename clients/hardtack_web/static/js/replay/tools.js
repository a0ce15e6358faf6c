/** Taking a transcript away. */

import { download, h } from "../dom.js";

const FORMATS = { html: "Web page", markdown: "Markdown", bbcode: "BBCode" };

const submitting = (deed) => ({ onsubmit: (event) => (event.preventDefault(), deed()) });

/** @param {() => import("./reel.js").Reel} reel @param {() => {first: number, last: number}} range */
export function transcriptBox(reel, range) {
  const options = Object.entries(FORMATS).map(([value, label]) => h("option", { value }, label));
  const format = h("select", { "aria-label": "Format" }, options);
  const mechanics = h("input", { type: "checkbox", checked: true });

  const talk = h("input", { type: "checkbox", checked: true });
  mechanics.addEventListener("change", () => (talk.checked = mechanics.checked));

  async function save() {
    const [{ api, watched }, { first, last }] = [reel(), range()];
    const query = {
      first,
      last,
      format: format.value,
      mechanics: mechanics.checked,
      thread: talk.checked ? "both" : "story",
      as: watched,
    };
    const response = await api.fetch("GET", "transcript", { query, tries: 4 });
    // A web page has its images in it. Any other that points at some comes with them, as a zip.
    const hasImages = query.format !== "html" && /^(!\[|\[img\])/m.test(await response.clone().text());
    await download(
      hasImages ? await api.fetch("GET", "transcript", { query: { ...query, zip: true }, tries: 4 }) : response,
    );
  }

  const form = h(
    "form.row",
    submitting(save),
    format,
    h("label.row", {}, mechanics, "With dice and rules"),
    h("label.row", {}, talk, "With table talk"),
    h("button", {}, "Download"),
  );
  return h("section.stack", {}, h("h2", {}, "Transcript of this chapter"), form);
}
