/** What the game waits for. What waits on me comes first, with a button for each answer. */

import { fill, h } from "../dom.js";
import { unfinished } from "../forms/finishing.js";
import { createCharacter, editOrders } from "../forms/index.js";
import { capitalised, openOffer } from "../forms/offers.js";
import { address, isLurking } from "../kept.js";
import { nameOf } from "../namesakes.js";
import { redraw } from "../redraw.js";
import { deadline, since } from "../times.js";
import { ballotButtons, passButton } from "./ballots.js";
import { declaredWords, openDeclaring } from "./declare.js";
import { Deeds, sendDeed } from "./deeds.js";
import { wayButtons } from "./ways.js";

/** A phone shows this many rows of cards. The rest are a tap away. */
const ROWS = 2;
/** About how many letters a phone's row of buttons holds, and how many each button's own edges take. */
const [LETTERS, PADDING] = [40, 3];

/** @typedef {{gist: string, rows: number, element: HTMLElement}} Card */

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const button = (key, text, onclick, more = {}) => h("button", { "data-key": key, onclick, ...more }, text);
const saying = (words, ...notes) => h("p", {}, h("b", {}, words), " ", h("small", {}, notes));
const times = (wait) => [since(wait), deadline(wait)];

/** Words, with their one or two buttons beside them. @returns {Card} */
const short = (gist, words, buttons) => ({
  gist,
  rows: 1,
  element: h("div.wait", {}, words, h("div.row", {}, buttons)),
});
/** Words, with the buttons under them. @returns {Card} */
const tall = (gist, words, ...parts) => ({ gist, rows: 2, element: h("div.wait.tall", {}, words, parts) });

function others(waits, { members }) {
  const name = (wait) => members.find((member) => member.id === wait.member)?.name ?? "the referee";
  const soonest = waits.filter((wait) => wait.due).sort((a, b) => a.due.localeCompare(b.due))[0];
  const names = new Intl.ListFormat("en").format(waits.map(name));
  return [`Waiting for ${names} `, times(soonest ?? waits[0])];
}

class Turn {
  element = h("section.turn", { "aria-label": "What the game waits for", tabindex: -1 });
  /** Of several creatures that share a card, those that were picked, the latest first. @type {string[]} */
  #picked = [];
  /** The creature whose other deeds are on show, and when they are for. @type {string | undefined} */
  #unfolded;
  #showsAll = false;
  /** The views that the cards being drawn need. They are too large to follow always. @type {Set<string>} */
  #needed = new Set();
  /** @type {Map<string, AbortController>} */
  #followed = new Map();

  /** @param {Context} context @param {() => void} showActions */
  constructor(context, showActions) {
    this.context = context;
    this.showActions = showActions;
  }

  /** A second tap before the answer would be taken for the next turn. @param {() => Promise<unknown>} send */
  async #alone(send) {
    if (this.element.ariaBusy === "true") return;
    this.element.ariaBusy = "true";
    try {
      await send();
    } finally {
      this.element.ariaBusy = "false";
    }
  }

  #send = (command, label) => this.#alone(() => this.context.api.send(command, { label }));
  #sendDeed = (command, label, key) => this.#alone(() => sendDeed(command, this.context, { label, key }));

  /** @param {Json} opener @param {string} [who] */
  #opener({ type, label, title, given = {} }, who) {
    const isIt = (action) => action.type === type && action.label === label && isSame(action.given, given);
    const open = () => openOffer(isIt, this.context, who ? { who } : {});
    return button(`${who ?? given.fight} ${type} ${label}`, `${title}…`, open);
  }

  #toggleAll = () => {
    this.#showsAll = !this.#showsAll;
    this.draw();
  };

  /** A row of buttons, and one to unfold it if a phone may be too narrow. @param {string | number} key @param {...Child} buttons */
  #answers(key, ...buttons) {
    const strip = h("div.row.strip", { "data-key": `${key} strip` }, buttons);
    const isLong = strip.textContent.length + PADDING * strip.childElementCount > LETTERS;
    const about = { "data-key": `${key} all`, "aria-label": "Show all", "aria-expanded": String(this.#showsAll) };
    return h("div.answers", {}, strip, isLong && h("button.unfold", { ...about, onclick: this.#toggleAll }));
  }

  #choice(wait, { openers }) {
    const { who, choice, options, text } = wait;
    const answer = ({ name, label }) => {
      const words = capitalised(label);
      const onclick = () => this.#sendDeed({ type: "choice.make", choice, option: name }, words, `choice ${choice}`);
      return h("button.primary", { "data-key": `${choice} ${name}`, onclick }, words);
    };
    const more = openers.filter((each) => each.choice === choice).map((each) => this.#opener(each, who));
    return tall(text, saying(text, times(wait)), this.#answers(choice, options.map(answer), more));
  }

  /** One of several creatures, and a name that is a way to pick another. @param {string[]} ids @param {string} key */
  #oneOf(ids, key) {
    const who = this.#picked.find((id) => ids.includes(id)) ?? ids[0];
    if (ids.length === 1) return { who, name: h("span.name", {}, nameOf(who, this.context)) };
    const onchange = ({ target }) => {
      this.#picked = [target.value, ...this.#picked.filter((id) => !ids.includes(id))];
      this.draw();
    };
    const options = ids.map((id) => h("option", { value: id, selected: id === who }, nameOf(id, this.context)));
    return { who, name: h("select", { "aria-label": "Who acts", "data-key": key, onchange }, options) };
  }

  /** The likeliest deeds in a row, and a button that unfolds the rest. @param {Deeds} deeds @param {Json} [attack] */
  #deeds(deeds, attack, { before = [], after = [] } = {}) {
    const key = `${deeds.who} ${deeds.view}`;
    const isOpen = this.#unfolded === key;
    if (isOpen || !attack) this.#needed.add(deeds.view);
    const toggle = () => {
      this.#unfolded = isOpen ? undefined : key;
      this.draw();
    };
    const attacks = deeds.attacks(attack);
    const hasAttacks = attacks.flat().some(Boolean);
    const orders = button(`${key} orders`, "Orders…", () => editOrders(this.context, deeds.who));
    const strip = [before, hasAttacks ? attacks : deeds.forms(), after];
    return [
      h("button.other", { "data-key": `${key} other`, "aria-expanded": String(isOpen), onclick: toggle }, "Other"),
      h(isOpen ? "div.row" : "div.row.strip", { "data-key": `${key} strip` }, strip),
      isOpen && h("div.row", {}, hasAttacks && deeds.forms(), orders, deeds.barred()),
    ];
  }

  /** @param {Json[]} waits  Those of one fight. */
  #acting(waits, { attacks, openers, fights }) {
    const { fight } = waits[0];
    const ids = waits.map((wait) => wait.who);
    const { who, name } = this.#oneOf(ids, `${fight} who`);
    const send = (command, label) => this.#sendDeed(command, label, `turn ${who}`);
    const steering = openers.filter(({ given }) => given?.fight === fight);
    const [before, after] = [true, false].map((isAttack) =>
      steering.filter(({ type }) => (type === "monsters.attack") === isAttack).map((each) => this.#opener(each)),
    );
    const attack = attacks.find(({ given }) => given.who === who);
    const words = [name, ids.length > 1 ? ` +${ids.length - 1} to act.` : " is to act."];
    return tall(
      fights[fight] ?? waits[0].text,
      saying(words, fights[fight] && `${fights[fight]}, `, times(waits[ids.indexOf(who)])),
      this.#deeds(new Deeds(this.context, who, { send }), attack, { before, after }),
    );
  }

  /** @param {Json[]} waiting  Those that have declared nothing. */
  #ahead(waiting) {
    const ids = waiting.map((each) => each.who);
    const { who, name } = this.#oneOf(ids, "ahead who");
    const send = (command, label) => this.#sendDeed(command, label, `declare ${who}`);
    return tall(
      `Declare ahead for ${nameOf(who, this.context)}`,
      saying(["Declare ahead: ", name], "It is done when the turn comes."),
      this.#deeds(new Deeds(this.context, who, { send, after: [] }), waiting[ids.indexOf(who)].attack),
    );
  }

  #declared(ahead) {
    const { who } = ahead;
    const [lead, deeds] = [`${nameOf(who, this.context)} has declared:`, `${declaredWords(ahead)}.`];
    return short(`${lead} ${deeds}`, h("p", {}, h("b", {}, lead), " ", deeds), [
      button(`${who} redeclare`, "Change…", () => openDeclaring(who, this.context)),
      button(`${who} withdraw`, "Take back", () => this.#send({ type: "action.withdraw", who }, "Take back")),
    ]);
  }

  #post(wait, { votes }, { members }) {
    const vote = wait.options && votes.find(({ post }) => post === wait.post);
    const link = h(
      "a",
      { href: address(this.context.seat, "table", wait.post), "data-key": `${wait.post} show` },
      "Show it",
    );
    const [words, pass] = [saying(wait.text, times(wait), " ", link), passButton(wait, this.#send)];
    if (!vote) return short(wait.text, words, pass);
    return tall(wait.text, words, this.#answers(wait.post, ballotButtons(vote, members, this.#send), pass));
  }

  /** A vote stays in sight until it closes, so that it can be changed. */
  #vote(vote, { members }) {
    const about = { role: "group", "aria-label": `The vote of entry ${vote.post}` };
    const ballots = ballotButtons(vote, members, this.#send);
    const element = h("div.wait.vote", about, h("span.faint", {}, "Vote:"), this.#answers(vote.post, ballots));
    return { gist: about["aria-label"], rows: 1, element };
  }

  #chore(wait, { openers, fights }) {
    const { text, fight, commands = [], ways } = wait;
    const isFor = ({ type, given }) => commands.includes(type) && given?.fight === fight;
    const buttons = ways ? wayButtons(ways, this.#sendDeed) : openers.filter(isFor).map((each) => this.#opener(each));
    const words = saying(text, fights[fight] && `${fights[fight]}, `, times(wait));
    if (buttons.length) return tall(text, words, this.#answers(text, buttons));
    return short(text, words, button(`find ${text}`, "Find an action", this.showActions));
  }

  /** @returns {Card[]} */
  #cards() {
    const { turn, campaign } = this.context.live.views;
    const { mine, ahead, votes } = turn;
    const card = (wait) => {
      if (wait.post) return this.#post(wait, turn, campaign);
      if (wait.kind === "choice") return this.#choice(wait, turn);
      if (wait.kind !== "action") return this.#chore(wait, turn);
      const together = mine.filter(({ kind, fight }) => kind === "action" && fight === wait.fight);
      return wait === together[0] && this.#acting(together, turn);
    };
    const undeclared = campaign.away.includes(campaign.me.id) ? [] : ahead.filter((each) => !each.declared);
    return [
      ...mine.map(card),
      undeclared.length > 0 && this.#ahead(undeclared),
      ...ahead.filter((each) => each.declared).map((each) => this.#declared(each)),
      ...votes.filter(({ post }) => !mine.some((wait) => wait.post === post)).map((vote) => this.#vote(vote, campaign)),
      ...unfinished(turn, this.context).map((line) => ({ gist: line.firstChild?.textContent, rows: 1, element: line })),
    ].filter(Boolean);
  }

  #welcome({ needs_character }) {
    const create = { "data-key": "create", onclick: () => createCharacter(this.context) };
    const words = "You have no character in play.";
    return needs_character && short(words, saying(words), h("button.primary", create, "Create a character")).element;
  }

  #away({ away, me }) {
    if (!away.includes(me.id)) return false;
    const words = saying("You are away.", me.role === "player" && "Your standing orders act for you.");
    const back = () => this.#send({ type: "member.back" }, "Come back");
    return short("", words, h("button.primary", { "data-key": "away", onclick: back }, "I am back")).element;
  }

  /** Who else is awaited, and the way to the cards that a phone has no room for. @param {Card[]} spare */
  #foot(spare) {
    const { turn, campaign } = this.context.live.views;
    const { me, away } = campaign;
    const gists = this.#showsAll ? "Show less" : `${spare.length} more: ${spare.map(({ gist }) => gist).join(" · ")}`;
    const more = { "data-key": "more", "aria-expanded": String(this.#showsAll), onclick: this.#toggleAll };
    const leave = { "data-key": "away", onclick: () => goAway(this.context) };
    const isIdle = !turn.mine.length && !turn.others.length;
    const idle = me.role === "spectator" ? "Nobody is awaited." : "Nobody is awaited. Post when you like.";
    const parts = [
      spare.length > 0 && h("button.quiet.more", more, h("span", {}, gists)),
      (isIdle || turn.others.length > 0) && h("p.others", {}, isIdle ? idle : others(turn.others, campaign)),
      me.role === "player" && !away.includes(me.id) && h("button.quiet.leave", leave, "Go away…"),
    ];
    return parts.some(Boolean) && h("div.foot", {}, parts);
  }

  #follow() {
    const { live, signal } = this.context;
    for (const [name, following] of this.#followed) {
      if (this.#needed.has(name)) continue;
      following.abort();
      this.#followed.delete(name);
    }
    for (const name of this.#needed) {
      if (this.#followed.has(name)) continue;
      const following = new AbortController();
      this.#followed.set(name, following);
      live.watch([name], () => this.draw(), AbortSignal.any([signal, following.signal]));
    }
  }

  draw() {
    const { turn, campaign } = this.context.live.views;
    this.#needed = new Set();
    const cards = this.#cards();
    let used = 0;
    const spare = cards.filter(({ rows }, place) => {
      used += rows;
      return place > 0 && used > ROWS;
    });
    for (const { element } of spare) element.classList.add("spare");
    const isUnfolded = cards.some(({ element }) => element.querySelector(".other[aria-expanded=true]"));
    if (!isUnfolded) this.#unfolded = undefined;
    this.#showsAll &&= spare.length > 0 || cards.some(({ element }) => element.querySelector(".unfold"));
    this.element.classList.toggle("mine", turn.mine.length > 0 || turn.needs_character);
    this.element.classList.toggle("all", this.#showsAll);
    this.element.classList.toggle("open", this.#showsAll || isUnfolded);
    redraw(
      this.element,
      this.#away(campaign),
      this.#welcome(turn),
      cards.map(({ element }) => element),
      this.#foot(spare),
    );
    this.#follow();
  }
}

/** @param {Context} context */
function goAway(context) {
  return openOffer(({ type }) => type === "member.away", context, { member: context.seat.member });
}

/** @param {Context} context @param {() => void} showActions @returns {HTMLElement} */
export function turn(context, showActions) {
  const bar = new Turn(context, showActions);
  if (context.seat.isReadOnly && !isLurking(context.seat)) {
    return fill(bar.element, h("p.others", {}, "This link can only read. To play, open your own link."));
  }
  context.live.watch(["campaign", "roster", "turn"], () => bar.draw(), context.signal);
  return bar.element;
}
