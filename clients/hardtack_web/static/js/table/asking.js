/** Whom a post waits for, and the options if it is a vote. */

import { h } from "../dom.js";
import { drawIfChanged } from "../redraw.js";
import { list, ticks } from "./choice.js";

const WORDS = { label: "Wait for", question: "Does the game wait for answers?" };
const MODES = {
  nobody: "No wait",
  all: "Wait for all",
  referee: "Wait for the referee",
  some: "Wait for some",
  vote: "Vote",
};

export class Asking {
  element = h("div.awaits");
  /** Whom to wait for, or what to vote on. */
  details = h("div.asked.row");
  /** @type {Json} */
  #me = {};
  /** @type {Json[]} */
  #members = [];
  #isFighting = false;

  /**
   * @param {import("./draft.js").Draft} draft
   * @param {{speaker: import("./speaker.js").Speaker, audience: import("./audience.js").Audience}} post
   * @param {() => void} changed
   */
  constructor(draft, post, changed) {
    this.draft = draft;
    this.post = post;
    this.changed = changed;
  }

  /** @param {Json} campaign  The view. @param {Json} roster  The view. */
  update({ me, members }, { fights }) {
    this.#me = me;
    this.#members = members;
    this.#isFighting = fights.length > 0;
  }

  /** The fields of the command. @returns {Json} */
  get fields() {
    const lines = (this.draft.fields.options ?? "").split("\n");
    const vote = { options: lines.map((each) => each.trim()).filter(Boolean), awaits: ["all"] };
    return { nobody: {}, some: { awaits: this.#asked }, vote }[this.#mode] ?? { awaits: [this.#mode] };
  }

  /** What is missing, if anything. */
  get problem() {
    const { awaits, options } = this.fields;
    if (options?.length < 2) return "A vote needs two options or more, one to a line.";
    return awaits?.length === 0 ? "Tick whom to wait for." : null;
  }

  draw() {
    const [{ role }, mode] = [this.#me, this.#mode];
    const modes = Object.entries(MODES).filter(([name]) => name !== "referee" || role !== "referee");
    const choose = (awaits) => {
      this.draft.change({ awaits });
      this.changed();
    };
    drawIfChanged(this.element, [role, mode], () => role !== "spectator" && list(WORDS, modes, mode, choose));
    drawIfChanged(this.details, [mode, mode === "some" && this.#readers], () => [
      mode === "some" && this.#whom(),
      mode === "vote" && this.#options(),
    ]);
  }

  /** A referee's story outside a fight hands the table the turn, unless they say otherwise. */
  get #mode() {
    if (this.#me.role === "spectator") return "nobody";
    const { voice, who } = this.post.speaker.fields;
    const isStory = voice !== "out_of_character" && !who && !("to" in this.post.audience.readers);
    return this.draft.fields.awaits ?? (this.#me.role === "referee" && isStory && !this.#isFighting ? "all" : "nobody");
  }

  /** Only those who read a post can answer it. */
  get #readers() {
    const mayAnswer = (each) => each.id !== this.#me.id && each.role !== "spectator";
    return this.#members.filter((each) => mayAnswer(each) && this.post.audience.isReadBy(each));
  }

  get #asked() {
    return this.#readers.map(({ id }) => id).filter((id) => this.draft.fields.asked?.includes(id));
  }

  #whom() {
    const boxes = ticks(this.#readers, this.#asked, (asked) => this.draft.change({ asked }));
    return h("div.row", { role: "group", "aria-label": "Whom to wait for" }, "Wait for:", boxes);
  }

  #options() {
    const oninput = ({ target }) => this.draft.change({ options: target.value });
    const words = {
      "aria-label": "Options, one to a line",
      placeholder: "What can they vote for?\nOne option to a line",
    };
    return h("textarea", { ...words, rows: 2, "data-key": "options", oninput }, this.draft.fields.options ?? "");
  }
}
