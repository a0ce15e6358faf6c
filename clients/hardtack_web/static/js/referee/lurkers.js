/** The public address, at which anyone can read along. */

import { h } from "../dom.js";
import { confirm } from "../forms/confirm.js";
import { sendingForm } from "../forms/parts.js";
import { copyable, loopbackWarning, otherWays } from "./links.js";
import { panel, reading } from "./panel.js";

/** @param {Context} context */
export function lurkers(context) {
  const { api } = context;
  const change = (method) => () => api.fetch(method, "public-address").then(address.reload);
  const withdraw = () =>
    confirm(context, {
      title: "Withdraw the address?",
      label: "Withdraw",
      warning: "It stops working for good, wherever you have posted it. Publishing again makes another.",
      send: change("DELETE"),
    });
  const closed = "Anyone with the address reads what a spectator reads. They need no seat, and can change nothing.";
  const open = (link) => [
    copyable("Public address", link, "Anyone who has it can read along."),
    otherWays(link, api),
    loopbackWarning(link),
    h("div.row", {}, h("button", { onclick: withdraw }, "Withdraw the address")),
  ];
  const draw = ({ link }) =>
    link ? open(link) : sendingForm("Publish an address", change("POST"), h("p.faint", {}, closed));
  const address = reading(context, "public-address", draw, { events: ["address.", "dice.rekeyed"] });
  return panel("Lurkers", address.element);
}
