/** What the game waits for. What waits on me comes first, with a button for each answer. */

import { h } from "../dom.js";
import { createCharacter, openAction } from "../forms/index.js";
import { redraw } from "../redraw.js";
import { deadline, since } from "../times.js";
import { wayButtons } from "./ways.js";

const capitalised = (words) => words[0].toUpperCase() + words.slice(1);
const isFor = (action, who) => action.given.who === who || action.choices.who?.some((pick) => pick.value === who);
/** What is aimed at someone is likeliest to be wanted in a fight, then the fight's own commands. */
const rank = (action) => ("target" in action.choices ? 0 : action.type.startsWith("combat.") ? 1 : 2);

/** An action that takes a choice's options in one of its fields answers it, and can say more. */
function canAnswer({ schema }, { options }) {
  const offersAll = (field) => options.every(({ name }) => field.enum?.includes(name));
  return Object.values(schema.properties).some(offersAll);
}

function others(waits, { members }) {
  const name = (wait) => members.find((member) => member.id === wait.member)?.name ?? "the referee";
  const soonest = waits.filter((wait) => wait.due).sort((a, b) => a.due.localeCompare(b.due))[0];
  const names = new Intl.ListFormat("en").format(new Set(waits.map(name)));
  return waits.length > 0 && h("p.others", {}, `Waiting for ${names} `, since(soonest ?? waits[0]), soonest && deadline(soonest));
}

class Turn {
  element = h("section.turn", { "aria-label": "What the game waits for" });
  /** The weapon that each creature last chose. @type {Map<string, string>} */
  #weapons = new Map();

  constructor(context, showActions) {
    this.context = context;
    this.showActions = showActions;
  }

  /** A second tap before the answer would be taken for the next turn. */
  async #send(command, rider) {
    if (this.element.ariaBusy === "true") return;
    this.element.ariaBusy = "true";
    try {
      await (rider ? rider.sendAtOnce(command) : this.context.api.send(command));
    } finally {
      this.element.ariaBusy = "false";
    }
  }

  #answers(wait, actions) {
    const { who, choice, options } = wait;
    const fuller = actions.filter((action) => action.type !== "choice.make" && isFor(action, who) && canAnswer(action, wait));
    const buttons = options.map(({ name, label }) => {
      const onclick = () => this.#send({ type: "choice.make", choice, option: name });
      return h("button.primary", { "data-key": `${choice} ${name}`, onclick }, capitalised(label));
    });
    return [buttons, fuller.map((action) => this.#opener(action, { who }))];
  }

  #attacks(action, who) {
    const weapons = action.choices.weapon ?? [];
    const onchange = ({ target }) => this.#weapons.set(who, target.value);
    const option = ({ value, label }) => h("option", { value, selected: value === this.#weapons.get(who) }, label);
    const weapon =
      weapons.length > 1 &&
      h("select", { "aria-label": "Weapon", "data-key": `${who} weapon`, onchange }, h("option", { value: "" }, "usual weapon"), weapons.map(option));
    const strike = (target) => {
      const command = { type: action.type, who, ...action.given, target, ...(weapon.value && { weapon: weapon.value }) };
      const isWhole = action.schema.required.every((field) => field in command);
      const { rider } = this.context;
      return isWhole ? this.#send(command, rider?.isOn && rider) : openAction(action, this.context, { values: command });
    };
    const button = ({ value, label }) =>
      h("button.primary", { "data-key": `${who} ${value}`, onclick: () => strike(value) }, `Attack ${label}`);
    return [action.choices.target.map(button), weapon];
  }

  #opener(action, values, label = capitalised(action.verb.replaceAll("-", " "))) {
    const onclick = () => openAction(action, this.context, { values });
    return h("button", { "data-key": `${values.who} ${action.label}`, title: action.label, onclick }, `${label}…`);
  }

  /** Everything that the creature may do is here, whichever rule offers it. */
  #deeds({ who }, actions) {
    const own = actions.filter((action) => isFor(action, who)).sort((a, b) => rank(a) - rank(b));
    const attack = own.find((action) => action.type === "combat.attack" && action.choices.target);
    const isAmbiguous = (action) => own.some((other) => other !== action && other.verb === action.verb);
    const opener = (action) => this.#opener(action, { who }, isAmbiguous(action) ? action.label : undefined);
    if (!attack) return own.map(opener);
    const summary = h("summary.button", { "data-key": `${who} other` }, "Other");
    const other = h("details.other", { "data-key": who }, summary, h("div.row", {}, own.map(opener)));
    return [this.#attacks(attack, who), other];
  }

  /** Letting a post go by. A referee who passes has nothing to add. */
  #pass({ post, kind, options, commands }) {
    const onclick = () => this.#send({ type: "post.pass", post });
    if (!commands.includes("post.pass")) return null;
    return h("button", { "data-key": `${post} pass`, onclick }, kind === "referee" ? "Nothing to add" : options ? "Abstain" : "Pass");
  }

  /** A vote stays in sight until it closes, so that it can be changed. */
  #ballots({ post, ballots, mine, may_vote }, { members }) {
    if (!may_vote) return h("span.others.count", {}, ballots.map(({ option, voters }) => `${option} · ${voters.length}`).join(", "));
    const name = (id) => members.find((member) => member.id === id)?.name;
    return ballots.map(({ option, voters }) => {
      const onclick = () => this.#send({ type: "vote.cast", post, option });
      const about = { "data-key": `${post} ${option}`, "aria-pressed": String(option === mine), title: voters.map(name).join(", "), onclick };
      return h(mine ? "button" : "button.primary", about, option, voters.length > 0 && ` · ${voters.length}`);
    });
  }

  #mine(wait, actions, ballots) {
    const ways = wait.ways && wayButtons(wait.ways, (command) => this.#send(command));
    const buttons = ways ? ways : wait.post ? [ballots, this.#pass(wait)] : wait.kind === "choice" ? this.#answers(wait, actions) : wait.kind === "action" && this.#deeds(wait, actions);
    const kind = !wait.post ? "div.wait" : wait.options ? "div.wait.of-post" : "div.wait.of-post.one-tap";
    return h(kind, {}, h("p", {}, h("b", {}, wait.text), " ", since(wait), deadline(wait)), buttons && h("div.row", {}, buttons));
  }

  /** What moves a whole fight or a chore along, for whoever may do that. */
  #steering(waits, actions) {
    const hasMonsters = waits.some((wait) => wait.mine && wait.kind === "action");
    const steers = (action) =>
      action.type === "monsters.attack" ? hasMonsters : action.type === "phase.end" && waits.some((wait) => wait.mine && wait.fight);
    const buttons = actions.filter(steers).map((action) => this.#opener(action, {}, action.label));
    if (waits.some((wait) => wait.mine && wait.kind === "referee" && !wait.fight && !wait.post && !wait.ways)) {
      buttons.push(h("button", { "data-key": "actions", onclick: this.showActions }, "Find an action"));
    }
    return buttons.length > 0 && h("div.row", {}, buttons);
  }

  #welcome({ me }, { characters }, actions) {
    const isPlaying = characters.some((sheet) => sheet.player === me.id && sheet.status === "alive");
    if (me.role !== "player" || isPlaying || !actions.some((action) => action.type === "character.create")) return null;
    const button = h("button.primary", { "data-key": "create", onclick: () => createCharacter(this.context) }, "Create a character");
    return h("div.wait.row", {}, h("b", {}, "You have no character in play."), button);
  }

  draw({ campaign, party, waiting: { waiting, votes }, actions: { actions } }) {
    const mine = waiting.filter((wait) => wait.mine);
    const ballots = (post) => votes.filter((vote) => vote.post === post).map((vote) => this.#ballots(vote, campaign));
    const welcome = this.#welcome(campaign, party, actions);
    this.element.classList.toggle("mine", mine.length > 0 || welcome !== null);
    redraw(
      this.element,
      welcome,
      this.#steering(waiting, actions),
      mine.map((wait) => this.#mine(wait, actions, ballots(wait.post))),
      others(waiting.filter((wait) => !wait.mine), campaign),
      votes
        .filter(({ post }) => !mine.some((wait) => wait.post === post))
        .map(({ post }) => h("div.vote.row", { role: "group", "aria-label": `The vote of entry ${post}` }, h("span.others", {}, "Vote:"), ballots(post))),
    );
  }
}

/** @param {import("../main.js").Context} context @param {() => void} showActions @returns {HTMLElement} */
export function turn(context, showActions) {
  const panel = new Turn(context, showActions);
  context.live.watch(["campaign", "party", "waiting", "actions"], (views) => panel.draw(views), context.signal);
  return panel.element;
}
