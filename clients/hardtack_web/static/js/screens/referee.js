/** The referee's screen. */

import { fill, h } from "../dom.js";
import { actionMenu } from "../forms/index.js";
import { address } from "../kept.js";
import { album } from "../referee/album.js";
import { encounter } from "../referee/encounter.js";
import { lurkers } from "../referee/lurkers.js";
import { members } from "../referee/members.js";
import { panel } from "../referee/panel.js";
import { deadlines, notes, onStage, overrides } from "../referee/running.js";
import { webhooks } from "../referee/webhooks.js";

/** @param {HTMLElement} root @param {Context} context */
export function mount(root, context) {
  if (context.seat.role !== "referee") return location.replace(address(context.seat, "table"));
  const everything = () => panel("Every action", actionMenu(context));
  const column = (...panels) =>
    h(
      "div.stack",
      {},
      panels.map((draw) => draw(context)),
    );
  const columns = [
    column(onStage, encounter, overrides, everything),
    column(members, lurkers, deadlines, notes, webhooks, album),
  ];
  const title = h("h1", {}, "Behind the screen");
  fill(root, h("div.page.wide.referee", {}, title, h("div.panels", {}, columns)));
}
