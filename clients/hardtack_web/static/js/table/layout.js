/** The story, the turn bar and some panels. A wide screen shows the story beside one panel; a narrow one shows either. */

import { h, toast } from "../dom.js";
import { address } from "../kept.js";
import { notePlace, placeOf } from "./place.js";
import { Threads } from "./threads.js";
import { turn } from "./turn.js";
import { fitAboveKeyboard } from "./viewport.js";

/** The same width as in table.css. */
const wide = matchMedia("(min-width: 56rem)");

/**
 * @typedef {object} Plan
 * @property {string} title
 * @property {string} parts  What its tabs are called together.
 * @property {Record<string, (context: Context) => Child>} panels  By name. One is "Actions", for anyone who can act.
 * @property {() => string} usual  The panel that stands beside the story until another is chosen.
 * @property {string[]} showTheirOwn  What is changed from one of these shows there.
 * @property {string} [first]  By default, the story.
 * @property {Record<string, Child>} [faces]  What a tab shows in place of its name.
 * @property {(name: string) => void} [onShow]
 * @property {(name: string) => void} [onChoose]
 */

/** The entry that a part of an address names, or 0. @param {string} [part] */
export const entryIn = (part = "") => (/^\d{1,12}$/.test(part) ? Number(part) : 0);

export class Layout {
  #plan;
  #tabs;
  #chosen;
  /** The panel in which the latest tap on this screen fell. @type {string | undefined} */
  #tappedIn;
  /** The result that was last said over a panel. @type {Element | undefined} */
  #said;

  /** Once its `element` is on the page, call `show`. @param {Context} context @param {Plan} plan */
  constructor(context, plan) {
    const { live, signal } = context;
    const names = Object.keys(plan.panels);
    this.#plan = plan;
    this.threads = new Threads(context);
    const panel = (name) => h("section.panel", { "aria-label": name, tabindex: 0 }, plan.panels[name](context));
    this.panels = Object.fromEntries(names.map((name) => [name, panel(name)]));
    this.#tabs = ["Story", ...names].map((name) => this.#tab(name));
    this.#chosen = ["Story", ...names].includes(placeOf("tab")) ? placeOf("tab") : (plan.first ?? "Story");

    const bar = turn(context, () => {
      this.show("Actions");
      this.panels.Actions.querySelector("input")?.focus();
    });
    const switcher = h("nav.switcher", { "aria-label": plan.parts }, this.#tabs);
    const parts = [h("h1.unseen", {}, plan.title), bar, this.threads.element, switcher, Object.values(this.panels)];
    this.element = h("div.table-screen", {}, parts);
    const noteTap = (event) => {
      this.#tappedIn = names.find((name) => event.composedPath().includes(this.panels[name]));
    };
    this.element.addEventListener("click", noteTap, true);
    this.element.addEventListener("click", (event) => this.#followLink(event, context.seat));
    this.threads.on("unread", (count) => this.#tabs[0].classList.toggle("has-news", count > 0));
    this.threads.on("wanted", (wanted) => this.#showStory(wanted));
    wide.addEventListener("change", () => this.show(), { signal });
    live.watch(["roster"], () => this.element.isConnected && this.show(), signal);
    fitAboveKeyboard(this.element, signal);
  }

  /** @param {string} [name]  A panel's, or "Story". */
  show(name = this.#chosen) {
    if (name !== this.#chosen) this.#said?.remove();
    this.#chosen = name;
    notePlace("tab", name);
    const open = wide.matches && name === "Story" ? this.#plan.usual() : name;
    this.threads.element.hidden = !wide.matches && open !== "Story";
    for (const [each, panel] of Object.entries(this.panels)) panel.hidden = each !== open;
    for (const each of this.#tabs) each.ariaPressed = String(each.value === open);
    this.#plan.onShow?.(open);
  }

  /** Show one entry of the story. @param {number} seq */
  goTo(seq) {
    if (!wide.matches) this.show("Story");
    return this.threads.goTo(seq);
  }

  /** A link to an entry at the table needs no new screen, and so works a second time. */
  #followLink(event, seat) {
    const seq = entryIn(event.target.closest("a")?.hash.replace(address(seat, "table", ""), ""));
    if (!seq || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.goTo(seq);
  }

  /** @param {string} name */
  #tab(name) {
    const onclick = () => {
      this.show(name);
      this.#plan.onChoose?.(name);
    };
    return h("button", { value: name, "aria-label": name, onclick }, this.#plan.faces?.[name] ?? name);
  }

  /** Dice and words are read in the story. Someone at work on a sheet is told the rest where they are. */
  #showStory({ passage }) {
    if (!this.threads.element.hidden) return;
    const remarks = passage?.lines.every(({ kind }) => kind === "remark") && passage.lines.map(({ text }) => text);
    const isAtWork = this.#chosen === this.#tappedIn && this.#plan.showTheirOwn.includes(this.#chosen);
    if (remarks && isAtWork) {
      this.#said?.remove();
      this.#said = toast(remarks.slice(0, 3).join(" ").replace(/:$/, "."));
      return;
    }
    const hadFocus = this.panels[this.#chosen].contains(document.activeElement);
    this.show("Story");
    if (hadFocus) this.#tabs[0].focus();
  }
}
