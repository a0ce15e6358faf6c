/** My campaigns, with those that wait on me first. Each card asks the server for itself. */

import { Api, Problem } from "../api.js";
import { syncCookie } from "../cookie.js";
import { fill, h } from "../dom.js";
import { address, isLurking, isReadOnly, onSeatsChanged, seats } from "../kept.js";
import { bell } from "../notices/bell.js";
import { redraw } from "../redraw.js";
import { describe } from "../seat-menu.js";
import { isRefusedToken, leaveSeat, lookUp } from "../seating.js";
import { deadline } from "../times.js";
import { badge, readBy, unread } from "../unread.js";

const REFRESH_MS = 30_000;
const PATIENCE_MS = 10_000;
/** It sorts after every date. */
const NEVER = "never";

/**
 * @typedef {object} News
 * @property {Json[]} [waits]
 * @property {string} [todo]  What the member has left undone, which holds nobody up.
 * @property {{story: number, talk: number}} [counts]
 * @property {boolean} [isMentioned]
 * @property {string} [trouble]
 */

const byDue = (a, b) => (a?.due ?? NEVER).localeCompare(b?.due ?? NEVER);
/** @param {News} one @param {News} other */
const byUrgency = ({ waits: a = [] }, { waits: b = [] }) => Number(!a.length) - Number(!b.length) || byDue(a[0], b[0]);

/** @param {Seat} seat @param {unknown} problem */
function troubleWith(seat, problem) {
  if (!(problem instanceof Problem)) return "The server is not answering. Trying again.";
  if (!isRefusedToken(problem)) return problem.message;
  return isLurking(seat)
    ? "This address has been withdrawn."
    : "Your link no longer works. Ask your referee for a new one.";
}

/**
 * One request at a time: a browser has six connections to a server, and a campaign that hangs must not take them all.
 * @param {Seat} kept @param {AbortSignal} leaving @returns {Promise<News>}
 */
async function newsOf(kept, leaving) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  const signal = AbortSignal.any([leaving, patience.signal]);
  try {
    const { seat } = await lookUp(kept, signal);
    const api = new Api(seat, signal);
    const { waiting, mentions, unfinished } = await api.view("waiting");
    const counts = await unread(api);
    const isMentioned = mentions.some(({ entry, thread }) => entry > readBy(seat)[thread]);
    if (isReadOnly(seat)) return { waits: [], counts, isMentioned };
    return { waits: waiting.filter((wait) => wait.mine).sort(byDue), todo: unfinished[0]?.text, counts, isMentioned };
  } catch (problem) {
    return { trouble: troubleWith(kept, problem) };
  } finally {
    clearTimeout(timer);
  }
}

/** @param {News} news */
function headline({ waits, todo, trouble }) {
  if (trouble) return h("p.problem", {}, trouble);
  if (!waits) return h("p.faint", {}, "Looking…");
  const [first, ...more] = waits;
  if (!first) return todo ? h("p", {}, todo) : h("p.faint", {}, "Nothing waits on you.");
  const rest = more.length > 0 && ` (and ${more.length} more)`;
  return h("p", {}, h("b", {}, "Your turn. "), first.text, " ", deadline(first), rest);
}

/** @param {Seat} seat @param {News} news @param {() => void} onForgotten @param {AbortSignal} signal */
function card(seat, news, onForgotten, signal) {
  const { story = 0, talk = 0 } = news.counts ?? {};
  const onclick = () => leaveSeat(seat) && onForgotten();
  return h(
    news.waits?.length ? "li.card.seat.mine" : "li.card.seat",
    {},
    h("h2", {}, h("a", { href: address(seat, "table"), "data-key": address(seat, "table") }, seat.title)),
    h("button.quiet", { onclick, "aria-label": `Forget ${seat.title}`, "data-key": address(seat, "forget") }, "Forget"),
    h("p.faint", {}, describe(seat)),
    headline(news),
    news.isMentioned && h("p", {}, h("b", {}, "A new post mentions you.")),
    story + talk > 0 &&
      h(
        "p.row.unread",
        {},
        story > 0 && h("span", {}, "The story", badge(story)),
        talk > 0 && h("span", {}, "Table talk", badge(talk)),
      ),
    !news.trouble && bell(seat, signal),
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
  /** By token. @type {Map<string, News>} */
  const news = new Map();
  /** The tokens whose news is on its way. */
  const asking = new Set();
  let empty = "Looking…";

  function draw() {
    const about = (seat) => news.get(seat.token) ?? {};
    const mine = seats().sort((one, other) => byUrgency(about(one), about(other)));
    redraw(list, mine.length ? mine.map((seat) => card(seat, about(seat), draw, signal)) : h("li.faint", {}, empty));
  }

  async function ask(seat) {
    asking.add(seat.token);
    news.set(seat.token, await newsOf(seat, signal));
    asking.delete(seat.token);
    draw();
  }

  /** @param {(seat: Seat) => boolean} isWanted */
  function askAbout(isWanted) {
    draw();
    for (const seat of seats()) if (!asking.has(seat.token) && isWanted(seat) && !signal.aborted) ask(seat);
  }

  const refresh = () => document.hidden || askAbout(() => true);
  const addNew = () => askAbout((seat) => !news.has(seat.token));
  const timer = setInterval(refresh, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", refresh, { signal });
  addEventListener("online", refresh, { signal });
  onSeatsChanged(addNew, signal);
  const founding = h("p", {}, "Running a game? ", h("a", { href: "#/new" }, "Start a campaign"));
  fill(root, h("div.page.stack", {}, h("h1", {}, "My campaigns"), list, linkForm(), founding));
  addNew();
  syncCookie().then((isAnswered) => {
    empty = isAnswered
      ? "You have no seat yet. An invitation link from your referee is all you need."
      : "The server cannot be reached just now.";
    addNew();
  });
}
