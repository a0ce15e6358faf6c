/** Sending the draft together with an action, and what to do when the action is refused. */

import { Problem } from "../api.js";
import { fill, h } from "../dom.js";

/** @typedef {{label?: string}} Intent  As for `api.send`. */

export class Rider {
  #box = h("input", { type: "checkbox", onchange: () => this.draft.change({ rides: this.#box.checked }) });
  element = h("label.rides", { hidden: true }, this.#box, "Post this with my next action");
  /** What can be done about a refusal. */
  remedies = h("div.remedies.row");
  /** There is a fight, or a deed is awaited. */
  #isActing = false;

  /** @param {import("./draft.js").Draft} draft @param {import("./composer.js").Composer} composer */
  constructor(draft, composer) {
    this.draft = draft;
    this.composer = composer;
  }

  /** What could go with an action, in words. Table talk is no part of a deed. */
  get text() {
    const { text, images } = this.draft.fields;
    const isPosted = this.draft.unanswered && !this.draft.unanswered.action;
    if (isPosted || this.composer.speaker.fields.voice === "out_of_character") return "";
    return text.trim() ? text : images.length ? "The attached images" : "";
  }

  /** Unless they say otherwise, what is written is for the next deed. A whisper is not, since it would hide the deed. */
  get isOn() {
    const isUsual = this.#isActing && !("to" in this.composer.audience.readers);
    return Boolean(this.text) && (this.draft.fields.rides ?? isUsual);
  }

  /** @param {Json} roster  The view. @param {Json} turn  The view. */
  update({ fights }, { mine }) {
    this.#isActing = fights.length > 0 || mine.some(({ kind, ways }) => ["action", "choice"].includes(kind) || ways);
  }

  draw() {
    this.element.hidden = !(this.isOn || (this.#isActing && this.text));
    this.#box.checked = this.isOn;
  }

  /**
   * @param {Json} command  It becomes the draft's action. Hand-thrown dice belong to the whole entry.
   * @param {Intent} [intent]
   */
  async send({ faces, ...action }, intent) {
    try {
      return await this.composer.post({ action, faces }, intent);
    } catch (refusal) {
      if (refusal instanceof Problem && !["cancelled", "unready"].includes(refusal.code))
        this.#offer(action, faces, intent, refusal);
      throw refusal;
    }
  }

  /** With no form to show a refusal, the composer does. @param {Json} command @param {Intent} [intent] */
  async sendAtOnce(command, intent) {
    try {
      return await this.send(command, intent);
    } catch (refusal) {
      if (!(refusal instanceof Problem)) throw refusal;
      if (refusal.code !== "cancelled") this.composer.comeForward();
    }
  }

  #offer(action, faces, intent, { fields }) {
    const post = (more) => () => this.composer.submit(more);
    const actAlone = () => {
      this.composer.forgetRefusal();
      return this.draft.api.send({ ...action, faces }, intent);
    };
    const button = (kind, label, onclick) => h(kind, { type: "button", onclick }, label);
    fill(
      this.remedies,
      fields.includes("declare")
        ? button("button.primary", "Post, and declare the action", post({ action, declare: true }))
        : button("button", "Act without the post", actAlone),
      button("button", "Post without the action", post({})),
    );
  }
}
