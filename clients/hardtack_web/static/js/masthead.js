/** The bar at the top, and the tab's title. */

import { fill, h } from "./dom.js";
import { address, isLurking, updateSeat } from "./kept.js";
import { bell } from "./notices/bell.js";
import { openSeatMenu } from "./seat-menu.js";

const TABS = { table: "Table", referee: "Referee", replay: "Replay", audit: "Audit" };

const bar = /** @type {HTMLElement} */ (document.getElementById("masthead"));

const home = () =>
  h(
    "a.home",
    { href: "#/", title: "My campaigns" },
    h("img", { src: "app/icon.svg", alt: "", width: 24, height: 24 }),
    h("span", {}, "Hardtack"),
  );

export function plainMasthead() {
  document.title = "Hardtack";
  fill(bar, home());
}

/** Which campaign this is, and as whom. It opens the seat's menu. @param {Context} context */
function seatButton(context) {
  const { seat, live, signal } = context;
  const reader = h("span.reader", {}, seat.name);
  const draw = ({ campaign: { me, published } }) => {
    if (me.name !== seat.name) updateSeat(Object.assign(seat, { name: me.name }));
    const mark = h("span.tag", { title: "Anyone with the game's public address can read along" }, "public");
    fill(reader, published && [mark, " · "], me.name, seat.isReadOnly && !isLurking(seat) && " · read-only");
  };
  live.watch(["campaign"], draw, signal);
  const onclick = () => openSeatMenu(context);
  const about = { onclick, title: "Your seat", "aria-haspopup": "dialog" };
  return h("button.campaign", about, h("span.title", {}, h("bdi", {}, seat.title)), " ", reader);
}

/** @param {Context} context @param {string} screen */
export function seatedMasthead(context, screen) {
  const { seat, live, signal } = context;
  const tabs = Object.entries(TABS)
    .filter(([name]) => name !== "referee" || (seat.role === "referee" && !seat.isReadOnly))
    .map(([name, label]) => h("a", { href: address(seat, name), "aria-current": name === screen && "page" }, label));
  fill(bar, home(), seatButton(context), bell(seat, signal), h("nav", { "aria-label": "Screens" }, tabs));
  document.title = `${seat.title} · Hardtack`;
  live.watch(
    ["turn"],
    ({ turn }) => {
      document.title = `${turn.mine.length ? "● Your turn · " : ""}${seat.title} · Hardtack`;
    },
    signal,
  );
}
