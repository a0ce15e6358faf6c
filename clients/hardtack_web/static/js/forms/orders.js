/** Standing orders: the game's own switches, and behind a fold the whole list that they stand for. */

import { fill, h, toast } from "../dom.js";
import { toldApart } from "../namesakes.js";
import { redraw } from "../redraw.js";
import { keptForm } from "./drafts.js";
import { grouped, labelled, openDialog } from "./parts.js";
import { rows } from "./rows.js";

const DEFAULTS = { attack: "Attack", pass: "Pass", flee: "Flee" };

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** One order. Its box grows, so that a long sentence shows whole. */
function line(value, place) {
  const input = h("textarea.sentence", { rows: 2 });
  input.value = value ?? "";
  const element = labelled(input, { label: `Order ${place + 1}`, isBare: true });
  return { element, read: () => input.value.replace(/\s+/g, " ").trim() || undefined };
}

/** The first order that fits is followed, so a switch goes in before those that belong after it. */
function switchedOn(orders, label, switches) {
  const later = switches.slice(switches.indexOf(label) + 1);
  const place = orders.findIndex((order) => later.includes(order));
  return orders.toSpliced(place < 0 ? orders.length : place, 0, label);
}

/** The switches and the editor are two faces of one list. @param {Json} standing @param {Json[]} ready */
function orderList({ orders, switches }, ready) {
  const [plain, full] = [h("div.form"), h("div", { onchange: drawPlain })];
  let list;
  const read = () => list.read() ?? [];
  const without = (order) => read().filter((each) => each !== order);

  function set(value) {
    const hint = "The first that fits is followed. The game's manual says how to write your own.";
    list = rows({ label: "Every order", hint, value }, line);
    fill(full, list.element).dispatchEvent(new Event("change", { bubbles: true }));
  }

  function toggle(label) {
    const onchange = ({ target }) => set(target.checked ? switchedOn(read(), label, switches) : without(label));
    const about = { type: "checkbox", checked: read().includes(label), "data-key": label, onchange };
    return labelled(h("input", about), { label });
  }

  function sentence(order) {
    const about = { type: "button", "aria-label": `Remove: ${order}`, onclick: () => set(without(order)) };
    return h("li", {}, h("span", {}, order), h("button.quiet", about, "✕"));
  }

  function drawPlain() {
    const own = read().filter((order) => !switches.includes(order));
    const comeFirst = switches.length > 0 && isSame(own, read().slice(0, own.length));
    const mine = { label: "Your own orders", hint: comeFirst ? "They come before the switches." : undefined };
    redraw(
      plain,
      own.length > 0 && grouped(mine, h("ul.own-orders", {}, own.map(sentence))),
      switches.length > 0 && grouped({ label: "Switches", isBare: true }, switches.map(toggle)),
    );
  }

  const options = ready.map(({ label }) => h("option", {}, label));
  const picker = h("select", {}, h("option", { value: "" }, "Choose…"), options);
  // An order at the end would never be reached behind a broader one of its kind.
  const picked = () => (picker.value ? [picker.value, ...without(picker.value)] : read());
  const onclick = () => {
    const now = picked();
    picker.value = "";
    set(now);
  };
  const add = h("button", { type: "button", onclick }, "Put first");
  const adder = h("div.beside", {}, labelled(picker, { label: "A ready-made order" }), add);
  set(orders);
  const editor = h("details", {}, h("summary", {}, "Write orders in full"), h("div.form", {}, full, adder));
  return { plain, editor, read: picked };
}

/** @param {Json} standing  From the `orders` view. @param {Json[]} ready @param {Json} [draft] */
function orderFields(standing, ready, draft) {
  const shown = { ...standing, ...draft };
  const list = orderList(shown, ready);
  const option = ([value, label]) => h("option", { value, selected: value === shown.default }, label);
  const deed = h("select", {}, Object.entries(DEFAULTS).map(option));
  const atOnce = h("input", { type: "checkbox", checked: shown.at_once });
  // What was left alone is not sent, so it cannot undo a change that was made elsewhere meanwhile.
  const read = () => {
    const now = { orders: list.read(), default: deed.value, at_once: atOnce.checked };
    return Object.fromEntries(Object.entries(now).filter(([name, value]) => !isSame(value, standing[name])));
  };
  const element = h(
    "div.form",
    {},
    list.plain,
    labelled(deed, { label: "In a fight, when away or late" }),
    labelled(atOnce, { label: "Do that at once, without waiting for me" }),
    list.editor,
  );
  return { element, read };
}

/** @param {Context} context @param {string} [who]  By default, the first of those who take this reader's orders. */
export async function editOrders(context, who) {
  const { api, live } = context;
  const [{ standing }, { actions }] = await Promise.all([
    api.view("orders"),
    live.views.actions ?? api.view("actions"),
  ]);
  const subjects = standing.filter((each) => !who || each.who === who);
  if (!subjects.length) return toast("There is nobody to give orders to.");
  const ready = actions.find(({ type }) => type === "orders.set")?.choices.orders ?? [];
  const name = (each) => toldApart(each.who, each.name, context);
  const title = subjects.length > 1 ? "Standing orders" : `Standing orders for ${name(subjects[0])}`;
  openDialog(title, context.signal, (close) => {
    const slot = h("div");
    const show = (place) => {
      const subject = subjects[place];
      const make = (draft) => orderFields(subject, ready, draft);
      const send = (changes) => {
        const command = { type: "orders.set", who: subject.who, ...changes };
        return api.send(command, { label: "Standing orders", key: JSON.stringify(command) }).then(close);
      };
      fill(slot, keptForm(context, `orders ${subject.who}`, "Save orders", make, send));
    };
    const options = subjects.map((each) => h("option", {}, name(each)));
    const picker = h("select", { onchange: ({ target }) => show(target.selectedIndex) }, options);
    show(0);
    return [
      h("p.faint", {}, "Orders answer for you, so nobody has to wait. You are asked the rest."),
      subjects.length > 1 && h("div.form", {}, labelled(picker, { label: "For" })),
      slot,
    ];
  });
}
