/** The public address, at which anyone can read along. */

import { fill, h } from "../dom.js";
import { sendingForm } from "../forms/parts.js";
import { copyable, loopbackWarning, panel } from "./panel.js";

/** @param {Context} context */
export function lurkers({ api, live, signal }) {
  const stage = h("div.stack");
  let asked = 0;

  async function load() {
    const mine = ++asked;
    const { link } = await api.get("public-address");
    if (mine !== asked) return;
    const change = (method) => () => api.fetch(method, "public-address").then(load);
    const closed = h(
      "p.faint",
      {},
      "Anyone with the address reads what a spectator reads. They need no seat, and can change nothing.",
    );
    const open = link && [copyable("Public address", link, "Anyone who has it can read along."), loopbackWarning(link)];
    fill(
      stage,
      link
        ? sendingForm("Withdraw the address", change("DELETE"), open)
        : sendingForm("Publish an address", change("POST"), closed),
    );
  }

  // Another referee may change it, and a dead address must not stay on offer.
  const touches = (entry) => entry.events.some(({ type }) => type.startsWith("address."));
  live.on("entries", (entries) => entries.some(touches) && load(), signal);
  load();
  return panel("Lurkers", stage);
}
