/** What the game waits for. What waits on me comes first, with a button for each answer. */

import { h, toast } from "../dom.js";
import { createCharacter, openAction } from "../forms/index.js";
import { redraw } from "../redraw.js";
import { deadline, since } from "../times.js";
import { wayButtons } from "./ways.js";

const capitalised = (words) => words[0].toUpperCase() + words.slice(1);
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const isFor = (action, who) => action.given.who === who || action.choices.who?.some((pick) => pick.value === who);
/** What is aimed at someone is likeliest to be wanted in a fight, then the fight's own commands. */
const rank = (action) => ("target" in action.choices ? 0 : action.type.startsWith("combat.") ? 1 : 2);

function others(waits, { members }) {
  const name = (wait) => members.find((member) => member.id === wait.member)?.name ?? "the referee";
  const soonest = waits.filter((wait) => wait.due).sort((a, b) => a.due.localeCompare(b.due))[0];
  const names = new Intl.ListFormat("en").format(waits.map(name));
  return (
    waits.length > 0 &&
    h("p.others", {}, `Waiting for ${names} `, since(soonest ?? waits[0]), soonest && deadline(soonest))
  );
}

class Turn {
  element = h("section.turn", { "aria-label": "What the game waits for" });
  /** The weapon that each creature last chose. @type {Map<string, string>} */
  #weapons = new Map();
  /** The creatures whose other deeds are on show. @type {Set<string>} */
  #opened = new Set();
  /** Set while `actions` is followed, which is too large to follow always. @type {AbortController | undefined} */
  #following;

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

  /** Open the form of an action that `turn` only names. */
  async #open(isIt, values) {
    const { live, api } = this.context;
    const action = (live.views.actions ?? (await api.view("actions"))).actions.find(isIt);
    if (action) openAction(action, this.context, { values });
    else toast("That is no longer possible.");
  }

  #opener({ type, verb, label, given = {} }, values, text = capitalised(verb.replaceAll("-", " "))) {
    const onclick = () =>
      this.#open((action) => action.type === type && action.label === label && isSame(action.given, given), values);
    return h("button", { "data-key": `${values.who ?? given.fight} ${label}`, title: label, onclick }, `${text}…`);
  }

  #answers({ who, choice, options }, { openers }) {
    const buttons = options.map(({ name, label }) => {
      const onclick = () => this.#send({ type: "choice.make", choice, option: name });
      return h("button.primary", { "data-key": `${choice} ${name}`, onclick }, capitalised(label));
    });
    return [buttons, openers.filter((each) => each.choice === choice).map((each) => this.#opener(each, { who }))];
  }

  #attacks({ given, targets, weapons = [], needs_more }) {
    const { who } = given;
    const onchange = ({ target }) => this.#weapons.set(who, target.value);
    const option = ({ value, label }) => h("option", { value, selected: value === this.#weapons.get(who) }, label);
    const weapon =
      weapons.length > 0 &&
      h(
        "select",
        { "aria-label": "Weapon", "data-key": `${who} weapon`, onchange },
        h("option", { value: "" }, "usual weapon"),
        weapons.map(option),
      );
    const strike = (target) => {
      const command = { type: "combat.attack", ...given, target, ...(weapon.value && { weapon: weapon.value }) };
      const { rider } = this.context;
      if (!needs_more) return this.#send(command, rider?.isOn && rider);
      return this.#open((action) => action.type === command.type && isFor(action, who), command);
    };
    const button = ({ value, label }) =>
      h("button.primary", { "data-key": `${who} ${value}`, onclick: () => strike(value) }, `Attack ${label}`);
    return [targets.map(button), weapon];
  }

  /** Everything that the creature may do is here, whichever rule offers it. */
  #deeds({ who }, { attacks }) {
    const all = this.context.live.views.actions?.actions ?? [];
    const own = all.filter((action) => isFor(action, who)).sort((a, b) => rank(a) - rank(b));
    const isAmbiguous = (action) => own.some((other) => other !== action && other.verb === action.verb);
    const opener = (action) => this.#opener(action, { who }, isAmbiguous(action) ? action.label : undefined);
    if (!attacks.length) return own.map(opener);
    const attack = attacks.find(({ given }) => given.who === who);
    const summary = h("summary.button", { "data-key": `${who} other` }, attack ? "Other" : "Act");
    const ontoggle = ({ target }) => {
      if (!target.isConnected) return;
      this.#opened[target.open ? "add" : "delete"](who);
      this.#followActions();
    };
    const other = h("details.other", { "data-key": who, ontoggle }, summary, h("div.row", {}, own.map(opener)));
    return [attack && this.#attacks(attack), other];
  }

  #followActions() {
    const { live, signal } = this.context;
    const { mine, attacks } = live.views.turn;
    const acting = mine.filter((wait) => wait.kind === "action").map((wait) => wait.who);
    this.#opened = new Set(acting.filter((who) => this.#opened.has(who)));
    const isWanted = this.#opened.size > 0 || (acting.length > 0 && !attacks.length);
    if (isWanted === Boolean(this.#following)) return;
    this.#following?.abort();
    this.#following = isWanted ? new AbortController() : undefined;
    if (isWanted)
      live.watch(["actions"], (views) => this.draw(views), AbortSignal.any([signal, this.#following.signal]));
  }

  /** Letting a post go by. A referee who passes has nothing to add. */
  #pass({ post, kind, options, commands }) {
    const onclick = () => this.#send({ type: "post.pass", post });
    if (!commands.includes("post.pass")) return null;
    return h(
      "button",
      { "data-key": `${post} pass`, onclick },
      kind === "referee" ? "Nothing to add" : options ? "Abstain" : "Pass",
    );
  }

  /** A vote stays in sight until it closes, so that it can be changed. */
  #ballots({ post, ballots, mine, may_vote }, { members }) {
    if (!may_vote)
      return h("span.others.count", {}, ballots.map(({ option, voters }) => `${option} · ${voters.length}`).join(", "));
    const name = (id) => members.find((member) => member.id === id)?.name;
    return ballots.map(({ option, voters }) => {
      const onclick = () => this.#send({ type: "vote.cast", post, option });
      const about = {
        "data-key": `${post} ${option}`,
        "aria-pressed": String(option === mine),
        title: voters.map(name).join(", "),
        onclick,
      };
      return h(mine ? "button" : "button.primary", about, option, voters.length > 0 && ` · ${voters.length}`);
    });
  }

  #mine(wait, turn, ballots) {
    const ways = wait.ways && wayButtons(wait.ways, (command) => this.#send(command));
    const buttons = ways
      ? ways
      : wait.post
        ? [ballots, this.#pass(wait)]
        : wait.kind === "choice"
          ? this.#answers(wait, turn)
          : wait.kind === "action" && this.#deeds(wait, turn);
    const kind = !wait.post ? "div.wait" : wait.options ? "div.wait.of-post" : "div.wait.of-post.one-tap";
    return h(
      kind,
      {},
      h("p", {}, h("b", {}, wait.text), " ", since(wait), deadline(wait)),
      buttons && h("div.row", {}, buttons),
    );
  }

  /** What moves a whole fight or a chore along, for whoever may do that. */
  #steering({ mine, openers }) {
    const buttons = openers.filter(({ choice }) => !choice).map((each) => this.#opener(each, {}, each.label));
    if (mine.some((wait) => wait.kind === "referee" && !wait.fight && !wait.post && !wait.ways)) {
      buttons.push(h("button", { "data-key": "actions", onclick: this.showActions }, "Find an action"));
    }
    return buttons.length > 0 && h("div.row", {}, buttons);
  }

  #welcome({ needs_character }) {
    if (!needs_character) return null;
    const button = h(
      "button.primary",
      { "data-key": "create", onclick: () => createCharacter(this.context) },
      "Create a character",
    );
    return h("div.wait.row", {}, h("b", {}, "You have no character in play."), button);
  }

  draw({ campaign, turn }) {
    const { mine, votes } = turn;
    const ballots = (post) => votes.filter((vote) => vote.post === post).map((vote) => this.#ballots(vote, campaign));
    const welcome = this.#welcome(turn);
    this.#followActions();
    this.element.classList.toggle("mine", mine.length > 0 || welcome !== null);
    redraw(
      this.element,
      welcome,
      this.#steering(turn),
      mine.map((wait) => this.#mine(wait, turn, ballots(wait.post))),
      others(turn.others, campaign),
      votes
        .filter(({ post }) => !mine.some((wait) => wait.post === post))
        .map(({ post }) =>
          h(
            "div.vote.row",
            { role: "group", "aria-label": `The vote of entry ${post}` },
            h("span.others", {}, "Vote:"),
            ballots(post),
          ),
        ),
    );
  }
}

/** @param {Context} context @param {() => void} showActions @returns {HTMLElement} */
export function turn(context, showActions) {
  const panel = new Turn(context, showActions);
  context.live.watch(["campaign", "turn"], (views) => panel.draw(views), context.signal);
  return panel.element;
}
