/** Whom a post waits for, and the options if it is a vote. */

import { h } from "../dom.js";
import { redraw } from "../redraw.js";

export class Asking {
  element = h("div.addressing");
  #table;
  #drawn;

  /** @param {import("./draft.js").Draft} draft @param {{fields: Json}} addressing */
  constructor(draft, addressing) {
    this.draft = draft;
    this.addressing = addressing;
  }

  /** @param {Json} campaign  The view. @param {Json} roster  The view. */
  update({ me, members }, { fights }) {
    const others = members.filter((each) => each.id !== me.id && each.role !== "spectator");
    this.#table = {
      isReferee: me.role === "referee",
      isSeated: me.role !== "spectator",
      isFighting: fights.length > 0,
      others,
    };
    this.draw();
  }

  /** A referee's story outside a fight hands the table the turn, unless they say otherwise. */
  get #mode() {
    const { voice, who, to } = this.addressing.fields;
    const isStory = voice !== "out_of_character" && !who && !to;
    return this.draft.fields.awaits ?? (this.#table.isReferee && isStory && !this.#table.isFighting ? "all" : "nobody");
  }

  /** The fields of the command. */
  get fields() {
    const { asked = [], options = "" } = this.draft.fields;
    const vote = {
      options: options
        .split("\n")
        .map((each) => each.trim())
        .filter(Boolean),
      awaits: ["all"],
    };
    return { nobody: {}, some: { awaits: asked }, vote }[this.#mode] ?? { awaits: [this.#mode] };
  }

  /** What is missing, if anything. */
  get problem() {
    const { awaits, options } = this.fields;
    if (options?.length < 2) return "A vote needs two options or more, one to a line.";
    return awaits?.length === 0 ? "Tick whom to wait for." : null;
  }

  /** After a post. */
  reset() {
    this.draft.change({ awaits: undefined, asked: [], options: "" });
    this.#drawn = undefined;
    this.draw();
  }

  #tick({ id, name }) {
    const asked = () => this.draft.fields.asked ?? [];
    const onchange = ({ target }) => {
      const rest = asked().filter((each) => each !== id);
      this.draft.change({ asked: target.checked ? [...rest, id] : rest });
    };
    return h(
      "label",
      {},
      h("input", { type: "checkbox", "data-key": id, checked: asked().includes(id), onchange }),
      name,
    );
  }

  draw() {
    // Drawing again would shut a list that someone has open.
    const now = this.#table && JSON.stringify([this.#table, this.#mode]);
    if (now === this.#drawn || !now) return;
    this.#drawn = now;
    const { isReferee, isSeated, others } = this.#table;
    const modes = {
      nobody: "No wait",
      all: "Wait for all",
      ...(!isReferee && { referee: "Wait for the referee" }),
      some: "Wait for some",
      vote: "Vote",
    };
    const onchange = ({ target }) => {
      this.draft.change({ awaits: target.value });
      this.draw();
    };
    const option = ([value, text]) => h("option", { value, selected: value === this.#mode }, text);
    const oninput = ({ target }) => this.draft.change({ options: target.value });
    const options = {
      rows: 2,
      "aria-label": "Options, one to a line",
      placeholder: "Options, one to a line",
      "data-key": "options",
      oninput,
    };
    redraw(
      this.element,
      isSeated &&
        h("select", { "aria-label": "Wait for", "data-key": "awaits", onchange }, Object.entries(modes).map(option)),
      this.#mode === "some" &&
        h(
          "div.asked.row",
          { role: "group", "aria-label": "Whom to wait for" },
          others.map((each) => this.#tick(each)),
        ),
      this.#mode === "vote" && h("textarea.asked", options, this.draft.fields.options ?? ""),
    );
  }
}
