/** What the panels of the referee's screen share. */

import { Problem } from "../api.js";
import { hasEvent } from "../current.js";
import { fill, h } from "../dom.js";
import { openAction } from "../forms/index.js";
import { actionButton } from "../forms/menu.js";
import { redraw } from "../redraw.js";
import { whileShown } from "../views.js";

/** @param {string} title @param {...Child} children */
export const panel = (title, ...children) =>
  h("section.card.stack.referee", { "aria-label": title }, h("h2", {}, title), children);

/** A small button in a list. @param {string} text @param {string} about  Tells it from its like. @param {() => unknown} onclick */
export const lineButton = (text, about, onclick) =>
  h("button.quiet", { type: "button", "aria-label": `${text}: ${about}`, onclick }, text);

/** @param {Context} context @param {string} id @returns {string | undefined} */
export const memberName = ({ live }, id) => live.views.campaign?.members.find((each) => each.id === id)?.name;

/**
 * An element that follows some views while it is on show.
 * @param {Context} context @param {string[]} names @param {(views: Json) => Child} draw
 */
export function following(context, names, draw) {
  const element = h("div.stack");
  whileShown(element, context, names, (views) => redraw(element, draw(views)));
  return element;
}

/**
 * An element that shows what no view holds. While it is on show, it reads again after an entry
 * that has one of the `events`, after a lost connection, and every so often if it is told to.
 * @param {Context} context @param {string} path @param {(answer: any) => Child} draw
 * @param {{events: string[], everyMs?: number}} changes  An event is named by the start of its type.
 */
export function reading(context, path, draw, { events, everyMs }) {
  const { api, live, signal } = context;
  const [content, doubt] = [h("div.stack"), h("p.problem", { role: "status", hidden: true })];
  const element = h("div.stack", {}, doubt, content);
  let asked = 0;
  let drawn = "";

  async function reload() {
    if (!element.offsetWidth || document.hidden) return;
    const mine = ++asked;
    try {
      const answer = await api.get(path);
      if (mine !== asked) return;
      const now = JSON.stringify([answer, live.views.campaign?.members]);
      if (now !== drawn) redraw(content, draw(answer));
      drawn = now;
      doubt.hidden = true;
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (mine === asked) fill(doubt, `This may be out of date. ${problem.message}`).hidden = false;
    }
  }

  whileShown(element, context, [], reload);
  live.on("entries", (passages) => passages.some((each) => hasEvent(each, ...events)) && reload(), signal);
  live.on("connection", (isUp) => isUp && reload(), signal);
  document.addEventListener("visibilitychange", reload, { signal });
  if (everyMs) {
    const timer = setInterval(reload, everyMs);
    signal.addEventListener("abort", () => clearInterval(timer));
  }
  return { element, reload };
}

/**
 * Buttons for some of these offers, in the order of their types.
 * @param {Json[]} actions @param {string[]} types @param {Context} context @param {(action: Json) => string} [text]
 */
export function buttonsFor(actions, types, context, text) {
  const found = types.flatMap((type) => actions.filter((each) => each.type === type));
  return (
    found.length > 0 && h("div.offers", {}, ...found.map((action) => actionButton(action, context, text?.(action))))
  );
}

/** Buttons for those of some commands that are on offer. @param {Context} context @param {string[]} types */
export const offers = (context, types) =>
  following(context, ["actions"], ({ actions }) => buttonsFor(actions.actions, types, context));

/**
 * Open a command's form, on offer or not.
 * @param {Context} context @param {string} type @param {{label: string, given?: Json, values?: Json}} options
 */
export async function openCommand(context, type, { label, given, values }) {
  const { commands } = context.live.views.commands ?? (await context.api.view("commands"));
  openAction({ ...commands.find((each) => each.type === type), label, given }, context, { values });
}
