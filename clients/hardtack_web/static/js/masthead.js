/** The bar at the top, and the tab's title. */

import { fill, h } from "./dom.js";
import { address, renameSeat } from "./kept.js";

const TABS = { table: "Table", referee: "Referee", replay: "Replay", audit: "Audit" };

const home = () =>
  h("a.home", { href: "#/" }, h("img", { src: "app/icon.svg", alt: "", width: 24, height: 24 }), "Hardtack");

export function plainMasthead() {
  document.title = "Hardtack";
  fill(document.getElementById("masthead"), home());
}

/** @param {Context} context @param {string} screen */
export function seatedMasthead({ seat, live, signal }, screen) {
  const offline = h("p.offline", { role: "status" });
  const reader = h("span.faint", {}, ` · ${seat.name}`);
  const tabs = Object.entries(TABS)
    .filter(([name]) => name !== "referee" || seat.role === "referee")
    .map(([name, label]) => h("a", { href: address(seat, name), "aria-current": name === screen && "page" }, label));
  fill(
    document.getElementById("masthead"),
    home(),
    h("span.campaign", {}, seat.title, reader),
    h("nav", { "aria-label": "Screens" }, tabs),
    offline,
  );
  document.title = `${seat.title} · Hardtack`;
  live.on(
    "connection",
    (isUp) => fill(offline, !isUp && "Connection lost. Trying again; nothing you send will be lost."),
    signal,
  );
  live.watch(
    ["campaign"],
    ({ campaign: { me, published } }) => {
      if (me.name !== seat.name) renameSeat(seat, me.name);
      const mark = h("span.tag", { title: "Anyone with the game's public address can read along" }, "public");
      fill(reader, " ", published && mark, ` · ${me.name}`);
    },
    signal,
  );
  live.watch(
    ["turn"],
    ({ turn }) => {
      document.title = `${turn.mine.length ? "● Your turn · " : ""}${seat.title} · Hardtack`;
    },
    signal,
  );
}
