/** Where a member writes. */

import { Problem } from "../api.js";
import { fill, h } from "../dom.js";
import { PICTURES } from "../images.js";
import { isLurking } from "../kept.js";
import { drawIfChanged } from "../redraw.js";
import { Addressing } from "./addressing.js";
import { Asking } from "./asking.js";
import { Attachments } from "./attachments.js";
import { Audience } from "./audience.js";
import { Draft } from "./draft.js";
import { icon } from "./icons.js";
import { Rider } from "./rider.js";
import { Speaker } from "./speaker.js";

const PROMPTS = { story: "Write here. [[2d6]] rolls dice.", talk: "Say something, out of character." };
const ON_TURN = "Describe it, then tap your action.";

/** Put a roll at the caret, with its dice selected for typing over. */
function insertRoll(text) {
  const dice = text.value.slice(text.selectionStart, text.selectionEnd) || "1d20";
  const start = text.selectionStart + "[[".length;
  text.setRangeText(`[[${dice}]]`);
  text.focus();
  text.setSelectionRange(start, start + dice.length);
  text.dispatchEvent(new Event("input"));
}

const tool = (label, title, drawing, onclick) =>
  h("button.quiet.tool", { type: "button", "aria-label": label, title, onclick }, icon(drawing), h("span", {}, label));

/**
 * @typedef {object} Host  The threads that it sits under.
 * @property {(command: Json, entry: Json) => Promise<void>} posted  It may turn to another thread, so no more is typed until it is done.
 * @property {() => void} show  Bring this composer into view.
 * @property {() => void} changed  Its audience may have changed.
 */

export class Composer {
  #text = h("textarea", { rows: 1, "aria-label": "Your post" });
  #files = h("input", { type: "file", accept: PICTURES, multiple: true, hidden: true });
  #problem = h("p.problem", { role: "alert" });
  #button = h("button.primary.post-button");
  #tools = h("fieldset.tools");
  element = h("form.composer", { hidden: true, "aria-label": "Write a post" });
  /** Shown in its place. */
  why = h("p.faint.silent", { hidden: true }, "Spectators can write here once the referee allows it.");
  /** What the button says while something is on its way. */
  #doing = "";
  #prompt = "";

  /** @param {Context} context @param {"story" | "talk"} thread @param {Host} host */
  constructor(context, thread, host) {
    const { api, seat, live, signal } = context;
    const changed = () => this.#draw();
    this.context = context;
    this.host = host;
    this.draft = new Draft(api, thread, this.element);
    this.speaker = new Speaker(this.draft, thread, changed);
    this.audience = new Audience(this.draft, thread, changed);
    this.addressing = new Addressing(this.audience, () => this.#answered());
    this.asking = new Asking(this.draft, this, changed);
    this.rider = new Rider(this.draft, this);
    this.attachments = new Attachments(this.draft, () => {
      this.#button.focus();
      this.forgetRefusal();
      this.#draw();
    });
    this.#lay();
    this.#listen();
    this.#showDraft();
    const update = ({ campaign, roster, turn }) => {
      const isSilent = seat.role === "spectator" && (thread === "story" || !campaign.options.spectator_talk);
      this.element.hidden = isLurking(seat) || Boolean(seat.isReadOnly) || isSilent;
      this.why.hidden = !(isSilent && thread === "talk") || isLurking(seat);
      this.#prompt = thread === "story" && turn.attacks.length ? ON_TURN : PROMPTS[thread];
      this.speaker.update(campaign, roster.creatures);
      this.asking.update(campaign, roster);
      this.rider.update(roster, turn);
      this.audience.update(campaign, turn);
    };
    live.watch(["campaign", "roster", "turn"], update, signal);
    if (this.draft.unanswered) this.#send(this.draft.unanswered).catch(() => {});
  }

  get isBegun() {
    return Boolean(this.#text.value.trim() || this.draft.fields.images.length);
  }

  focus() {
    this.#text.focus();
  }

  comeForward() {
    this.host.show();
  }

  /**
   * Send the draft. A refusal is shown here, and thrown too.
   * @param {Json} [more]  Other fields of the command. @param {import("./rider.js").Intent} [intent]
   */
  async post(more = {}, intent = undefined) {
    const fault = this.#fault;
    if (fault) {
      fill(this.#problem, fault);
      throw new Problem("unready", fault);
    }
    const { images } = this.draft.fields;
    const fields = { ...this.speaker.fields, ...this.audience.fields, ...this.asking.fields };
    return this.#send({ type: "post.write", text: this.#text.value, images, ...fields, ...more }, intent);
  }

  /** As `post`, from one of the composer's own buttons. @param {Json} [more] */
  submit(more) {
    if (this.#doing) return;
    this.post(more).catch(() => {});
  }

  get #fault() {
    if (this.#doing) return "Wait a moment: your post is still on its way.";
    if (!this.isBegun) return "Write something first, or add an image.";
    if (this.audience.doubt) return "Nothing was sent. Choose who reads it first.";
    return this.speaker.problem ?? this.asking.problem;
  }

  #lay() {
    const mayAdd = this.context.seat.role !== "spectator";
    const extras = [
      tool("Dice", "Roll dice with the post, such as [[2d6+1]]", "die", () => insertRoll(this.#text)),
      tool("Image", "Add an image or a photo", "picture", () => this.#files.click()),
    ];
    fill(
      this.#tools,
      this.addressing.element,
      h("div.manner", {}, this.speaker.element, this.asking.element, mayAdd && extras),
      this.addressing.listeners,
      this.speaker.persona,
      this.asking.details,
      this.rider.element,
    );
    const above = h(
      "div.above",
      {},
      this.#problem,
      this.rider.remedies,
      this.addressing.question,
      this.attachments.element,
    );
    fill(this.element, above, this.attachments.pile, this.#text, this.#button, this.#tools, this.#files);
  }

  #listen() {
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
    });
    this.#text.addEventListener("input", () => {
      this.draft.change({ text: this.#text.value });
      this.speaker.pin();
      if (!this.isBegun) this.forgetRefusal();
      this.#draw();
    });
    this.#text.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.element.requestSubmit();
    });
    this.#text.addEventListener("paste", ({ clipboardData }) => {
      if (clipboardData?.files.length && !clipboardData.getData("text")) this.#attach([...clipboardData.files]);
    });
    this.#files.addEventListener("change", () => {
      this.#attach([...(this.#files.files ?? [])]);
      this.#files.value = "";
    });
    addEventListener("storage", (event) => this.#hearOtherTab(event), { signal: this.context.signal });
    this.addressing.element.addEventListener("change", () => this.forgetRefusal());
  }

  #hearOtherTab(event) {
    if (!this.draft.reread(event)) return;
    this.#showDraft();
    this.#draw();
  }

  #showDraft() {
    if (this.#text.value !== this.draft.fields.text) this.#text.value = this.draft.fields.text;
  }

  #answered() {
    this.forgetRefusal();
    this.focus();
  }

  forgetRefusal() {
    if (this.rider.remedies.contains(document.activeElement)) this.#button.focus();
    fill(this.#problem);
    fill(this.rider.remedies);
  }

  #draw() {
    const { brief, sentence } = this.addressing;
    for (const part of [this.addressing, this.speaker, this.asking, this.rider, this.attachments]) part.draw();
    this.element.dataset.audience = this.audience.doubt ? "doubtful" : this.audience.isPrivate ? "private" : "open";
    this.#text.placeholder = sentence || this.#prompt;
    this.#button.title = sentence || "Everyone will read this.";
    drawIfChanged(this.#button, [this.#doing, brief], () => [
      this.#doing || "Post",
      h("small", { "aria-hidden": "true" }, brief),
    ]);
    this.host.changed();
  }

  /** The button keeps its focus, which a disabled one would lose. */
  async #while(doing, job) {
    const set = (words) => {
      this.#doing = words;
      this.#text.readOnly = this.#tools.disabled = !!words;
      for (const part of [this.attachments.element, this.attachments.pile, this.addressing.question])
        part.inert = !!words;
      this.#button.ariaDisabled = words ? "true" : null;
      this.#draw();
    };
    this.forgetRefusal();
    set(doing);
    try {
      const done = await job();
      fill(this.#problem);
      return done;
    } catch (refusal) {
      if (refusal instanceof Error) fill(this.#problem, refusal.message);
      throw refusal;
    } finally {
      this.#showDraft();
      set("");
    }
  }

  #send(command, intent) {
    return this.#while("Sending…", async () => {
      const entry = await this.draft.send(command, intent);
      await this.host.posted(command, entry).catch(() => {}); // It has been sent, whatever else fails.
      if (!this.context.signal.aborted) for (const part of [this.speaker, this.audience]) part.afterPost();
      return entry;
    });
  }

  #attach(files) {
    if (this.#doing) return;
    this.#while("Uploading…", () => this.attachments.add(files)).catch(() => {});
  }
}
