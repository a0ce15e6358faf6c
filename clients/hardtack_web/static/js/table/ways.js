/** Buttons for whole commands that the server has worded. */

import { h } from "../dom.js";
import { redraw } from "../redraw.js";

const ROLLS_ROWS = ["table.consulted", "timer.rolled", "dice.rolled"];

/** @param {{label: string, typed: string, command: Json}[]} ways @param {(command: Json, label: string) => Promise<unknown>} send */
export function wayButtons(ways, send) {
  return ways.map(({ label, typed, command }) =>
    h("button", { "data-key": typed, onclick: () => send(command, label) }, label),
  );
}

/** Under an entry, the fights that can still start from its rows. @param {Json} passage @param {Context} context */
export function rowFights({ seq, lines }, { seat, live, api, signal }) {
  const hasRows = lines.some((line) => ROLLS_ROWS.includes(line.type) || line.rolls?.some((roll) => roll.row));
  if (seat.role !== "referee" || !hasRows) return null;
  const element = h("div.row.ways");
  const draw = ({ roster }) => {
    const ways = roster.rows.filter(({ command }) => command.entry === seq);
    element.hidden = ways.length === 0;
    redraw(
      element,
      wayButtons(ways, (command, label) => api.send(command, { label, key: JSON.stringify(command) })),
    );
  };
  live.watch(["roster"], draw, signal);
  return element;
}
