/** A link as a QR code, for a phone's camera. */

import { h } from "./dom.js";

/** Whether only the computer that runs the server can open it. @param {string} link */
export const isLoopback = (link) =>
  /^(127(\.\d+){3}|\[::1?\]|0\.0\.0\.0|(.+\.)?localhost)$/.test(new URL(link).hostname);

/**
 * The server draws it, from a request's body, so the link is in no address and no log.
 * @param {import("./api.js").Api} api  Of any member who is not read-only.
 * @param {string} link
 * @param {string} alt
 * @returns {HTMLImageElement}
 */
export function qrCode(api, link, alt) {
  const image = h("img.qr", { alt, width: 240, height: 240 });
  api
    .fetch("POST", "qr-codes", { body: { link }, tries: 4 })
    .then((response) => response.blob())
    .then((blob) => image.setAttribute("src", URL.createObjectURL(blob)))
    .catch(() => image.replaceWith(h("p.problem", {}, "The QR code did not load. Copy the link instead.")));
  return image;
}
