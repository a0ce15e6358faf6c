/** From the address to a screen. Each screen's module exports `mount(root, context)`. */

import { Api } from "./api.js";
import { fill, h, toast } from "./dom.js";
import { followPledges } from "./fairness.js";
import { witness } from "./heads.js";
import { address, isLurking, keepSeat, seats } from "./kept.js";
import { Live } from "./live.js";
import { plainMasthead, seatedMasthead } from "./masthead.js";

/**
 * @typedef {object} Context
 * @property {Seat} seat
 * @property {Api} api
 * @property {Live} live
 * @property {string[]} rest  What follows the screen's name in the address.
 * @property {AbortSignal} signal  Aborted when the screen is left.
 * @property {import("./table/rider.js").Rider} [rider]  The story's composer, where there is one.
 */

const SEATED = ["table", "referee", "replay", "audit"];
const ADVICE = {
  unauthorized: [
    "This link does not open the campaign",
    "It may have been cut short when it was copied, or replaced by a newer one. Ask your referee for a new link.",
  ],
  withdrawn: ["This address has been withdrawn", "The referee no longer publishes the game here."],
  no_seat: [
    "You have no seat at this campaign",
    "Open your own invitation link in this browser first, then this link again.",
  ],
  history_changed: [
    "The campaign's history has changed",
    "The server no longer has entries that it showed you, as happens when a backup is restored. Tell your referee, then reload the page.",
  ],
};

const root = document.getElementById("screen");
let leaving = new AbortController();
/** @type {Live | undefined} */
let live;

async function seatFor(link, signal) {
  const api = new Api(link, signal);
  const { name: title, me, seq } = await api.view("campaign");
  const seat = { campaign: link.campaign, token: link.token, member: me.id, name: me.name, role: me.role, title };
  keepSeat(seat);
  return { seat, seq };
}

/** The token is kept, and taken out of the address so that it is not shared by mistake. */
async function followLink(link, signal) {
  const campaign = link.get("campaign");
  const token = link.get("token");
  if (token && !/^[\w-]+$/.test(token)) throw { code: "unauthorized" };
  const place = link.has("entry") ? ["replay", link.get("entry")] : ["table"];
  fetchEarly(place[0]);
  const here = seats().filter((each) => each.campaign === campaign);
  const seat = token
    ? (await seatFor({ campaign, token }, signal)).seat
    : (here.find((each) => !isLurking(each)) ?? here[0]);
  if (!seat) throw { code: "no_seat" };
  location.replace(address(seat, ...place));
}

async function show(signal) {
  const fragment = location.hash.slice(1);
  if (fragment.includes("campaign=")) return followLink(new URLSearchParams(fragment), signal);
  const [, campaign, member, screen, ...rest] = fragment.split("/");
  if (!SEATED.includes(screen)) {
    hangUp();
    plainMasthead();
    return mount(campaign === "new" ? "new" : "home", { signal });
  }
  const kept = seats().find((each) => each.campaign === campaign && each.member === member);
  if (!kept) throw { code: "no_seat" };
  fetchEarly(screen);
  const { seat, seq } = await seatFor(kept, signal).catch((problem) => {
    if (problem.code !== "damaged") throw problem;
    if (screen !== "audit") throw Object.assign(problem, { audit: address(kept, "audit") });
    return { seat: kept };
  });
  const api = new Api(seat, signal);
  if (!seq) {
    // What is left of a damaged log can still be audited and downloaded.
    hangUp();
    plainMasthead();
    return mount(screen, { seat, api, rest, signal });
  }
  if (live?.seat.token !== seat.token) {
    const [page, pledge] = await Promise.all([
      api.get("entries", { after: seq - 1, limit: 1 }),
      api.view("commitment"),
    ]);
    const [last] = page.entries;
    hangUp();
    live = new Live(seat, { seq: last.seq, hash: last.hash });
    followPledges(live, pledge);
    live.on("ended", explain);
    // With another role, the whole story reads otherwise and other controls apply.
    const isMyRole = ({ type, member }) => type === "role.changed" && member === seat.member;
    live.on("entries", (passages) => passages.some(({ events }) => events.some(isMyRole)) && navigate());
    witness(live);
  }
  const context = { seat, api, live, rest, signal };
  seatedMasthead(context, screen);
  return mount(screen, context);
}

const moduleOf = (screen) => import(`./screens/${screen}.js`);
/** A screen's modules come while the server is asked about the seat. `mount` tells of a failure. */
const fetchEarly = (screen) => void moduleOf(screen).catch(() => {});

async function mount(screen, context) {
  const module = await moduleOf(screen).catch(() => {
    throw { code: "unreachable", detail: "Part of the page did not load. Check your connection." };
  });
  context.signal.throwIfAborted();
  await module.mount(fill(root), context);
}

function hangUp() {
  live?.close();
  live = undefined;
}

function explain(problem) {
  if (!problem.code) throw problem;
  leaving.abort();
  hangUp();
  plainMasthead();
  const isWithdrawn = problem.code === "unauthorized" && problem.fields?.includes("address");
  const [title, advice] = ADVICE[isWithdrawn ? "withdrawn" : problem.code] ?? [
    "This cannot be shown just now",
    problem.detail ?? problem.message,
  ];
  const again = h("button", { onclick: () => location.reload() }, "Try again");
  fill(
    root,
    h(
      "div.page.stack",
      {},
      h("h1", {}, title),
      h("p", {}, advice),
      h(
        "p.row",
        {},
        again,
        problem.audit && h("a", { href: problem.audit }, "Audit what remains"),
        h("a", { href: "#/" }, "My campaigns"),
      ),
    ),
  );
}

function navigate() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  show(signal).catch((problem) => signal.aborted || explain(problem));
}

addEventListener("hashchange", navigate);
// A refusal that no form has a place for is still told, and a screen that was left says nothing.
addEventListener("unhandledrejection", (event) => {
  const isLeft = event.reason?.name === "AbortError";
  if (isLeft || typeof event.reason?.code === "string") event.preventDefault();
  if (!isLeft && event.defaultPrevented) toast(event.reason.message);
});
navigate();
