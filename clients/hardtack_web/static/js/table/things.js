/** What can be done with an item, reached from the item itself. */

import { h } from "../dom.js";
import { openAction } from "../forms/action.js";
import { barredButtons, capitalised, settled, takes } from "../forms/offers.js";
import { openDialog } from "../forms/parts.js";
import { nameOf } from "../namesakes.js";
import { redraw } from "../redraw.js";
import { whileShown } from "../views.js";

const TAKE = "item.take";
const POOL = "item.pool";
const USE = "item.use";
const WITH_ANY_ITEM = [USE, "item.drop", POOL];
/** The fields in which an offer names an item. */
const NAMING = ["item", "light"];

/**
 * The offers are followed only while this is open, since they are too large to follow with every sheet.
 * @param {Json} item @param {Context} context
 * @param {(views: Json) => {offers: {action: Json, label: string}[], barred: Json[]}} find
 */
function openDeeds(item, context, find) {
  const panel = h("div.row.deeds");
  openDialog(item.name, context.signal, (close) => {
    const button = ({ action, label }) => {
      const onclick = () => {
        close();
        const title = `${label}: ${item.name}`;
        openAction({ ...action, title, label: title }, context);
      };
      return h("button", { "data-key": label, onclick }, `${label}…`);
    };
    whileShown(panel, context, ["actions"], ({ actions }) => {
      const { offers, barred } = find(actions);
      const none = !offers.length && !barred.length && h("p", {}, "You can do nothing with it just now.");
      redraw(panel, offers.map(button), barredButtons(barred), none);
    });
    return [Boolean(item.text) && h("p.faint", {}, item.text), panel];
  });
}

/** @param {Json} item @param {string} who  Who carries it. @param {Context} context */
export function openCarried(item, who, context) {
  openDeeds(item, context, ({ actions, barred }) => ({
    offers: actions
      .filter((action) => action.type !== TAKE && takes(action, "who", who))
      .sort((one, other) => Number(other.type === USE) - Number(one.type === USE))
      .flatMap((action) =>
        NAMING.filter((field) => takes(action, field, item.name)).map((field) => ({
          action: settled(action, { who, [field]: item.name }),
          label: action.type === POOL ? "Put in the party's store" : capitalised(action.verb),
        })),
      ),
    barred: barred.filter((each) => each.who === who && WITH_ANY_ITEM.includes(each.type)),
  }));
}

/** @param {Json} item @param {Json} where  The fields of `item.take` that say where it lies. @param {Context} context */
export function openLying(item, where, context) {
  openDeeds(item, context, ({ actions, barred }) => {
    const taking = actions.filter((action) => action.type === TAKE && takes(action, "item", item.name));
    const label = ({ given }) => (taking.length > 1 ? `Take, for ${nameOf(given.who, context)}` : "Take");
    return {
      offers: taking.map((action) => ({
        action: settled(action, { item: item.name, ...where }),
        label: label(action),
      })),
      barred: barred.filter(({ type }) => type === TAKE),
    };
  });
}
