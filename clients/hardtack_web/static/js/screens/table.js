/** The table. A wide screen shows the story beside one panel; a narrow one shows either. */

import { fill, h, svg } from "../dom.js";
import { actionMenu } from "../forms/index.js";
import { pagesPanel } from "../pages/panel.js";
import { searchBox } from "../search.js";
import { fightPanel, partyPanel, sheetPanel, wealthPanel } from "../table/panels.js";
import { Threads } from "../table/threads.js";
import { turn } from "../table/turn.js";

const PANELS = { Sheet: sheetPanel, Party: partyPanel, Fight: fightPanel, Wealth: wealthPanel, Actions: actionMenu };
const OFFERED = {
  player: Object.keys(PANELS),
  referee: ["Party", "Fight", "Wealth", "Actions"],
  spectator: ["Party", "Fight", "Wealth"],
};
/** A phone has no room for one more word. */
const lens = () =>
  svg(
    "svg.lens",
    { viewBox: "0 0 20 20", "aria-hidden": "true" },
    svg("circle", { cx: 8, cy: 8, r: 6 }),
    svg("path", { d: "M12.5 12.5 18 18" }),
  );
/** The same width as in table.css. */
const wide = matchMedia("(min-width: 56rem)");

/** @param {HTMLElement} root @param {Context} context */
export function mount(root, context) {
  const { api, seat, live, signal } = context;
  const threads = new Threads(context);
  const names = [...OFFERED[seat.role], "Pages", "Search"];
  const pages = pagesPanel(context);
  const makers = { ...PANELS, Pages: () => pages.element };
  const search = () => searchBox((query) => api.get("search", query), goTo).element;
  const story = threads.element;
  const panels = names.map((name) =>
    h("section.panel", { "aria-label": name, tabindex: 0 }, (makers[name] ?? search)(context)),
  );
  let chosen = "Story";
  const tabs = ["Story", ...names].map((name) =>
    h("button", { value: name, "aria-label": name, onclick: () => choose(name) }, name === "Search" ? lens() : name),
  );

  function choose(name) {
    show(name);
    // Back from a hit, a phone's keyboard would cover the others.
    if (name === "Search" && !panels.at(-1).querySelector("li")) panels.at(-1).querySelector("input").focus();
  }

  function openPage(page) {
    pages.open(page);
    show("Pages");
  }

  function goTo(seq, page) {
    if (page) return openPage(page);
    if (!wide.matches) show("Story");
    return threads.goTo(seq);
  }

  function show(name = chosen) {
    chosen = name;
    const usual = live.views.roster?.fights.length ? "Fight" : names[0];
    const open = wide.matches && chosen === "Story" ? usual : chosen;
    story.hidden = !wide.matches && open !== "Story";
    panels.forEach((panel, place) => (panel.hidden = names[place] !== open));
    if (open === "Pages") pages.wake();
    for (const tab of tabs) tab.ariaPressed = String(tab.value === open);
  }

  threads.addEventListener("unread", ({ detail }) => tabs[0].classList.toggle("has-news", detail > 0));
  wide.addEventListener("change", () => show(), { signal });
  live.watch(["roster"], () => show(), signal);
  show();
  root.addEventListener("openpage", (event) => (event.preventDefault(), openPage(event.detail)), { signal });
  if (context.rest[0] === "page") openPage(decodeURIComponent(context.rest[1]));
  const switcher = h("nav.switcher", { "aria-label": "Parts of the table" }, tabs);
  const bar = turn(context, () => {
    show("Actions");
    panels[names.indexOf("Actions")].querySelector("input").focus();
  });
  fill(root, h("div.table-screen", {}, h("h1.unseen", {}, seat.title), bar, story, switcher, panels));
}
