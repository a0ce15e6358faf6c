/** Taking a transcript away. */

import { download, h } from "../dom.js";

const FORMATS = { html: "Web page", markdown: "Markdown", bbcode: "BBCode" };

/** @param {import("../past/watching.js").Viewing} viewing @param {() => import("./transport.js").Range} range */
export function transcriptBox({ api, seat, signal, watched }, range) {
  const options = Object.entries(FORMATS).map(([value, label]) => h("option", { value }, label));
  const format = h("select", { "aria-label": "Format" }, options);
  const mechanics = h("input", { type: "checkbox", checked: true });
  const talk = h("input", { type: "checkbox", checked: true });
  const button = h("button", {}, "Download");
  mechanics.addEventListener("change", () => {
    talk.checked = mechanics.checked;
  });

  async function save() {
    const thread = talk.checked ? "both" : "story";
    const query = { ...range(), format: format.value, mechanics: mechanics.checked, thread };
    const fetched = (more) => api.fetch("GET", "transcript", { query: { ...query, ...more }, tries: 4, signal });
    const response = await fetched({});
    // A web page has its images in it. Any other that points at some comes with them, as a zip.
    const hasImages = query.format !== "html" && /^(!\[|\[img\])/m.test(await response.clone().text());
    await download(hasImages ? await fetched({ zip: true }) : response);
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (button.ariaDisabled) return;
    Object.assign(button, { ariaDisabled: "true", textContent: "Writing it…" });
    await save().finally(() => Object.assign(button, { ariaDisabled: null, textContent: "Download" }));
  }

  const own =
    seat.role === "referee"
      ? "It holds your secrets. For one that players may read, watch as a player first."
      : "It holds all that you can read, whispers too.";
  return h(
    "section.stack",
    {},
    h("h2", {}, "Transcript of this chapter"),
    h("p.faint", {}, watched ? `It holds only what ${watched.name} can read.` : own),
    h(
      "form.stack",
      { onsubmit },
      h(
        "div.row",
        {},
        h("label.row", {}, mechanics, "With dice and rules"),
        h("label.row", {}, talk, "With table talk"),
      ),
      h("div.row", {}, format, button),
    ),
  );
}
