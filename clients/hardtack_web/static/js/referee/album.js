/** The campaign's images, and deleting one. */

import { fill, h } from "../dom.js";
import { openDialog, sendingForm } from "../forms/parts.js";
import { picture } from "../images.js";
import { lineButton, panel } from "./panel.js";

const MEBIBYTE = 2 ** 20;

/** @param {Context} context */
export function album({ api, live, signal }) {
  const listing = h("div.stack");

  function ask({ hash, in_use: inUse }) {
    const warning = inUse
      ? "Each post or portrait that shows it will say that it is gone."
      : "Nothing shows it, though a draft may be about to.";
    openDialog("Delete this image for good?", signal, (close) => {
      const submit = () => api.fetch("DELETE", `images/${hash}`).then(close).then(show);
      return sendingForm(
        "Delete",
        submit,
        h("div.stack", {}, inUse && picture(api, hash, "The image"), h("p", {}, warning)),
      );
    });
  }

  function line(image) {
    const names = image.uploaded_by.map(
      (id) => live.views.campaign?.members.find((each) => each.id === id)?.name ?? id,
    );
    const title = `${Math.ceil(image.size / 1024).toLocaleString()} KiB from ${names.join(", ")}`;
    const about = h(
      "div",
      {},
      h("strong", {}, title),
      " ",
      !image.in_use && h("span.tag", {}, "unused"),
      h("small", {}, image.hash.slice(0, 12)),
    );
    return h(
      "li",
      {},
      about,
      lineButton("Delete", `image ${image.hash.slice(0, 12)}`, () => ask(image)),
    );
  }

  async function show() {
    const { images, bytes, limit } = await api.get("images");
    const room = `${(bytes / MEBIBYTE).toFixed(1)} of ${limit / MEBIBYTE} MiB are used. An upload that nothing shows is deleted after a week.`;
    fill(listing, h("p.faint", {}, room), h("ul.listing", {}, images.map(line)));
  }

  return panel("Images", fill(listing, h("p", {}, h("button", { onclick: show }, "List the images"))));
}
