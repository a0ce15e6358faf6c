/** Creating a character, step by step. */

import { fill, h, toast } from "../dom.js";
import { upload } from "../images.js";
import { drawSheet } from "../sheet.js";
import { commandFields, titleOf } from "./action.js";
import { portrait } from "./emblem.js";
import { focusFirst, openDialog, sendingForm, spoken } from "./parts.js";

const kindOf = (offer) => spoken(titleOf(offer).replace(/^Create[^:]*: /, ""));

/** A player has no use for the switch that makes a character the referee's. */
function forSeat(offer, seat) {
  return seat.role === "referee" ? offer : { ...offer, given: { npc: undefined, ...offer.given } };
}

/** The upload comes first, so that a refused picture leaves no character behind. */
async function create(command, blob, api) {
  const image = blob && (await upload(api, blob));
  const { seq } = await api.send(command);
  const sheets = async (at) =>
    command.npc ? (await api.view("combat", at)).bystanders : (await api.view("party", at)).characters;
  const [before, after] = await Promise.all([sheets(seq - 1), sheets(seq)]);
  const made = after.find(({ id }) => !before.some((old) => old.id === id));
  if (!image) return made;
  if (!made) return toast("The character is not finished, so it has no picture yet.");
  try {
    await api.send({ type: "portrait.set", who: made.id, image });
  } catch (problem) {
    toast(`${made.name} has no picture: ${problem.message}`);
    return made;
  }
  return { ...made, portrait: image };
}

/**
 * @param {Context} context
 * @param {Json} [chosen]  One of the offers, if it is settled.
 */
export async function createCharacter(context, chosen) {
  const { actions } = context.live.views.actions ?? (await context.api.view("actions"));
  const offers = chosen ? [chosen] : actions.filter(({ type }) => type === "character.create");
  if (!offers.length) return toast("You cannot create a character just now.");
  const stage = h("div.stack");
  const picture = portrait();
  const show = (...children) => focusFirst(fill(stage, children));
  let draft;

  function chooseKind() {
    const button = (offer) => h("button", { onclick: () => describe(offer) }, kindOf(offer));
    show(h("h3", {}, "Who will you be?"), h("div.offers.kinds", {}, offers.map(button)));
  }

  function describe(offer) {
    draft = commandFields(forSeat(offer, context.seat), context, { values: draft?.read() });
    const submit = async () => meet(await create(draft.read(), await picture.read(), context.api));
    const back = h("button.quiet", { onclick: chooseKind }, "← Choose again");
    const form = sendingForm("Create", submit, draft.element, picture.element);
    const kind = h("div.heading", {}, h("h3", {}, kindOf(offer)), offers.length > 1 && back);
    fill(stage, offer.label.includes(":") && kind, form);
    focusFirst(form);
  }

  function meet(sheet) {
    if (!sheet) return dialog.close();
    const done = h("button.primary", { onclick: () => dialog.close() }, "Take my seat");
    fill(stage, drawSheet(sheet, context), h("div.row", {}, done));
    done.focus({ preventScroll: true });
    dialog.scrollTo(0, 0);
  }

  const dialog = openDialog("Create a character", context.signal, () => stage);
  if (offers.length > 1) chooseKind();
  else describe(offers[0]);
}
