/** Every command waits here until the server has answered it. A seat's go one at a time, in order. */

import { isVisible, toast, warn } from "../dom.js";
import { checkEntry, pledgeTo } from "../fairness.js";
import { keptAs, seatKey } from "../kept.js";
import { liveAt } from "../live.js";
import { freshId, isPassing, Problem, pause, wake } from "../requests.js";
import { spendTap } from "../taps.js";
import { cancelled, commandOf, deliver } from "./delivery.js";
import { amend, drop, intentOf, intents, keep } from "./intents.js";
import { draftIn, forgetDraft, originOf } from "./origin.js";
import { dropPicture, keepPicture } from "./pictures.js";

/** @typedef {import("./intents.js").Intent} Intent */
/**
 * @typedef {object} Options
 * @property {string} [label]  By default, the words on the dialog or the button that was just used.
 * @property {string} [key]  Names the intent, so that it cannot wait twice. By default, the command itself does.
 * @property {HTMLElement} [form]  It keeps what was typed, and shows a refusal. By default, the one just submitted.
 * @property {() => boolean} [hasRoom]  Whether that form can still take back what was typed. If not, the tray keeps it.
 * @property {Blob} [picture]  It is uploaded first, and becomes the command's `image`.
 */
/** @typedef {{intent: Intent, entry?: Json, problem?: Pick<Problem, "code" | "message" | "fields">}} Outcome */
/** @typedef {{resolve: (entry: Json) => void, reject: (problem: Problem) => void} & Options} Waiter */

/** One that takes longer is shown as waiting. */
export const PROMPT_MS = 1000;
/** These may be given for a command that an earlier try had carried out. */
const UNSURE = ["unauthorized", "internal", "damaged", "upgrade_needed", "blocked"];
/** Setting something back to what it was is no repeat. */
const SETTING = /\.(set|edit|cast)$/;

const otherTabs = new BroadcastChannel("hardtack:outbox");
otherTabs.onmessage = ({ data }) => outboxes.get(data.intent.seat)?.hear(data);

/** @type {Map<string, Outbox>} */
const outboxes = new Map();

/** @param {Seat} seat */
export function outboxOf(seat) {
  const outbox = outboxes.get(seatKey(seat)) ?? new Outbox(seat);
  outboxes.set(seatKey(seat), outbox);
  return outbox;
}

/** It fires `done`, with `{command, entry}`, for each of its seat's commands. */
export class Outbox extends EventTarget {
  #seat;
  /** Who in this tab awaits each intent, by its id. @type {Map<string, Waiter[]>} */
  #waiters = new Map();
  /** Set while a try is under way or being waited for. @type {AbortController | undefined} */
  #trying;
  /** The last entry that came as an answer, which may be before the socket has it. */
  #answered = { live: /** @type {unknown} */ (undefined), seq: 0 };

  /** @param {Seat} seat */
  constructor(seat) {
    super();
    this.#seat = seat;
  }

  /** With its newest token, so what waits outlasts a new link. */
  get seat() {
    return keptAs(this.#seat) ?? this.#seat;
  }

  get #all() {
    return intents().filter(({ seat }) => seat === seatKey(this.#seat));
  }

  /** Those that have had no answer, in order. */
  get waiting() {
    return this.#all.filter(({ state }) => state !== "failed");
  }

  /** @param {Json} command @param {Options} [options] @returns {Promise<Json>} */
  async send(command, options = {}) {
    const origin = originOf(command);
    const { label = origin.label, form = origin.form, key = JSON.stringify(command), picture, hasRoom } = options;
    spendTap();
    const twin = !picture && this.#twinOf(command, key);
    if (twin) {
      if (JSON.stringify(twin.command) !== JSON.stringify(command))
        throw new Problem("busy", `“${twin.label}” is still waiting to be sent. Cancel it first, or let it go.`);
      if (Date.now() - twin.madeAt > PROMPT_MS) toast("That is waiting already, and will be sent once.");
      return this.answerTo(twin.id, { form, hasRoom });
    }
    for (const old of this.#all.filter((each) => each.state === "failed" && isRedone(each, command))) {
      if (old.problem?.mayHaveArrived) {
        this.sendAgain(old.id);
        return this.answerTo(old.id, { form, hasRoom });
      }
      this.dismiss(old.id);
    }
    const intent = { ...this.#now(), command, label, key, draft: draftIn(form) ?? draftIn(origin.form) };
    if (picture) keepPicture(intent.id, picture);
    keep({ ...intent, picture: picture && intent.id });
    return this.answerTo(intent.id, { form, hasRoom });
  }

  /** @param {string} id  Of one that is waiting. @param {Options} options @returns {Promise<Json>} */
  answerTo(id, options) {
    return new Promise((resolve, reject) => {
      this.#waiters.set(id, [...(this.#waiters.get(id) ?? []), { ...options, resolve, reject }]);
      this.flush();
    });
  }

  /** If it may have arrived, only the server can say whether it is cancelled. @param {string} id */
  cancel(id) {
    const [intent, first] = [intentOf(id), this.waiting[0]];
    if (intent?.state === "waiting") this.#fail(intent, cancelled());
    else if (intent?.state === "sent") amend(id, { state: "cancelling" });
    if (first?.id === id) this.hurry();
  }

  /** Send one that failed, into the game as it now is. @param {string} id */
  sendAgain(id) {
    const old = intentOf(id);
    if (old?.state !== "failed") return;
    const fresh = { ...old, ...this.#now(), problem: undefined };
    drop(id);
    keep(old.problem?.mayHaveArrived ? { ...fresh, id, pledge: old.pledge, state: "sent" } : fresh);
    this.flush();
  }

  /** @param {string} id */
  dismiss(id) {
    const picture = intentOf(id)?.picture;
    if (picture) dropPicture(picture);
    drop(id);
  }

  /** Give up the present try, which may be on a dead connection, for a new one. */
  hurry() {
    this.#trying?.abort();
    wake();
    this.flush();
  }

  /** Another tab may be doing the same, which is harmless: the server carries out an id once. */
  async flush() {
    if (this.#trying) return;
    for (let attempt = 0; this.waiting.length; ) {
      const [intent] = this.waiting;
      this.#trying = new AbortController();
      const { signal } = this.#trying;
      try {
        const entry = await deliver(this.seat, intent, signal);
        if (entry) await this.#succeed(intent, entry);
        attempt = 0;
      } catch (problem) {
        if (signal.aborted) continue;
        if (problem instanceof Problem && !isPassing(problem)) this.#fail(intent, problem);
        else await pause(attempt++);
      }
    }
    this.#trying = undefined;
  }

  /** @param {Json} command @param {string} key */
  #twinOf(command, key) {
    const waiting = this.waiting.filter(({ state }) => state !== "cancelling");
    const rivals = SETTING.test(command.type) ? waiting.slice(-1) : waiting;
    return rivals.find((each) => each.key === key) ?? rivals.find((each) => isSameDeed(each.command, command));
  }

  /** What a new intent has of this moment. The pledge is taken before the id is made, or it binds nobody. */
  #now() {
    const [pledge, live] = [pledgeTo(this.seat), liveAt(this.seat)];
    const seen = live && Math.max(live.head.seq, this.#answered.live === live ? this.#answered.seq : 0);
    const madeAt = Math.max(Date.now(), (this.#all.at(-1)?.madeAt ?? 0) + 1);
    const state = /** @type {Intent["state"]} */ ("waiting");
    return { id: freshId(), seat: seatKey(this.#seat), state, madeAt, seen, pledge, ahead: {} };
  }

  /** @param {Intent} intent @param {Json} entry */
  async #succeed(intent, entry) {
    await checkEntry(this.seat, entry, commandOf(intent), intent);
    if (!intentOf(intent.id)) return; // Another tab was quicker, and tells this one.
    if (intent.state === "cancelling") warn(`“${intent.label}” had already reached the game, so it stands.`);
    // What this one did is no surprise to those that were made after it.
    for (const { id, seen, ahead } of this.waiting)
      amend(id, { seen: seen && Math.max(seen, entry.seq), ahead: { ...ahead, [intent.id]: entry.seq } });
    if (intent.draft) forgetDraft(intent.draft);
    this.dismiss(intent.id);
    this.#announce({ intent, entry });
  }

  /** @param {Intent} intent @param {Problem} problem */
  #fail(intent, { code, message, fields }) {
    if (!this.waiting.some(({ id }) => id === intent.id)) return;
    const mayHaveArrived = intent.state !== "waiting" && UNSURE.includes(code);
    amend(intent.id, { state: "failed", problem: { code, message, mayHaveArrived } });
    this.#announce({ intent, problem: { code, message, fields } });
    if (code !== "cancelled") return;
    toast(`Cancelled: ${intent.label}`);
    if (!intent.command.text) this.dismiss(intent.id);
  }

  /** @param {Outcome} outcome */
  #announce(outcome) {
    otherTabs.postMessage(outcome);
    this.hear(outcome);
  }

  /** Tell whoever awaits an intent in this tab how it ended. @param {Outcome} outcome */
  hear({ intent, entry, problem }) {
    const waiters = this.#waiters.get(intent.id) ?? [];
    this.#waiters.delete(intent.id);
    if (problem) this.#reject(intent, problem, waiters);
    if (!entry) return;
    this.#answered = { live: liveAt(this.seat), seq: entry.seq };
    this.dispatchEvent(new CustomEvent("done", { detail: { command: commandOf(intent), entry } }));
    for (const { resolve } of waiters) resolve(entry);
  }

  /**
   * It stays on show, with what was typed, unless its form is still there or the answer came at once.
   * @param {Intent} intent @param {NonNullable<Outcome["problem"]>} said @param {Waiter[]} waiters
   */
  #reject(intent, { code, message, fields }, waiters) {
    const problem = new Problem(code, message, fields);
    const isPrompt = Date.now() - intent.madeAt < PROMPT_MS;
    const shower = waiters.find(({ form, hasRoom = () => true }) =>
      form ? form.isConnected && hasRoom() && !form.closest("dialog:not([open])") : isPrompt,
    );
    // Only its id keeps one that may have arrived from being done twice.
    if (shower && !intentOf(intent.id)?.problem?.mayHaveArrived) this.dismiss(intent.id);
    if (shower?.form && !isVisible(shower.form) && code !== "cancelled") warn(`Not done: ${intent.label}. ${message}`);
    problem.isTold = !shower || code === "cancelled";
    for (const { reject } of waiters) reject(problem);
  }
}

/** A deed is the same with or without a post to carry it. @param {Json} one @param {Json} other */
function isSameDeed(one, other) {
  const [first, second] = [one, other].map((each) => (each.type === "post.write" ? each.action : each));
  return Boolean(first) && JSON.stringify(first) === JSON.stringify(second);
}

/** @param {Intent} failed @param {Json} command */
const isRedone = (failed, command) => JSON.stringify(failed.command) === JSON.stringify(command);
