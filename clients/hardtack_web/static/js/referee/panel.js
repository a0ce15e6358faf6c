/** What the panels of the referee's screen share. */

import { h, toast } from "../dom.js";
import { openAction } from "../forms/index.js";
import { actionButton } from "../forms/menu.js";
import { labelled, refill } from "../forms/parts.js";

/** @typedef {Context} Context */

export const panel = (title, ...children) =>
  h("section.card.stack", { "aria-label": title }, h("h2", {}, title), children);

export const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** A small button in a list. `about` tells it from its like on other lines. */
export const lineButton = (text, about, onclick) =>
  h("button.quiet", { type: "button", "aria-label": `${text}: ${about}`, onclick }, text);

/** An element that follows some views. @param {Context} context @param {string[]} names */
export function following({ live, signal }, names, draw) {
  const element = h("div.stack");
  live.watch(names, (views) => refill(element, draw(views)), signal);
  return element;
}

/** Buttons for those of some commands that are on offer. @param {string[]} types */
export function offers(context, types) {
  return following(context, ["actions"], ({ actions }) => {
    const found = types.flatMap((type) => actions.actions.filter((each) => each.type === type));
    return h(
      "div.offers",
      {},
      found.map((action) => actionButton(action, context)),
    );
  });
}

/** Open a command's form, on offer or not. @param {Context} context @param {string} type */
export async function openCommand(context, type, { label, given, values }) {
  const { commands } = await context.api.view("commands");
  openAction({ ...commands.find((each) => each.type === type), label, given }, context, { values });
}

/** Text to copy. The clipboard API would need HTTPS. */
export function copyable(label, text, hint) {
  const input = h("input", { readonly: true, value: text, onfocus: () => input.select() });
  const onclick = () => {
    input.focus();
    toast(document.execCommand("copy") ? "Copied." : "It is selected: copy it yourself.");
  };
  const copy = h("button", { type: "button", onclick }, "Copy");
  return h("div.beside", {}, labelled(input, { label, hint }), copy);
}

export function loopbackWarning(link) {
  const isLoopback = /^(127(\.\d+){3}|\[::1?\]|0\.0\.0\.0|(.+\.)?localhost)$/;
  const warning =
    "This link works only on the computer that runs the server. For other devices, start the " +
    "server with --host and --public-url, and make a new link.";
  return isLoopback.test(new URL(link).hostname) && h("p.problem", {}, warning);
}

/** A member's link, which the server gives only once. */
export function invitation(name, link) {
  return h(
    "div.stack.notice",
    {},
    copyable(`Link for ${name}`, link, "It is shown only now. Whoever has it has the seat."),
    loopbackWarning(link),
  );
}
