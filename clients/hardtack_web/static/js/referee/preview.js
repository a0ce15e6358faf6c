/** A form that shows what its command would do, and sends only what it has shown. */

import { Problem } from "../api.js";
import { fill, h } from "../dom.js";
import { keptForm } from "../forms/drafts.js";
import { words } from "../forms/inputs.js";

const TYPING_MS = 200;

/** @param {string} title @param {Child[]} items @param {string} [manner] */
function part(title, items, manner = "") {
  const list = items.map((each) => h("li", {}, each));
  return list.length > 0 && h(`div.${manner}`, {}, h("h3", {}, title), h("ul", {}, list));
}

/** @param {Json} preview */
function drawn({ lines, fates, changes, rolls, unsettled, may_be_refused: risk, undone, unlisted }) {
  const entries = undone.map(({ seq, lines }) => [h("span.faint", {}, `${seq} `), lines.join(" ")]);
  const later = unlisted > 0 ? [`And what was done in ${unlisted.toLocaleString()} later entries.`] : [];
  const isIdle = fates.length + changes.length + rolls.length === 0;
  return [
    part("Who is affected", fates, "problem"),
    part("The story will say", lines),
    part("What changes", changes),
    part("New dice are rolled when you confirm", rolls),
    part("Those dice will decide", unsettled),
    risk && part("Some dice would have it refused", [risk]),
    isIdle && h("p", {}, "No sheet or fight changes."),
    part("What is undone", [...entries, ...later]),
  ];
}

/** All that it says, whichever entry it follows. @param {Json} preview */
const gist = (preview) => JSON.stringify({ ...preview, latest: null });

/** What one command would do, kept true as the game goes on. */
class Preview {
  element = h("div.preview.stack", { role: "status", "aria-label": "Preview", tabindex: -1 });
  /** What is on show, and so may be sent. @type {{command: Json, preview: Json} | undefined} */
  shown;
  #asked = 0;
  #typing = 0;

  /** @param {Context} context @param {() => void} onChange  Of `shown`. */
  constructor(context, onChange) {
    this.context = context;
    this.onChange = onChange;
  }

  /** @param {Json | string} command  Or a sentence on what it still lacks. */
  of(command) {
    clearTimeout(this.#typing);
    if (typeof command === "string") return this.#show(h("p.faint", {}, command));
    this.#show(h("p.faint", {}, "Working out what it would do…"));
    this.#typing = setTimeout(() => this.#look(command), TYPING_MS);
  }

  /** A post changes nothing, and is let by. Anything else has to be looked at. */
  async recheck() {
    const before = this.shown;
    const now = before && (await this.#ask(before.command));
    if (!before || !now) return;
    if (gist(now) === gist(before.preview)) before.preview = now;
    else this.#stop("The game has moved on, and this would now do something else.", before.command);
  }

  async #look(command) {
    const preview = await this.#ask(command);
    if (!preview) return;
    this.#show(drawn(preview), { command, preview });
    if (preview.latest < this.context.live.head.seq) await this.recheck();
  }

  /** @returns {Promise<Json | undefined>} Nothing, if it was refused or has been overtaken. */
  async #ask(command) {
    const { api, signal } = this.context;
    const mine = ++this.#asked;
    try {
      const preview = await (await api.fetch("POST", "previews", { body: { command }, tries: 3, signal })).json();
      return mine === this.#asked ? preview : undefined;
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (mine === this.#asked) this.#stop(problem.message, command);
    }
  }

  #stop(why, command) {
    const onclick = () => {
      this.element.focus();
      this.of(command);
    };
    this.#show([h("p.problem", {}, why), h("div.row", {}, h("button", { type: "button", onclick }, "Preview again"))]);
  }

  /** @param {Child} content @param {Preview["shown"]} [shown] */
  #show(content, shown) {
    this.#asked++;
    this.shown = shown;
    fill(this.element, content);
    this.onChange();
  }
}

/**
 * @param {Context} context
 * @param {object} options
 * @param {string} options.name  Of its draft.
 * @param {string} options.label  On its button.
 * @param {(draft?: Json) => Required<Omit<import("../forms/inputs.js").Control, "key">>} options.choices
 *   The inputs on which the preview depends. They read as the command, or as a sentence on what it still lacks.
 * @param {{hint: string, isRequired?: boolean}} options.reason
 * @param {() => void} options.onDone
 */
export function previewedForm(context, { name, label, choices, reason, onDone }) {
  /** @type {HTMLButtonElement | null} */
  let button = null;
  const allow = () => button?.toggleAttribute("disabled", !preview.shown);
  const preview = new Preview(context, allow);
  let isSending = false;

  function make(draft) {
    const own = choices(draft);
    const why = words({}, { label: "Reason", ...reason, value: draft?.reason });
    own.element.addEventListener("input", () => preview.of(own.read()));
    preview.of(own.read());
    const element = h("div.form", {}, own.element, preview.element, why.element);
    return { element, read: why.read, typed: () => ({ ...own.typed(), reason: why.read() }) };
  }

  async function submit(why) {
    const { shown } = preview;
    if (!shown) return;
    isSending = true;
    try {
      await context.api.send({ ...shown.command, reason: why, latest: shown.preview.latest }, { label });
      onDone();
    } finally {
      isSending = false;
      recheck();
    }
  }

  const recheck = () => !isSending && form.closest("dialog[open]") && preview.recheck();
  const form = keptForm(context, name, label, make, submit);
  button = form.querySelector("button[type=submit]");
  allow();
  context.live.on("entries", recheck, context.signal);
  return form;
}
