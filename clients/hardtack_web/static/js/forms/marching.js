/** The marching order: a rank for each character. */

import { h } from "../dom.js";
import { toldApart } from "../namesakes.js";
import { keptForm } from "./drafts.js";
import { labelled, openDialog } from "./parts.js";

/** @param {Json} party  The view. @param {Context} context @param {Json} [draft] */
function rankFields({ characters, ranks }, context, draft) {
  const living = characters.filter((sheet) => sheet.status === "alive");
  const rankOf = (id) =>
    Math.max(
      0,
      ranks.findIndex((rank) => rank.includes(id)),
    );
  const pickers = living.map(({ id }) => {
    const now = draft?.[id] ?? rankOf(id);
    const option = (_, place) => h("option", { selected: place === now }, place ? `Rank ${place + 1}` : "Front rank");
    return h("select", {}, living.map(option));
  });
  const placed = () => living.map(({ id }, at) => [id, pickers[at].selectedIndex]);
  const abreast = (place) => placed().flatMap(([id, rank]) => (rank === place ? [id] : []));
  const field = ({ id, name }, at) => labelled(pickers[at], { label: toldApart(id, name, context) });
  return {
    element: h("div.form", {}, living.map(field)),
    read: () => living.map((_, place) => abreast(place).join(" and ")).filter(Boolean),
    typed: () => Object.fromEntries(placed().filter(([id, rank]) => rank !== rankOf(id))),
  };
}

/** @param {Context} context */
export async function editRanks(context) {
  const party = context.live.views.party ?? (await context.api.view("party"));
  const isSet = party.ranks.length > 0;
  openDialog("Marching order", context.signal, (close) => {
    const send = (ranks) =>
      context.api.send({ type: "ranks.set", ranks }, { label: "Marching order", key: `ranks ${ranks}` }).then(close);
    return [
      h(
        "p.faint",
        {},
        "Monsters' blows fall on the front rank. Missiles reach anyone.",
        !isSet && " No order is set yet.",
      ),
      keptForm(context, "ranks", "Save the order", (draft) => rankFields(party, context, draft), send),
      isSet && h("button.quiet", { onclick: () => send([]) }, "Keep no order"),
    ];
  });
}
