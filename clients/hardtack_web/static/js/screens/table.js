/** The table: the story, with the sheets, the pages and a search. */

import { fill } from "../dom.js";
import { actionMenu } from "../forms/index.js";
import { PagesPanel } from "../pages/panel.js";
import { searchPanel } from "../search.js";
import { icon } from "../table/icons.js";
import { entryIn, Layout } from "../table/layout.js";
import { fightPanel, partyPanel, sheetPanel, wealthPanel } from "../table/panels.js";

const SHARED = { Party: partyPanel, Fight: fightPanel, Wealth: wealthPanel };
const OFFERED = {
  player: { Sheet: sheetPanel, ...SHARED, Actions: actionMenu },
  referee: { ...SHARED, Actions: actionMenu },
  spectator: SHARED,
};

/** @param {HTMLElement} root @param {Context} context */
export function mount(root, context) {
  const { seat, live, rest } = context;
  const pages = new PagesPanel(context);
  const panels = {
    ...OFFERED[seat.isReadOnly ? "spectator" : seat.role],
    Pages: () => pages.element,
    Search: () => searchPanel(context, goTo),
  };
  const layout = new Layout(context, {
    title: seat.title,
    parts: "Parts of the table",
    panels,
    usual: () => (live.views.roster?.fights.length ? "Fight" : Object.keys(panels)[0]),
    showTheirOwn: ["Sheet", "Party", "Wealth", "Pages"],
    faces: { Search: icon("lens") },
    onShow: (name) => name === "Pages" && pages.wake(),
    onChoose: (name) => name === "Search" && beginSearch(),
  });

  /** Back from a hit, a phone's keyboard would cover the others. */
  function beginSearch() {
    if (!layout.panels.Search.querySelector("li")) layout.panels.Search.querySelector("input")?.focus();
  }

  function openPage(page) {
    const story = layout.threads.element;
    const wasInStory = story.contains(document.activeElement);
    pages.open(page);
    layout.show("Pages");
    if (wasInStory && story.hidden) layout.panels.Pages.focus();
  }

  function goTo(seq, page) {
    return page ? openPage(page) : layout.goTo(seq);
  }

  const onOpenPage = (event) => {
    event.preventDefault();
    openPage(event.detail);
  };
  layout.element.addEventListener("openpage", onOpenPage);
  fill(root, layout.element);
  layout.show();
  if (rest[0] === "page") openPage(decodeURIComponent(rest[1]));
  else if (entryIn(rest[0])) goTo(entryIn(rest[0]));
}
