/** A post being written, kept in the browser until the server has it. */

import { freshId } from "../api.js";
import { pledgeTo } from "../fairness.js";
import { recall, remember } from "../kept.js";

/**
 * @typedef {object} Fields
 * @property {string} text
 * @property {string[]} images
 * @property {string[]} to  Who hears it, if it is whispered.
 * @property {string} [speaker]  A voice, `who:` and a creature's id, or `name:` and any name.
 * @property {string} [name]  Of a speaker who is new.
 * @property {string} [portrait]  Theirs.
 * @property {boolean} [rides]  It goes with the next action.
 * @property {string} [awaits]  `nobody`, `all`, `referee`, `some` or `vote`.
 * @property {string[]} [asked]  Who the some are.
 * @property {string} [options]  Of a vote, one to a line.
 * @property {string} [audience]  `whisper`, or `scene:` and a scene's name.
 * @property {boolean} [secret]  That audience was private when it was taken up.
 * @property {string[]} [heeded]  The private scenes and waits that have already had their say in the audience.
 * @property {number} [followed]  The writer's latest post to have had its say.
 * @property {string} [led]  The other thread's private audience, if that has had its say.
 */

export class Draft {
  /** An unchanged post goes again under the same id, in case it was stored after all. */
  #id;

  /** @param {import("../api.js").Api} api @param {"story" | "talk"} thread  Each has its own draft. */
  constructor(api, thread) {
    this.api = api;
    const owner = `${api.seat.campaign}:${api.seat.member}${thread === "talk" ? ":talk" : ""}`;
    this.keys = { draft: `draft:${owner}`, sent: `sent:${owner}`, pledge: `pledge:${owner}` };
    /** @type {Fields} */
    this.fields = recall(this.keys.draft, { text: "", images: [], to: [] });
  }

  /** The command that was sent and has had no answer, even before a reload. */
  get unanswered() {
    return recall(this.keys.sent);
  }

  /** @param {Partial<Fields>} changes */
  change(changes) {
    this.#id = undefined;
    remember(this.keys.draft, Object.assign(this.fields, changes));
  }

  /** @param {Json} post  A command. If it is refused, the draft stays. @param {{label?: string, key?: string}} [intent] */
  async send(post, intent) {
    if (!(post.id ?? this.#id)) {
      this.#id = freshId();
      remember(this.keys.pledge, { ...pledgeTo(this.api.seat), id: this.#id });
    }
    const command = { id: this.#id, ...post };
    const pledge = recall(this.keys.pledge);
    this.#id = command.id;
    remember(this.keys.sent, command);
    // Another tab may have had the answer first, and begun the next draft.
    const isCurrent = () => this.unanswered?.id === command.id;
    try {
      const entry = await this.api.send(command, { ...intent, pledge: pledge?.id === command.id ? pledge : undefined });
      Object.assign(this.fields, { text: "", images: [], rides: undefined });
      if (isCurrent()) this.change({});
      return entry;
    } finally {
      if (isCurrent()) remember(this.keys.sent, null);
    }
  }
}
