/** Sending the draft together with an action, and what to do when the action is refused. */

import { fill, h } from "../dom.js";

export class Rider {
  #box = h("input", { type: "checkbox", onchange: () => this.draft.change({ rides: this.#box.checked }) });
  element = h("label.rides", { hidden: true }, this.#box, "Post this with my next action");
  /** What can be done about a refusal. */
  remedies = h("div.remedies.row");
  #isFighting = false;

  /**
   * @param {import("./draft.js").Draft} draft
   * @param {import("./addressing.js").Addressing} addressing
   * @param {(more: object) => Promise<Json | undefined>} post  Sends the draft with these fields, or throws.
   */
  constructor(draft, addressing, post) {
    Object.assign(this, { draft, addressing, post });
  }

  /** The words that could go with an action. Table talk is no part of a deed. */
  get text() {
    const { text } = this.draft.fields;
    return text.trim() && this.addressing.fields.voice !== "out_of_character" ? text : "";
  }

  /** Unless they say otherwise, what a fighter has written in the open is for their blow. */
  get isOn() {
    const { who, to } = this.addressing.fields;
    return Boolean(this.text) && (this.draft.fields.rides ?? (this.#isFighting && Boolean(who) && !to));
  }

  /** @param {Json} roster  The view. */
  update({ fights }) {
    this.#isFighting = fights.length > 0;
    this.draw();
  }

  draw() {
    this.element.hidden = !(this.#isFighting && this.text);
    this.#box.checked = !this.element.hidden && this.isOn;
  }

  /** @param {Json} command  It becomes the draft's action. Hand-thrown dice belong to the whole entry. */
  async send({ faces, ...action }) {
    try {
      return await this.post({ action, faces });
    } catch (refusal) {
      // The composer shows whatever goes wrong with these.
      const button = (kind, label, more) =>
        h(kind, { type: "button", onclick: () => this.post(more).catch(() => {}) }, label);
      fill(
        this.remedies,
        refusal.fields?.includes("declare") &&
          button("button.primary", "Post, and declare the action", { action, declare: true }),
        button("button", "Post without the action", {}),
      );
      throw refusal;
    }
  }

  /** With no form to show a refusal. It is thrown only if the composer is out of sight. */
  async sendAtOnce(command) {
    try {
      await this.send(command);
    } catch (refusal) {
      if (!this.remedies.offsetParent) throw refusal;
    }
  }
}
