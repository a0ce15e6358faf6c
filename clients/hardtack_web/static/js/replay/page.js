/** A page that a post links to, as the watched member may read it. The Table would show the referee's. */

import { fill, h } from "../dom.js";
import { openDialog } from "../forms/parts.js";
import { completed, marked } from "../pages/prose.js";

/** @param {HTMLElement} place  Whose links it takes over. @param {import("../past/watching.js").Viewing} viewing */
export function keepPagesIn(place, viewing) {
  const { api, signal, watched } = viewing;
  /** @param {Event} event */
  async function open(event) {
    event.preventDefault();
    const body = h("div.stack", {}, h("p.faint", {}, "Waiting for the server…"));
    keepPagesIn(body, viewing);
    openDialog(`A page, as ${watched?.name} sees it`, signal, () => body);
    const drawn = await api.get("page", { page: /** @type {CustomEvent} */ (event).detail }).then(
      ({ page, html }) => [h("h3", { dir: "auto" }, page.title), completed(marked(h("div.prose"), html), api)],
      (problem) => h("p", {}, problem.message),
    );
    fill(body, drawn);
  }
  place.addEventListener("openpage", open, { signal });
}
