/** Checks entries in order: the chain, the commitments and each die. It runs no rule. */

import { chainHash, digestOf, draw, ensure, hashSeed, sealAll, wordsFrom } from "./hashing.js";
import { checkTotal } from "./totals.js";

const SERVER = "server";
const FOUNDING = "campaign.created,member.joined,dice.rekeyed";
const OVERRIDES = ["referee.overruled", "roll.corrected", "game.rewound"];

/**
 * @typedef {object} Working  How one entry's dice were drawn again.
 * @property {string} id
 * @property {{commitment: string, seq: number}} [standing]
 * @property {string} [open]
 * @property {string} [covered]
 * @property {{sides: number, word: number, face: number}[]} draws
 */

export class Verifier {
  head = { seq: 0, hash: "0".repeat(64) };
  rolls = 0;
  dice = 0;
  unverified = {
    sealed_events: 0,
    hidden_rolls: 0,
    table_dice: 0,
    rolls_on_trust: 0,
    unread_totals: 0,
    overrides: 0,
    rekeys: 0,
  };
  #roles = new Map([[SERVER, "referee"]]);
  #standing = new Map();
  #allowsTableDice = false;
  /** Digests of what a later entry may reveal, by `entry:event`. */
  #revealable = new Map();

  /** It throws `Tampered` at a fault. @returns {Promise<Working>} */
  async add(entry) {
    const seq = this.head.seq + 1;
    ensure(entry.seq === seq, `It is missing or out of place: entry ${entry.seq} stands there.`);
    const sealed = await sealAll(entry.events);
    const hash = await chainHash(this.head.hash, entry, sealed);
    ensure(hash === entry.hash, "It does not match its hash.");
    this.#checkForm(entry);
    const working = await this.#checkSeeds(entry);
    await this.#checkDice(entry, working);
    await this.#checkReveals(entry, sealed);
    this.#follow(entry);
    this.head = { seq, hash };
    return working;
  }

  #checkForm({ seq, actor, events }) {
    const kinds = events.map((event) => event.type).filter((type) => !type.startsWith("seed."));
    if (seq === 1) return ensure(kinds.join() === FOUNDING, "It is not the founding of a campaign.");
    ensure(!kinds.includes("campaign.created"), "It founds the campaign a second time.");
    ensure(this.#roles.has(actor), `It comes from ${actor}, who is no member.`);
    if (kinds.includes("dice.rekeyed")) {
      const isRekey = kinds.length === 1 && actor === SERVER;
      ensure(isRekey, "It replaces the commitments, but is not a rekey by the server.");
    } else {
      ensure(["action", "sealed"].includes(kinds[0]), "It changes the game with no command behind it.");
    }
  }

  async #checkSeeds({ seq, id, actor, events }) {
    const working = { id, standing: this.#standing.get(actor), draws: [] };
    for (const { type, member, commitment, open, covered } of events) {
      if (type === "dice.rekeyed") {
        this.#standing.clear();
        this.unverified.rekeys += seq > 1;
      } else if (type === "seed.committed") {
        ensure(!this.#standing.has(member), `It swaps the standing commitment of ${member} for another.`);
        this.#standing.set(member, { commitment, seq });
      } else if (type === "seed.opened") {
        const isCommitted = (await hashSeed(open)) === working.standing?.commitment;
        ensure(
          isCommitted && member === actor && !working.open,
          "The seed that it opens is not the one its sender was committed to.",
        );
        working.open = open;
        this.#standing.set(member, { commitment, seq });
      } else if (type === "seed.uncovered") {
        working.covered = covered;
      }
    }
    ensure(
      working.covered === undefined || (await hashSeed(working.covered)) === working.open,
      "The seed of its hidden dice is not the one that was committed.",
    );
    return working;
  }

  async #checkDice({ id, actor, events }, { open, covered, draws }) {
    const [shown, hidden] = [open, covered].map((seed) => seed && wordsFrom(seed, id));
    for (const roll of events.filter((event) => event.type === "dice.rolled")) {
      this.unverified.unread_totals += !checkTotal(roll);
      const words = "audience" in roll ? hidden : shown;
      if (roll.by_hand) {
        ensure(this.#allowsTableDice, "It has dice thrown by hand, which the campaign did not allow.");
        const brought = events.every(({ type, command }) => type !== "action" || "faces" in command);
        ensure(brought, "It has dice thrown by hand, but its command brought no faces.");
        this.unverified.table_dice++;
      } else if (words) {
        await this.#checkFaces(roll, words, draws);
        this.unverified.rolls_on_trust += this.#roles.get(actor) === "referee";
      } else if (roll.dice.some(({ faces }) => faces.length)) {
        ensure(open, "It rolls dice without opening a seed.");
        const mayBeSealed = events.some((event) => event.type === "sealed");
        ensure(mayBeSealed, "It rolls hidden dice without uncovering their seed.");
        this.unverified.hidden_rolls++;
      }
    }
  }

  async #checkFaces(roll, words, draws) {
    for (const { sides, faces } of roll.dice) {
      for (const shown of faces) {
        const { word, face } = await draw(words, sides);
        ensure(shown === face, `A d${sides} shows ${shown}, but its seed gives ${face}.`);
        draws.push({ sides, word, face });
        this.dice++;
      }
    }
    this.rolls++;
  }

  async #checkReveals({ seq, events }, sealed) {
    for (const { entry, event, roll } of events.filter((each) => each.type === "roll.revealed")) {
      const isSame = (await digestOf(roll)) === this.#revealable.get(`${entry}:${event}`);
      ensure(isSame, `The roll that it reveals is not what entry ${entry} sealed.`);
    }
    events.forEach(({ type }, place) => {
      const digest = ["sealed", "dice.rolled"].includes(type) && sealed[place].digest;
      if (digest) this.#revealable.set(`${seq}:${place}`, digest);
    });
  }

  #follow({ events }) {
    for (const event of events) {
      const { type } = event;
      if (type === "member.joined") this.#roles.set(event.member.id, event.member.role);
      if (type === "role.changed") this.#roles.set(event.member, event.role);
      if (type === "campaign.created") this.#allowsTableDice = event.options.table_dice;
      if (type === "option.changed" && event.name === "table_dice") this.#allowsTableDice = event.value;
      this.unverified.sealed_events += type === "sealed";
    }
    this.unverified.overrides += events.some((event) => OVERRIDES.includes(event.type));
    const members = [...this.#roles.keys()];
    ensure(
      members.length === this.#standing.size && members.every((id) => this.#standing.has(id)),
      "It does not leave one commitment for each member.",
    );
  }
}
