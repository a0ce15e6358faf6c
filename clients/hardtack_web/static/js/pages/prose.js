/** The links and images that the server leaves for the page to fill in. */

import { h } from "../dom.js";
import { enlargeable } from "../images.js";
import { address } from "../kept.js";

/** @param {Seat} seat @param {string} page */
const pageAddress = (seat, page) => address(seat, "table", "page", encodeURIComponent(page));

/**
 * The table opens it in its Pages panel. Any other screen goes to the table.
 * @param {Element} from @param {string} page @returns {boolean} Whether this screen has opened it.
 */
const openHere = (from, page) =>
  !from.dispatchEvent(new CustomEvent("openpage", { bubbles: true, cancelable: true, detail: page }));

/** @param {Seat} seat @param {string} page  A title or an id. @param {string} words */
export function pageLink(seat, page, words) {
  const onclick = (event) => openHere(event.target, page) && event.preventDefault();
  return h("a", { href: pageAddress(seat, page), onclick }, words);
}

/** The editor knows whom a new page is for. @param {Seat} seat */
export function beginPage(seat) {
  const table = document.querySelector(".table-screen");
  if (!(table && openHere(table, ""))) location.assign(pageAddress(seat, ""));
}

/** @template {Element} E @param {E} prose @param {import("../api.js").Api} api */
export function completed(prose, api) {
  for (const each of prose.querySelectorAll("[data-page]"))
    each.replaceWith(pageLink(api.seat, each.getAttribute("data-page") ?? "", each.textContent));
  for (const each of prose.querySelectorAll("[data-image]"))
    each.replaceWith(enlargeable(api, each.getAttribute("data-image") ?? "", each.textContent));
  return prose;
}

/**
 * The one place where markup is inserted: the server makes it, and escapes what members write.
 * @template {Element} E @param {E} element @param {string} html
 */
export function marked(element, html) {
  element.innerHTML = html;
  return element;
}
