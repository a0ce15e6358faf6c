/** Showing who reads the next post, and asking when that is in doubt. */

import { h } from "../dom.js";
import { drawIfChanged } from "../redraw.js";
import { EVERYONE, SCENE, WHISPER } from "./audience.js";
import { list, ticks } from "./choice.js";
import { icon } from "./icons.js";

const WORDS = { label: "Audience", question: "Who reads this post?" };

const sceneLabel = (scene) => `In ${scene.name}${scene.private ? " (private)" : ""}`;

export class Addressing {
  element = h("div.audience");
  /** Whom a whisper is to. */
  listeners = h("div.listeners.row", { role: "group", "aria-label": "Whisper to" });
  /** A question, with a button for each likely answer. */
  question = h("div.question.row", { role: "status" });

  /** @param {import("./audience.js").Audience} audience @param {() => void} answered */
  constructor(audience, answered) {
    this.audience = audience;
    this.answered = answered;
  }

  /** In a few words, for the Post button. */
  get brief() {
    const { readers, doubt, isPrivate, names } = this.audience;
    if (doubt) return "to whom?";
    if ("to" in readers) return `to ${readers.to.length ? names : this.audience.referees}`;
    return isPrivate ? `in ${readers.scene}` : "to everyone";
  }

  /** In full, unless it is everyone. */
  get sentence() {
    const { doubt, isPrivate, names } = this.audience;
    if (doubt) return "Choose who reads this.";
    return isPrivate ? `Only ${names} will read this.` : "";
  }

  draw() {
    const { readers, doubt, isPrivate, scenes, listeners, unanswered } = this.audience;
    const chosen = doubt ? "" : "to" in readers ? WHISPER : SCENE + readers.scene;
    /** @type {import("./choice.js").Option[]} */
    const options = [[SCENE + EVERYONE.scene, "To everyone"]];
    for (const scene of scenes) options.push([SCENE + scene.name, sceneLabel(scene)]);
    options.push([WHISPER, "Whisper"]);
    if (doubt) options.unshift(["", "Choose who reads it"]);
    const choose = (value) =>
      value && this.audience.choose(value === WHISPER ? { to: this.#remaining } : { scene: value.slice(SCENE.length) });
    drawIfChanged(this.element, [options, chosen, isPrivate], () => [
      isPrivate && icon("lock"),
      list(WORDS, options, chosen, choose),
    ]);

    const to = chosen === WHISPER && this.#remaining;
    drawIfChanged(this.listeners, [to, listeners], () => to && this.#listeners(to));
    drawIfChanged(this.question, [doubt, doubt && options, unanswered], () => this.#question());
  }

  /** Those of a whisper who can still hear it. */
  get #remaining() {
    const { readers, listeners } = this.audience;
    return listeners.map(({ id }) => id).filter((id) => "to" in readers && readers.to.includes(id));
  }

  #listeners(to) {
    const boxes = ticks(this.audience.listeners, to, (ids) => this.audience.choose({ to: ids }));
    const { referees } = this.audience;
    return boxes.length ? [`To ${referees}, and:`, boxes] : `To ${referees} alone.`;
  }

  #question() {
    const { readers, doubt, usual, scenes, unanswered } = this.audience;
    const answer = (label, readers) => {
      const onclick = () => {
        this.audience.choose(readers());
        this.answered();
      };
      return h("button", { type: "button", "data-key": label, onclick }, label);
    };
    if (!doubt)
      return (
        unanswered && [
          h("p", {}, `Entry ${unanswered.post} waits for you in private.`),
          answer("Answer it", () => unanswered.readers),
        ]
      );
    const sceneOf = (each) => scenes.find((scene) => scene.private && scene.name === each.scene);
    const scene = sceneOf(readers) ?? sceneOf(usual);
    return [
      h("p", {}, h("b", {}, doubt), " Who reads your next post?"),
      scene && answer(sceneLabel(scene), () => ({ scene: scene.name })),
      answer("to" in readers ? "Those who are left" : `Only ${this.audience.referees}`, () => ({
        to: this.#remaining,
      })),
      answer("Everyone", () => EVERYONE),
    ];
  }
}
