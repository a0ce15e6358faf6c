/** One frame: what the entry changed, and the sheets as they then stood. */

import { fill, h } from "../dom.js";
import { drawParticulars, drawSheet } from "../sheet.js";

function wording({ what, before, after }) {
  if (before == null) return after === "yes" ? `now ${what}` : `+ ${what}${after === 1 ? "" : ` ${after}`}`;
  if (after == null) return before === "yes" ? `no longer ${what}` : `− ${what}`;
  return `${what} ${before} → ${after}`;
}

/** @param {Json} frame */
export function drawChanges({ changes }) {
  const rows = [...new Set(changes.map((each) => each.who))].map((who) => {
    const theirs = changes.filter((each) => each.who === who);
    return h(
      "li.row",
      {},
      h("b", {}, theirs[0].name),
      theirs.map((each) => h("span.change", {}, wording(each))),
    );
  });
  return rows.length > 0 && h("ul.changes", { "aria-label": "What it changed" }, rows);
}

/** A sheet that was unfolded stays so from frame to frame. */
export function showSheets(place, { party, combat, changes }, context) {
  const unfolded = [...place.querySelectorAll("details[open]")].map((each) => each.dataset.of);
  const focused = place.querySelector("details:focus-within")?.dataset.of;
  const card = (sheet) => {
    const theirs = changes.filter((each) => each.who === sheet.id);
    const folding = { "data-of": sheet.id, open: unfolded.includes(sheet.id) };
    const whole = h(
      "details",
      folding,
      h("summary", {}, "Whole sheet"),
      h("div.particulars", {}, drawParticulars(sheet)),
    );
    const drawn = h(
      `div.card.${theirs.length ? "changed" : ""}`,
      {},
      drawSheet(sheet, context, { brief: true }),
      whole,
    );
    for (const stat of sheet.stats.filter(({ label }) => theirs.some(({ what }) => what === label))) {
      drawn.querySelector(`[data-stat="${CSS.escape(stat.name)}"]`)?.classList.add("changed");
    }
    return drawn;
  };
  const group = (title, sheets) => sheets.length > 0 && [h("h2", {}, title), h("div.sheets", {}, sheets.map(card))];
  const isOutsider = ({ id }) => !party.characters.some((each) => each.id === id);
  fill(
    place,
    group("The party", party.characters),
    combat.fights.map(({ name, round, round_name: unit, combatants }) =>
      group(
        [name, " ", h("small.faint", {}, `${unit} ${round}`)],
        combatants.map((each) => each.sheet).filter(isOutsider),
      ),
    ),
    group("Nearby", combat.bystanders),
  );
  if (focused) place.querySelector(`[data-of="${CSS.escape(focused)}"] summary`)?.focus({ preventScroll: true });
}
