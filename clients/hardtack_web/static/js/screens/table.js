/** The table. A wide screen shows the story beside one panel; a narrow one shows either. */

import { fill, h, toast } from "../dom.js";
import { actionMenu } from "../forms/index.js";
import { PagesPanel } from "../pages/panel.js";
import { searchPanel } from "../search.js";
import { icon } from "../table/icons.js";
import { fightPanel, partyPanel, sheetPanel, wealthPanel } from "../table/panels.js";
import { notePlace, placeOf } from "../table/place.js";
import { Threads } from "../table/threads.js";
import { turn } from "../table/turn.js";
import { fitAboveKeyboard } from "../table/viewport.js";

const PANELS = { Sheet: sheetPanel, Party: partyPanel, Fight: fightPanel, Wealth: wealthPanel, Actions: actionMenu };
const OFFERED = {
  player: Object.keys(PANELS),
  referee: ["Party", "Fight", "Wealth", "Actions"],
  spectator: ["Party", "Fight", "Wealth"],
};
/** What is changed from one of these shows there. */
const SHOW_THEIR_OWN = ["Sheet", "Party", "Wealth"];
/** The same width as in table.css. */
const wide = matchMedia("(min-width: 56rem)");

/** @param {HTMLElement} root @param {Context} context */
export function mount(root, context) {
  const { seat, live, signal, rest } = context;
  const threads = new Threads(context);
  const pages = new PagesPanel(context);
  const names = [...OFFERED[seat.isReadOnly ? "spectator" : seat.role], "Pages", "Search"];
  const makers = { ...PANELS, Pages: () => pages.element, Search: () => searchPanel(context, goTo) };
  const story = threads.element;
  const panel = (name) => h("section.panel", { "aria-label": name, tabindex: 0 }, makers[name](context));
  const panels = Object.fromEntries(names.map((name) => [name, panel(name)]));
  const tab = (name) =>
    h(
      "button",
      { value: name, "aria-label": name, onclick: () => choose(name) },
      name === "Search" ? icon("lens") : name,
    );
  const tabs = ["Story", ...names].map(tab);
  let chosen = names.includes(placeOf("tab")) ? placeOf("tab") : "Story";
  /** The panel in which the latest tap on this screen fell. @type {string | undefined} */
  let tappedIn;

  function choose(name) {
    show(name);
    // Back from a hit, a phone's keyboard would cover the others.
    if (name === "Search" && !panels.Search.querySelector("li")) panels.Search.querySelector("input")?.focus();
  }

  function openPage(page) {
    const wasInStory = story.contains(document.activeElement);
    pages.open(page);
    show("Pages");
    if (wasInStory && story.hidden) panels.Pages.focus();
  }

  function goTo(seq, page) {
    if (page) return openPage(page);
    if (!wide.matches) show("Story");
    return threads.goTo(seq);
  }

  /** Dice and words are read in the story. Someone at work on a sheet is told the rest where they are. */
  function showStory({ passage }) {
    if (!story.hidden) return;
    const remarks = passage?.lines.every(({ kind }) => kind === "remark") && passage.lines.map(({ text }) => text);
    if (remarks && chosen === tappedIn && SHOW_THEIR_OWN.includes(chosen)) return toast(remarks.slice(0, 3).join(" "));
    const hadFocus = panels[chosen].contains(document.activeElement);
    show("Story");
    if (hadFocus) tabs[0].focus();
  }

  function show(name = chosen) {
    chosen = name;
    notePlace("tab", name);
    const usual = live.views.roster?.fights.length ? "Fight" : names[0];
    const open = wide.matches && chosen === "Story" ? usual : chosen;
    story.hidden = !wide.matches && open !== "Story";
    for (const each of names) panels[each].hidden = each !== open;
    if (open === "Pages") pages.wake();
    for (const each of tabs) each.ariaPressed = String(each.value === open);
  }

  const bar = turn(context, () => {
    show("Actions");
    panels.Actions.querySelector("input")?.focus();
  });
  const switcher = h("nav.switcher", { "aria-label": "Parts of the table" }, tabs);
  const onopenpage = (event) => {
    event.preventDefault();
    openPage(event.detail);
  };
  const parts = [h("h1.unseen", {}, seat.title), bar, story, switcher, Object.values(panels)];
  const screen = h("div.table-screen", { onopenpage }, parts);
  const noteTap = (event) => {
    tappedIn = names.find((name) => event.composedPath().includes(panels[name]));
  };
  screen.addEventListener("click", noteTap, true);
  threads.on("unread", (count) => tabs[0].classList.toggle("has-news", count > 0));
  threads.on("wanted", showStory);
  wide.addEventListener("change", () => show(), { signal });
  live.watch(["roster"], () => show(), signal);
  fitAboveKeyboard(screen, signal);
  fill(root, screen);
  show();
  if (rest[0] === "page") openPage(decodeURIComponent(rest[1]));
  else if (/^[1-9]\d{0,11}$/.test(rest[0])) goTo(Number(rest[0]));
}
