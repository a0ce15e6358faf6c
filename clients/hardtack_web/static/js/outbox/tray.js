/** The strip at the top of every screen: a lost connection, what waits to be sent, and what failed out of sight. */

import { h, part, toast } from "../dom.js";
import { address, seatKey, seats } from "../kept.js";
import { connection } from "../live.js";
import { drawIfChanged } from "../redraw.js";
import { topDialog } from "../taps.js";
import { changes, intents, isStored } from "./intents.js";
import { outboxOf, PROMPT_MS } from "./outbox.js";
import { adoptSentPosts } from "./released.js";

/** @typedef {import("./intents.js").Intent} Intent */

/** The fields that tell one command from another of its kind. */
const TELLING = ["title", "name", "thing", "item", "expression"];
/** Left to the tab that made it, unless that has been closed. */
const ORPHANED_MS = 3000;

const banner = h("p.lost");
const list = h("ul");
const tray = h("section.outbox", { "aria-label": "Sending", "aria-live": "polite" }, banner, list);
const home = part("top");
let [drawing, adopting] = [0, 0];

/** @param {Intent} intent */
function titleOf({ label, command }) {
  const telling = TELLING.map((field) => command[field]).find((each) => typeof each === "string");
  return !telling || label.includes(telling) ? label : `${label} (${telling})`;
}

/** @param {Intent} intent @returns {[string, string?]} How it stands, and any more that should be known. */
function standing(intent) {
  const { state, problem } = intent;
  const perishable = isStored(intent) ? undefined : "This browser's storage is full, so keep this page open.";
  if (state === "waiting") return ["Waiting to send", perishable];
  if (state === "sent") return ["Waiting for an answer", perishable];
  if (state === "cancelling") return ["Cancelling", "It may have arrived already. The server has yet to say."];
  if (problem?.code === "cancelled") return ["Cancelled"];
  return [problem?.mayHaveArrived ? "May not be done" : "Not done", problem?.message];
}

/** @param {Seat} seat */
const isOpen = (seat) => connection.live?.seat.token === seat.token;

/** @param {Intent} intent @param {Seat} seat */
function buttons({ id, state, label, problem, command: { text } }, seat) {
  const outbox = outboxOf(seat);
  const button = (words, onclick) =>
    h("button", { type: "button", "data-key": `${id} ${words}`, "aria-label": `${words}: ${label}`, onclick }, words);
  if (state !== "failed") return state !== "cancelling" && button("Cancel", () => outbox.cancel(id));
  const copy = () => navigator.clipboard.writeText(text).then(() => toast("Copied."));
  const again = button(problem?.code === "moved_on" ? "Send anyway" : "Send again", () => outbox.sendAgain(id));
  return [
    // It is sent again only by someone who can see how the game now stands.
    isOpen(seat) ? again : h("a.button", { href: address(seat, "table") }, "Open the game"),
    Boolean(text && navigator.clipboard) && button("Copy", copy),
    button("Discard", () => outbox.dismiss(id)),
  ];
}

/** @param {Intent} intent @param {Seat} seat */
function line(intent, seat) {
  const [how, more] = standing(intent);
  const { text } = intent.command;
  const isFailed = intent.state === "failed";
  const words = isFailed
    ? h("textarea", { readonly: true, rows: 2, "aria-label": "What you wrote" }, text)
    : h("small.words", { dir: "auto" }, text);
  return h(
    `li.${intent.state}`,
    {},
    h(
      "div.what",
      {},
      h(
        "p",
        {},
        h("b", {}, `${how}: `),
        h("bdi", {}, titleOf(intent)),
        !isOpen(seat) && [", in ", h("bdi", {}, seat.title)],
      ),
      more && h("small", {}, more),
      Boolean(text) && words,
    ),
    h("div.row", {}, buttons(intent, seat)),
  );
}

/** A seat that was forgotten shows and sends nothing, until it is taken again. */
function seated() {
  const kept = new Map(seats().map((seat) => [seatKey(seat), seat]));
  return intents().flatMap((intent) => {
    const seat = kept.get(intent.seat);
    return seat ? [{ intent, seat }] : [];
  });
}

function draw() {
  const { isLost } = connection;
  const all = seated();
  // Most are answered at once, and would only make the page jump.
  const shown = all.filter(
    ({ intent }) => isLost || intent.state === "failed" || Math.abs(Date.now() - intent.madeAt) >= PROMPT_MS,
  );
  clearTimeout(drawing);
  if (shown.length < all.length) drawing = setTimeout(draw, PROMPT_MS / 4);
  drawIfChanged(banner, isLost, () => isLost && "Connection lost. What you see may be out of date. Trying again…");
  drawIfChanged(list, [shown, connection.live?.seat.token], () => shown.map(({ intent, seat }) => line(intent, seat)));
}

/** A dialog puts the rest of the page out of reach, so the tray goes into it. */
function place() {
  const dialog = topDialog();
  if (tray.parentElement === (dialog ?? home)) return;
  if (dialog) dialog.prepend(tray);
  else home.append(tray);
}

/** @param {"flush" | "hurry"} how */
function resume(how) {
  for (const { seat } of seated()) outboxOf(seat)[how]();
}

/** Send what earlier visits left waiting, in every campaign, and show how it goes. */
export function openOutbox() {
  adoptSentPosts();
  changes.addEventListener("change", () => {
    queueMicrotask(draw);
    clearTimeout(adopting);
    adopting = setTimeout(resume, ORPHANED_MS, "flush");
  });
  connection.addEventListener("change", draw);
  connection.addEventListener("up", () => resume("hurry"));
  new MutationObserver(place).observe(document.body, { childList: true, subtree: true, attributeFilter: ["open"] });
  place();
  draw();
  resume("flush");
}
