/** Overruling the game: its past, its sheets and its options. */

import { h } from "../dom.js";
import { offers, panel } from "./panel.js";
import { reachingBack } from "./reaching-back.js";

/** @param {Context} context */
export function thePast(context) {
  const hint = h("p.faint", {}, "These also start from the story: tap the number beside an entry.");
  return panel("The past", h("div.offers", {}, reachingBack(context)), hint);
}

/** @param {Context} context */
export function overrides(context) {
  const types = ["damage.deal", "fact.set", "monster.hide", "combatant.remove", "ruling.record"];
  const note = h("p.faint", {}, "The log records every override, and who made it.");
  return panel("Overrides", offers(context, types), note);
}

/** @param {Context} context */
export const options = (context) => panel("Options and house rules", offers(context, ["option.set", "modules.set"]));
