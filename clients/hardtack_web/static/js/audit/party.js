/** The party as public events tell it: who plays whom, and each number. */

import { ensure } from "./hashing.js";
import { added } from "./totals.js";

const POT = "party";
const CHANGES = ["number.changed", "wealth.changed"];

export class Party {
  /** For each fact, every value that it has had with the entry that gave it, since a rewind goes back. */
  #facts = new Map();
  #seq = 0;

  #get(key, seq = this.#seq) {
    return this.#facts.get(key)?.findLast(([since]) => since <= seq)?.[1];
  }

  #set(key, value) {
    if (!this.#facts.has(key)) this.#facts.set(key, []);
    this.#facts.get(key).push([this.#seq, value]);
  }

  /** As it was before the entry in hand, or else in it. @param {string} who */
  playerOf(who) {
    return this.#get(`player ${who}`, this.#seq - 1) ?? this.#get(`player ${who}`);
  }

  /** @param {Json} entry @param {boolean} isChecked  False for one that was mended. */
  follow({ seq, events }, isChecked) {
    this.#seq = seq;
    for (const event of events.filter((each) => !("audience" in each))) {
      const { type, who, name, by, value } = event;
      const learn = (id, numbers = {}) => {
        for (const [name, value] of Object.entries(numbers)) this.#set(`number ${id} ${name}`, value);
      };
      const isOfParty = who === POT || this.#get(`player ${who}`) !== undefined;
      if (type === "character.created") {
        this.#set(`player ${event.character.id}`, event.character.player ?? "");
        learn(event.character.id, event.character.numbers);
      } else if (type === "player.changed") {
        this.#set(`player ${who}`, event.player);
      } else if (type === "creature.described" && isOfParty) {
        learn(who, event.numbers);
      } else if (type === "creature.restated" || type === "store.restated") {
        const id = who ?? event.place;
        if (event.sheet && event.sheet.kind !== "monster") this.#set(`player ${id}`, event.sheet.player ?? "");
        for (const key of this.#facts.keys()) if (key.startsWith(`number ${id} `)) this.#set(key, undefined);
        learn(id, Object.fromEntries([...(event.numbers ?? []), ...(event.purse ?? [])]));
      } else if (type === "game.rewound") {
        for (const key of this.#facts.keys())
          if (this.#get(key) !== this.#get(key, event.to)) this.#set(key, this.#get(key, event.to));
      } else if (CHANGES.includes(type) && isOfParty) {
        const was = this.#get(`number ${who} ${name}`);
        ensure(
          !isChecked || was === undefined || was + by === value,
          `It moves ${name} from ${was} by ${by} to ${value}.`,
        );
        learn(who, { [name]: value });
      }
    }
  }
}

/** Hit points that are lost straight after a roll for damage, rerolls apart, are that many. @param {Json[]} events @param {Party} party */
export function checkDamage(events, party) {
  // A correction gives only the sum of what it takes back and what it deals.
  if (events.some((each) => each.type === "roll.corrected")) return;
  let rolled;
  for (const event of events) {
    if (event.type === "dice.rolled") {
      // A monster's armour may come off the damage that it takes, with no event.
      const taker = party.playerOf(event.who) !== undefined && event.who;
      const victim = { damage: event.against, "damage taken": taker }[event.purpose];
      if (typeof victim === "string") rolled = { victim, total: event.total };
    } else if (rolled && event.type !== "choice.made") {
      if (event.type === "number.changed" && event.who === rolled.victim && event.name === "hp") {
        const [due, lost] = [Math.max(0, rolled.total + added(event.modifiers)), -event.by];
        ensure(lost === due || (event.value === 0 && lost < due), `Damage of ${due} takes ${lost} hit points.`);
      }
      rolled = undefined;
    }
  }
}
