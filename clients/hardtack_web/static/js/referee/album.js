/** The campaign's images, and deleting one. */

import { h } from "../dom.js";
import { confirm } from "../forms/confirm.js";
import { picture } from "../images.js";
import { when } from "../times.js";
import { lineButton, memberName, panel, reading } from "./panel.js";

const MEBIBYTE = 2 ** 20;
/** An upload or a deletion makes no entry. */
const LOOK_AGAIN_MS = 30_000;

/** @param {Context} context */
export function album(context) {
  const { api } = context;

  function line({ hash, size, in_use: inUse, uploaded_by: members, uploaded_at: at }) {
    const names = members.map((id) => memberName(context, id) ?? "a former member");
    const title = `${Math.ceil(size / 1024).toLocaleString()} KiB from ${names.join(", ") || "an import"}`;
    const warning = inUse
      ? "Each post or portrait that shows it will say that it is gone."
      : "Nothing shows it, though a draft may be about to.";
    const send = () => api.fetch("DELETE", `images/${hash}`).then(images.reload);
    const deed = { title: "Delete this image for good?", label: "Delete", warning, send };
    const unused = !inUse && h("span.tag", {}, "unused");
    return h(
      "li",
      {},
      h("div", {}, h("strong", {}, title), " ", unused, at && h("small", {}, when(at))),
      lineButton("See or delete", title, () => confirm(context, deed, inUse && picture(api, hash, "The image"))),
    );
  }

  const draw = ({ images, bytes, limit }) => [
    h("p.faint", {}, `${(bytes / MEBIBYTE).toFixed(1)} of ${limit / MEBIBYTE} MiB are used.`),
    h("p.faint", {}, "An upload that nothing shows is deleted after a week."),
    h("ul.listing", {}, images.map(line)),
  ];
  const images = reading(context, "images", draw, { events: ["portrait."], everyMs: LOOK_AGAIN_MS });
  const list = () => {
    button.hidden = true;
    images.element.hidden = false;
    images.element.tabIndex = -1;
    images.element.focus();
  };
  const button = h("button", { onclick: list }, "List the images");
  images.element.hidden = true;
  return panel("Images", h("div.row", {}, button), images.element);
}
