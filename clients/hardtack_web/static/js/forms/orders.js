/** A character's standing orders. */

import { h, toast } from "../dom.js";
import { labelled, openDialog, sendingForm } from "./parts.js";
import { rows } from "./rows.js";
import { fields } from "./schema.js";

/** One order. Its box grows, so that a long sentence shows whole. */
function line(value, place) {
  const input = h("textarea.sentence", { rows: 2 });
  input.value = value ?? "";
  const element = labelled(input, { label: `Order ${place + 1}`, isBare: true });
  return { element, read: () => input.value.replace(/\s+/g, " ").trim() || undefined };
}

function orderList(orders, ready, hint) {
  const list = rows({ label: "Orders", hint, value: orders }, line);
  const picker = h(
    "select",
    {},
    h("option", { value: "" }, "Choose…"),
    ready.map(({ label }) => h("option", { value: label }, label)),
  );
  // An order at the end would never be reached behind a broader one of its kind.
  const onclick = () => {
    if (picker.value) list.element.querySelector("ol").prepend(list.add(picker.value));
    picker.value = "";
  };
  const add = h("button", { type: "button", onclick }, "Put first");
  const adder = h("div.beside", {}, labelled(picker, { label: "A ready-made order" }), add);
  const element = h("div.form", {}, list.element, ready.length > 0 && adder);
  const read = () => [...(picker.value ? [picker.value] : []), ...(list.read() ?? [])];
  return { element, read };
}

/** @param {Json} sheet @param {Context} context */
export async function editOrders(sheet, context) {
  const { actions } = context.live.views.actions ?? (await context.api.view("actions"));
  const offer = actions.find(({ type }) => type === "orders.set");
  if (!offer) return toast(`You cannot give ${sheet.name} orders just now.`);
  const hint = offer.schema.properties.orders?.description;
  const { element, read } = fields({ ...offer, given: { who: sheet.id } }, context, {
    values: { default: sheet.default, at_once: sheet.at_once },
    controls: { orders: orderList(sheet.orders_text, offer.choices.orders ?? [], hint) },
  });
  const why = "Orders answer for you at once, so that the table need not wait for your next visit.";
  openDialog(`Standing orders for ${sheet.name}`, context.signal, (close) => [
    h("p.faint", {}, why),
    sendingForm("Save orders", () => context.api.send(read()).then(close), element),
  ]);
}
