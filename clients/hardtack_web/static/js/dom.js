/** Building the page. A string is only ever text. */

/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {{ [place: number]: Child, length: number }} Children */

/**
 * The kind of element that `"button.primary"` names.
 * @template {string} What
 * @typedef {What extends `${infer Tag}.${string}` ? Named<Tag> : Named<What>} Made
 */
/**
 * @template {string} Tag
 * @typedef {Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement} Named
 */

/**
 * `h("button.primary", { onclick }, "Roll")`. An attribute that is false or null is left out.
 * @template {string} What
 * @param {What} what  A tag, with classes after dots.
 * @param {Record<string, any>} [attributes]
 * @param {...Child} children
 * @returns {Made<What>}
 */
export function h(what, attributes = {}, ...children) {
  const [tag, ...classes] = what.split(".");
  // Whatever is typed runs the way that its own script does.
  const typed = tag === "textarea" || (tag === "input" && (attributes.type ?? "text") === "text");
  return dress(document.createElement(tag), classes, typed ? { dir: "auto", ...attributes } : attributes, children);
}

/**
 * As `h`, for the parts of a drawing.
 * @param {string} what @param {Record<string, any>} [attributes] @param {...Child} children
 * @returns {SVGElement}
 */
export function svg(what, attributes = {}, ...children) {
  const [tag, ...classes] = what.split(".");
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, attributes, children);
}

function dress(element, classes, attributes, children) {
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replace what is in an element. @template {Element} E @param {E} element @param {...Child} children */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
  if (child === false || child == null) return [];
  if (Array.isArray(child)) return child.flatMap(nodes);
  return [child instanceof Node ? child : String(child)];
}

/** Older phones have no `checkVisibility`. @param {Element} element */
export const isVisible = (element) => element.checkVisibility?.() ?? element.getClientRects().length > 0;

/** One of the parts that index.html has. @param {string} id */
export function part(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** Say something for a few seconds, to screen readers too. @param {string} text */
export function toast(text) {
  const note = h("p", {}, text);
  part("toasts").append(note);
  setTimeout(() => note.remove(), 7000);
  return note;
}

/** Say something that stays until it is dismissed. @param {string} text @param {"note" | "alarm"} [level] */
export function warn(text, level = "note") {
  const dismiss = h("button", { onclick: () => warning.remove() }, "Dismiss");
  const warning = h(`div.${level}`, { role: level === "alarm" ? "alert" : "status" }, h("p", {}, text), dismiss);
  part("warnings").append(warning);
}

/** Save a file under the server's name for it, which says whose view it is. @param {Response} response */
export async function download(response) {
  const name = decodeURIComponent(response.headers.get("Content-Disposition")?.split("UTF-8''")[1] ?? "");
  saveFile(name, await response.blob());
}

/** @param {string} name @param {Blob} content */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
