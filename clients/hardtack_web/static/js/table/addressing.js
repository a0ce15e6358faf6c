/** Who speaks a post, and who hears it. */

import { h } from "../dom.js";
import { redraw } from "../redraw.js";
import { drawPersona, NEW_VOICE, personaFields, personas } from "./persona.js";

/** @returns {[string, string][]} Values and labels, the usual one first. */
function speakers(campaign, everyone) {
  const { me, speaker } = campaign;
  const played = everyone.filter(
    ({ status = "alive", player }) => status === "alive" && (me.role === "referee" || player === me.id),
  );
  const usualFirst = (one, other) => (other.id === speaker) - (one.id === speaker);
  const creatures = played.sort(usualFirst).map(({ id, name }) => [`who:${id}`, `As ${name}`]);
  const narrator = me.role === "referee" ? [["narration", "As narrator"]] : [];
  return [...narrator, ...creatures, ...personas(campaign), ["out_of_character", "Out of character"]];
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
  #aimed;

  /** @param {import("./draft.js").Draft} draft @param {"story" | "talk"} thread */
  constructor(draft, thread) {
    this.draft = draft;
    this.isTalk = thread === "talk";
  }

  /** Go on with a whisper that was begun in the other thread, unless a draft is in hand. */
  whisperTo(to) {
    if (this.draft.fields.text) return;
    this.draft.change({ audience: "whisper", to });
    if (this.#drawn) this.#draw();
  }

  /** A post goes to the scene that is being read, if it may. A draft that is begun keeps its own. */
  aim(scene) {
    this.#aimed = `scene:${scene}`;
    if (this.#drawn) this.#draw();
  }

  /** @param {Json} campaign  The view. @param {Json[]} everyone  The roster's creatures. */
  update(campaign, everyone) {
    const others = campaign.members.filter(
      (each) => each.id !== campaign.me.id && each.role !== "referee" && campaign.me.role !== "spectator",
    );
    this.#options = {
      speaker: speakers(campaign, everyone),
      audience: audiences(campaign),
      others,
      voices: campaign.voices,
    };
    if (this.isTalk) {
      const [everyone, whisper] = ["scene:all", "whisper"].map((wanted) =>
        this.#options.audience.find(([value]) => value === wanted),
      );
      const scenes = this.#options.audience.filter(
        (each) => each !== everyone && each !== whisper && campaign.me.role !== "spectator",
      );
      Object.assign(this.#options, {
        speaker: [["out_of_character", "Out of character"]],
        audience: [everyone, ...scenes, whisper],
      });
    }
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
      ...(speaker.startsWith("who:")
        ? { voice: "in_character", who: speaker.slice("who:".length) }
        : { voice: speaker }),
      ...(speaker.startsWith(NEW_VOICE) && personaFields(speaker, this.draft)),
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
    // A new voice is on the list from now on, with its portrait.
    if (this.draft.fields.speaker === NEW_VOICE) {
      const name = this.fields.speaker.replace(/\s+/g, " ");
      const known = this.#options.speaker?.find(
        ([, label]) => label.localeCompare(`As ${name}`, "en", { sensitivity: "base" }) === 0,
      );
      this.draft.change({ speaker: known?.[0] ?? NEW_VOICE + name, name: undefined, portrait: undefined });
    }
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
    const options = this.#options[name];
    return this.draft.fields[name] ?? (options.find(([value]) => value === this.#aimed) ?? options[0])[0];
  }

  #select(name, label) {
    const chosen = this.#chosen(name);
    const options = this.#options[name];
    const gone = options.some(([value]) => value === chosen) ? [] : [[chosen, "No longer here: choose again"]];
    const onchange = ({ target }) => {
      this.draft.change({ [name]: target.value, ...(name === "speaker" && { portrait: undefined }) });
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
      !this.isTalk && this.#select("speaker", "Voice"),
      this.#select("audience", "Audience"),
      this.#chosen("speaker").startsWith(NEW_VOICE) &&
        drawPersona(this.#chosen("speaker"), this.draft, this.#options.voices, () => this.#draw()),
      this.#chosen("audience") === "whisper" &&
        h(
          "div.listeners.row",
          { role: "group", "aria-label": "Whisper to" },
          listeners.length ? "The referee hears it, and:" : "The referee hears it.",
          listeners,
        ),
    );
  }
}
