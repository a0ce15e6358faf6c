/** My campaigns, with those that wait on me first. */

import { Api } from "../api.js";
import { fill, h } from "../dom.js";
import { address, forgetSeat, isLurking, renameSeat, seats } from "../kept.js";
import { redraw } from "../redraw.js";
import { deadline } from "../times.js";
import { badge, readBy, unread } from "../unread.js";

const REFRESH_MS = 60_000;
/** It sorts after every date. */
const NEVER = "never";
const TROUBLES = {
  unauthorized: "Your link no longer works. Ask your referee for a new one.",
  not_found: "This campaign is no longer on the server.",
};

/** @typedef {{waits?: Json[], counts?: {story: number, talk: number}, isMentioned?: boolean, trouble?: string}} News */

const byDue = (a, b) => (a?.due ?? NEVER).localeCompare(b?.due ?? NEVER);
const byUrgency = ({ waits: a = [] }, { waits: b = [] }) => !a.length - !b.length || byDue(a[0], b[0]);

/** @returns {Promise<News>} */
async function newsOf(seat, signal) {
  try {
    const api = new Api(seat, signal);
    const [{ waiting, mentions }, counts, { me }] = await Promise.all([
      api.view("waiting"),
      unread(api),
      api.view("campaign"),
    ]);
    renameSeat(seat, me.name);
    const isMentioned = mentions.some(({ entry, thread }) => entry > readBy(seat)[thread]);
    return { waits: waiting.filter((wait) => wait.mine).sort(byDue), counts, isMentioned };
  } catch (problem) {
    if (isLurking(seat) && problem.code === "unauthorized") return { trouble: "This address has been withdrawn." };
    return { trouble: TROUBLES[problem.code] ?? problem.message };
  }
}

function drawSeat({ seat, waits, counts, isMentioned, trouble }, onForgotten) {
  const forget = () => {
    if (!confirm(`Forget “${seat.title}” in this browser? You will need your link to come back.`)) return;
    forgetSeat(seat);
    onForgotten();
  };
  const [first, ...more] = waits ?? [];
  const news = first
    ? h(
        "p",
        {},
        h("b", {}, "Your turn. "),
        first.text,
        " ",
        deadline(first),
        more.length > 0 && ` (and ${more.length} more)`,
      )
    : h(trouble ? "p.problem" : "p.faint", {}, trouble ?? (waits ? "Nothing waits on you." : "Looking…"));
  return h(
    `li.card.seat.${first ? "mine" : ""}`,
    {},
    h("h2", {}, h("a", { href: address(seat, "table"), "data-key": address(seat, "table") }, seat.title)),
    h(
      "button.quiet",
      { onclick: forget, "aria-label": `Forget ${seat.title}`, "data-key": address(seat, "forget") },
      "Forget",
    ),
    h("p.faint", {}, isLurking(seat) ? "Reading along, with no seat" : `${seat.name}, ${seat.role}`),
    news,
    isMentioned && h("p", {}, h("b", {}, "A new post mentions you.")),
    (counts?.story > 0 || counts?.talk > 0) &&
      h(
        "p.row.unread",
        {},
        counts.story > 0 && h("span", {}, "The story", badge(counts.story)),
        counts.talk > 0 && h("span", {}, "Table talk", badge(counts.talk)),
      ),
  );
}

function linkForm() {
  const input = h("input", { id: "invitation", required: true, autocomplete: "off", spellcheck: "false" });
  const problem = h("p.problem", { role: "alert" });
  const onsubmit = (event) => {
    event.preventDefault();
    const link = input.value.match(/https?:\/\/\S*#campaign=[\w=&-]+/)?.[0];
    if (link) location.assign(link);
    else fill(problem, "That is not a whole invitation link. It starts with http and has “#campaign=” in it.");
  };
  const label = h("label", { for: "invitation" }, "Paste an invitation link");
  return h(
    "form.invitation",
    { onsubmit },
    label,
    h("div.row", {}, input, h("button.primary", {}, "Take my seat")),
    problem,
  );
}

/** @param {HTMLElement} root @param {{signal: AbortSignal}} context */
export function mount(root, { signal }) {
  const list = h("ul.seats.stack");
  /** @type {Map<string, News>} */
  const news = new Map();

  function draw() {
    const mine = seats()
      .map((seat) => ({ seat, ...news.get(seat.token) }))
      .sort(byUrgency);
    const empty = h("li.faint", {}, "You have no seat yet. An invitation link from your referee is all you need.");
    redraw(list, mine.length ? mine.map((each) => drawSeat(each, draw)) : empty);
  }

  async function refresh() {
    await Promise.all(seats().map(async (seat) => news.set(seat.token, await newsOf(seat, signal))));
    draw();
  }

  const timer = setInterval(refresh, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
  const founding = h("p", {}, "Running a game? ", h("a", { href: "#/new" }, "Start a campaign"));
  fill(root, h("div.page.stack", {}, h("h1", {}, "My campaigns"), list, linkForm(), founding));
  draw();
  return refresh();
}
