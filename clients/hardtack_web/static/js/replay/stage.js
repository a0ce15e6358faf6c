/** One frame: the entry, what it changed, and the sheets as they then stood. */

import { fill, h } from "../dom.js";
import { entryLink } from "../kept.js";
import { redraw } from "../redraw.js";
import { copyable } from "../referee/links.js";
import { drawParticulars, drawSheet } from "../sheet.js";
import { drawPassage } from "../story.js";

const PROVABLE = ["dice.rolled", "roll.revealed", "roll.corrected"];

/** @param {Json} change */
function wording({ what, before, after }) {
  if (what === "on stage") return after ? "comes into play" : "out of play";
  if (what === "status") return `now ${after}`;
  if (before == null) return after === "yes" ? `now ${what}` : `+ ${what}${after === 1 ? "" : ` ${after}`}`;
  if (after == null) return before === "yes" ? `no longer ${what}` : `− ${what}`;
  return `${what} ${before} → ${after}`;
}

/** @param {Json} frame */
function drawChanges({ changes }) {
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

/**
 * A sheet that was unfolded stays so from frame to frame.
 * @param {HTMLElement} place @param {Json} frame @param {Context} context
 */
function showSheets(place, { party, combat, changes }, context) {
  const card = (sheet) => {
    const theirs = changes.filter((each) => each.who === sheet.id);
    const whole = h(
      "details",
      { "data-key": sheet.id },
      h("summary", { "data-key": `open ${sheet.id}` }, "Whole sheet"),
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
  redraw(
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
}

export class Stage {
  #viewing;
  #goTo;
  #current = h("div.card.stack.current", { "aria-live": "polite", tabindex: -1 });
  #leadUp = h("div.lead-up");
  telling = h("div.stack.telling", {}, this.#current, this.#leadUp);
  sheets = h("section.stack");
  link = h("section.link");

  /** @param {import("../past/watching.js").Viewing} viewing @param {(seq: number) => void} goTo */
  constructor(viewing, goTo) {
    this.#viewing = viewing;
    this.#goTo = goTo;
  }

  /** @param {Json[]} frames  The entry to show comes last, after those that lead up to it. */
  show(frames) {
    const { seat, linkTo } = this.#viewing;
    const [frame, ...earlier] = frames.toReversed();
    const hasDice = frame.entry.events.some(({ type }) => PROVABLE.includes(type));
    const proof = hasDice && h("p", {}, h("a", { href: linkTo("audit", frame.seq) }, "Proof of these dice"));
    const told = earlier.map((each) => this.#told(each));
    fill(this.#current, this.#told(frame), drawChanges(frame), proof);
    fill(this.#leadUp, told.length > 0 && h("h2", {}, "Before that, the latest first"), told);
    showSheets(this.sheets, frame, this.#viewing);
    fill(
      this.link,
      copyable("Link to this entry", entryLink(seat, frame.seq), "Any member can open it, and sees their own view."),
    );
  }

  clear() {
    for (const each of [this.#current, this.#leadUp, this.sheets, this.link]) fill(each);
  }

  /** Bring the entry into view, from wherever on the screen it was asked for. */
  reveal() {
    this.#current.focus({ preventScroll: true });
    this.#current.scrollIntoView({ block: "center" });
  }

  /** Its number leads to it here, through the same eyes. @param {Json} frame */
  #told({ seq, passage }) {
    const { seat, watched } = this.#viewing;
    // "Mentions you" is said to whoever is watched.
    const context = { ...this.#viewing, seat: { ...seat, member: watched?.id ?? seat.member } };
    const drawn = drawPassage(passage, context, { controls: false });
    const number = /** @type {HTMLAnchorElement} */ (drawn.querySelector("a.number"));
    number.href = this.#viewing.linkTo("replay", seq);
    number.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.#goTo(seq);
      this.#current.focus({ preventScroll: true });
    });
    return drawn;
  }
}
