/** A form that shows what its command would do, and sends only what it has shown. */

import { Problem } from "../api.js";
import { fill, h } from "../dom.js";
import { sendingForm } from "../forms/parts.js";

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

/**
 * @param {Context} context
 * @param {object} options
 * @param {string} options.label  On its button.
 * @param {HTMLElement} options.choices  The inputs on which the preview depends.
 * @param {() => Json | string} options.read  The command, or a sentence on what it still lacks.
 * @param {import("../forms/inputs.js").Control} options.reason
 * @param {() => void} options.onDone
 */
export function previewedForm({ api, live, signal }, { label, choices, read, reason, onDone }) {
  const stage = h("div.preview.stack", { role: "status", "aria-label": "Preview", tabindex: 0 });
  /** What has been shown, and so may be sent. @type {{command: Json, preview: Json} | undefined} */
  let shown;
  let asked = 0;
  let typing = 0;

  /** @param {Child} content @param {typeof shown} [sendable] */
  function show(content, sendable) {
    asked++;
    shown = sendable;
    fill(stage, content);
    confirm.disabled = !sendable;
  }

  /** @param {Json} command @returns {Promise<Json | Problem | undefined>} Nothing, if it has been overtaken. */
  async function ask(command) {
    const mine = ++asked;
    const answer = await api
      .fetch("POST", "previews", { body: { command }, tries: 3, signal })
      .then((response) => response.json())
      .catch((problem) => {
        if (problem instanceof Problem) return problem;
        throw problem;
      });
    return mine === asked ? answer : undefined;
  }

  const again = (/** @type {string} */ why) => [
    h("p.problem", {}, why),
    h("div.row", {}, h("button", { type: "button", onclick: () => [stage.focus(), look()] }, "Preview again")),
  ];

  async function look() {
    const command = read();
    if (typeof command === "string") return show(h("p.faint", {}, command));
    show(h("p.faint", {}, "Working out what it would do…"));
    const preview = await ask(command);
    if (preview instanceof Problem) show(again(preview.message));
    else if (preview) {
      show(drawn(preview), { command, preview });
      if (preview.latest < live.head.seq) await recheck();
    }
  }

  /** A post changes nothing, and is let by. Anything else has to be looked at. */
  async function recheck() {
    const before = shown;
    const preview = before && (await ask(before.command));
    if (!before || !preview) return;
    if (!(preview instanceof Problem) && gist(preview) === gist(before.preview)) before.preview = preview;
    else if (!isSending) show(again("The game has moved on, and this would now do something else."));
  }

  let isSending = false;
  async function submit() {
    if (!shown) return;
    const command = { ...shown.command, reason: reason.read(), latest: shown.preview.latest };
    isSending = true;
    try {
      await api.send(command, { label });
      onDone();
    } finally {
      isSending = false;
      if (form.closest("dialog[open]")) recheck();
    }
  }

  const form = sendingForm(label, submit, choices, stage, reason.element);
  const confirm = /** @type {HTMLButtonElement} */ (form.querySelector("[type=submit]"));
  choices.addEventListener("input", () => {
    show(h("p.faint", {}, "Working out what it would do…"));
    clearTimeout(typing);
    typing = setTimeout(look, TYPING_MS);
  });
  live.on("entries", () => form.isConnected && !isSending && recheck(), signal);
  look();
  return form;
}
