/** Uploaded images. They are read with the member's token, so they cannot be a plain `src`. */

import { h } from "./dom.js";
import { ask, Problem, requestAt } from "./requests.js";

/** @typedef {import("./api.js").Api} Api */

/** For a file input's `accept`. The server scales and converts what it is sent. */
export const PICTURES = "image/png,image/jpeg,image/gif,image/webp,image/heic,.heic,.heif";

/** @type {Map<string, Promise<string>>} */
const addresses = new Map();

/** With no screen's signal, since the next screen may want the same image. */
async function fetchAddress(seat, hash) {
  const response = await requestAt(seat, "GET", `images/${hash}`, { tries: Infinity });
  return URL.createObjectURL(await response.blob());
}

/** @param {Api} api @param {string} hash @param {string} alt @returns {HTMLImageElement} */
export function picture(api, hash, alt) {
  const image = h("img.picture", { alt });
  const coming = addresses.get(hash) ?? fetchAddress(api.seat, hash);
  addresses.set(hash, coming);
  coming.then(
    (address) => (image.src = address),
    (problem) => {
      addresses.delete(hash);
      if (problem.code === "not_found") image.replaceWith(h("span.faint", {}, alt && "This image has been deleted."));
    },
  );
  return image;
}

/** A picture that opens at its full size, where a map's small text can be read. @param {Api} api @param {string} hash @param {string} alt */
export function enlargeable(api, hash, alt) {
  const image = picture(api, hash, alt);
  const link = h("a.enlarge", { target: "_blank", title: "Open at full size" }, image);
  image.addEventListener("load", () => (link.href = image.src));
  return link;
}

/** @param {Api} api @param {Blob} file @returns {Promise<string>} The hash to name it by. */
export async function upload(api, file) {
  const { hash } = await ask(api.seat, "POST", "images", { body: file, tries: 4 }).catch((problem) => {
    if (problem.code !== "unreachable") throw problem;
    throw new Problem(problem.code, "The image was not added, since the server cannot be reached. Try it again.");
  });
  return hash;
}

/**
 * A portrait, or else an initial on a colour that goes with the name.
 * @param {Api} api @param {string | null | undefined} hash @param {string} name
 */
export function emblem(api, hash, name) {
  const letters = Array.from(name);
  const face = h("span.emblem", { "aria-hidden": "true" }, hash ? picture(api, hash, "") : letters[0]);
  const hue = letters.reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 360, 0);
  face.style.setProperty("--hue", String(hue));
  return face;
}
