/** The marching order: a rank for each character. */

import { h } from "../dom.js";
import { labelled, openDialog, sendingForm } from "./parts.js";

/** @param {Json} party  The view. @param {Context} context */
export function editRanks({ characters, ranks }, context) {
  const living = characters.filter((sheet) => sheet.status === "alive");
  const pickers = living.map(({ id }) => {
    const now = Math.max(
      0,
      ranks.findIndex((rank) => rank.includes(id)),
    );
    return h(
      "select",
      {},
      living.map((_, place) =>
        h("option", { value: place, selected: place === now }, place ? `Rank ${place + 1}` : "Front rank"),
      ),
    );
  });
  const abreast = (place) => living.filter((_, at) => Number(pickers[at].value) === place).map(({ id }) => id);
  const chosen = () => living.map((_, place) => abreast(place).join(" and ")).filter(Boolean);
  openDialog("Marching order", context.signal, (close) => {
    const send = (order) => context.api.send({ type: "ranks.set", ranks: order }).then(close);
    const fields = h(
      "div.form",
      {},
      living.map(({ name }, at) => labelled(pickers[at], { label: name })),
    );
    return [
      h("p.faint", {}, "Monsters' blows fall on the front rank. Missiles reach anyone."),
      sendingForm("Save the order", () => send(chosen()), fields),
      ranks.length > 0 ? h("button.quiet", { onclick: () => send([]) }, "Keep no order") : null,
    ];
  });
}
