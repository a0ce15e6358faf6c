/** Who speaks a post, and who hears it. */

import { h } from "../dom.js";
import { redraw } from "../redraw.js";

/** @returns {[string, string][]} Values and labels, the usual one first. */
function speakers({ me, speaker }, offer) {
  const usualFirst = (one, other) => (other.value === speaker) - (one.value === speaker);
  const creatures = [...(offer.choices.who ?? [])].sort(usualFirst).map((pick) => [`who:${pick.value}`, `As ${pick.label}`]);
  const narrator = me.role === "referee" ? [["narration", "As narrator"]] : [];
  return [...narrator, ...creatures, ["out_of_character", "Out of character"]];
}

function audiences({ me, scenes }) {
  const isReferee = me.role === "referee";
  const mine = scenes
    .filter((scene) => isReferee || scene.members.includes(me.id))
    .map((scene) => [`scene:${scene.name}`, `In ${scene.name}${scene.private ? " (private)" : ""}`]);
  const everyone = ["scene:all", "To everyone"];
  return [...(isReferee ? [everyone, ...mine] : [...mine, everyone]), ["whisper", "Whisper"]];
}

export class Addressing {
  element = h("div.addressing");
  #options = {};
  #drawn;

  /** @param {import("./draft.js").Draft} draft */
  constructor(draft) {
    this.draft = draft;
  }

  /** @param {object} campaign  The view. @param {object} offer  The action that writes a post. */
  update(campaign, offer) {
    const others = campaign.members.filter((each) => each.id !== campaign.me.id && each.role !== "referee");
    this.#options = { speaker: speakers(campaign, offer), audience: audiences(campaign), others };
    this.#follow();
    // Drawing again would shut a list that someone has open.
    const now = JSON.stringify(this.#options);
    if (now !== this.#drawn) this.#draw();
    this.#drawn = now;
  }

  /** The fields of the command. */
  get fields() {
    const [speaker, audience] = [this.#chosen("speaker"), this.#chosen("audience")];
    return {
      ...(speaker.startsWith("who:") ? { voice: "in_character", who: speaker.slice("who:".length) } : { voice: speaker }),
      ...(audience === "whisper" ? { to: this.draft.fields.to } : { scene: audience.slice("scene:".length) }),
    };
  }

  /** Hold the draft to who began it and for whom, even if their scene closes meanwhile. */
  pin() {
    const speaker = this.#chosen("speaker");
    this.draft.change({ audience: this.#chosen("audience"), ...(speaker.startsWith("who:") && { speaker }) });
  }

  /** After a post, follow the scene again. A whisper goes on until it is ended. */
  unpin() {
    if (this.draft.fields.audience !== "whisper") this.draft.change({ audience: undefined });
    if (!this.#drawn) return;
    this.#follow();
    this.#draw();
  }

  /** Once the server has the voice that was chosen here, go by the server, as other clients do. */
  #follow() {
    const { speaker, text } = this.draft.fields;
    if (!text && speaker === this.#options.speaker[0][0]) this.draft.change({ speaker: undefined });
  }

  #chosen(name) {
    return this.draft.fields[name] ?? this.#options[name][0][0];
  }

  #select(name, label) {
    const chosen = this.#chosen(name);
    const options = this.#options[name];
    const gone = options.some(([value]) => value === chosen) ? [] : [[chosen, "No longer here: choose again"]];
    const onchange = ({ target }) => {
      this.draft.change({ [name]: target.value });
      this.#draw();
    };
    const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
    return h("select", { "aria-label": label, "data-key": name, onchange }, [...gone, ...options].map(option));
  }

  #listener({ id, name }) {
    const onchange = ({ target }) => {
      const rest = this.draft.fields.to.filter((each) => each !== id);
      this.draft.change({ to: target.checked ? [...rest, id] : rest });
    };
    const checked = this.draft.fields.to.includes(id);
    return h("label", {}, h("input", { type: "checkbox", "data-key": id, checked, onchange }), name);
  }

  #draw() {
    const listeners = this.#options.others.map((member) => this.#listener(member));
    redraw(
      this.element,
      this.#select("speaker", "Voice"),
      this.#select("audience", "Audience"),
      this.#chosen("audience") === "whisper" &&
        h("div.listeners.row", { role: "group", "aria-label": "Whisper to" }, "The referee hears it, and:", listeners),
    );
  }
}
