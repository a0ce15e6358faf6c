/**
 * The frame of the replay and the audit: whose eyes they use, and their address, `…/replay/ENTRY/as/MEMBER`.
 * The tab remembers whom it watches as too, so no link, and no step back, leads to a wider view. Only a tap does.
 */

import { Api, Problem } from "../api.js";
import { fill, h, part } from "../dom.js";
import { address, seatKey } from "../kept.js";

/**
 * A context whose `api` reads as the watched member, and whose `signal` ends with that choice.
 * @typedef {Context & Vantage} Viewing
 * @typedef {object} Vantage
 * @property {Json | undefined} watched  The member, if it is not the reader.
 * @property {number | null} entry  The one to open at.
 * @property {(screen: string, seq: number) => string} linkTo
 * @property {(seq: number, isLeap: boolean) => void} note  Puts an entry in the address. Back undoes a leap.
 */

/** Safari refuses a page that changes its address at each step of a drag. */
const SETTLE_MS = 300;

/** The top bar stays in sight while it tells of a lost connection, and must not cover ours. @param {HTMLElement} page @param {AbortSignal} signal */
function keepClearOfTop(page, signal) {
  const top = part("top");
  const sizes = new ResizeObserver(() => {
    page.style.setProperty("--top", `${getComputedStyle(top).position === "sticky" ? top.offsetHeight : 0}px`);
  });
  sizes.observe(top);
  signal.addEventListener("abort", () => sizes.disconnect());
}

export class Watching {
  #context;
  #screen;
  #draw;
  /** @type {number | null} */
  #entry;
  /** A member's id, or empty for the reader's own eyes. */
  #chosen;
  /** @type {Json[] | undefined} */
  #members;
  #drawing = new AbortController();
  #settling;
  #banner = h("div.watching", { role: "status" });
  #choice = h("select", { onchange: () => this.#choose(this.#choice.value) });
  #place = h("div.stack");

  /**
   * @param {Context} context
   * @param {string} screen
   * @param {(place: HTMLElement, viewing: Viewing) => Promise<void> | void} draw  Called again for other eyes.
   */
  constructor(context, screen, draw) {
    const { rest } = context;
    this.#context = context;
    this.#screen = screen;
    this.#draw = draw;
    this.#entry = /^0*[1-9]\d{0,14}$/.test(rest[0]) ? Number(rest[0]) : null;
    const named = rest.includes("as") && rest[rest.indexOf("as") + 1];
    this.#chosen = named && named !== context.seat.member ? named : (sessionStorage.getItem(this.#key) ?? "");
  }

  get #key() {
    return `hardtack:watching:${seatKey(this.#context.seat)}`;
  }

  /** @param {HTMLElement} root @param {string} title */
  mount(root, title) {
    const { seat, live, signal } = this.#context;
    const mayWatch = seat.role === "referee";
    const refusal = "This is your own view. The address was for watching as another member, which only a referee can.";
    const picker = mayWatch && live && h("label.row", {}, "Watch as", this.#choice);
    const header = h("header", {}, h("h1", {}, title), picker);
    const notice = !mayWatch && this.#chosen !== "" && h("p.faint", { role: "status" }, refusal);
    const page = h(`div.page.past.${this.#screen}`, {}, this.#banner, header, notice, this.#place);
    fill(root, page);
    keepClearOfTop(page, signal);
    signal.addEventListener("abort", () => {
      this.#drawing.abort();
      clearTimeout(this.#settling);
    });
    this.#choose(mayWatch ? this.#chosen : "");
    if (picker) live.watch(["campaign"], ({ campaign }) => this.#learn(campaign.members), signal);
  }

  /** @param {string} screen @param {number | null} seq */
  #linkTo(screen, seq) {
    return address(this.#context.seat, screen, ...(seq ? [seq] : []), ...(this.#chosen ? ["as", this.#chosen] : []));
  }

  /** @param {number} seq @param {boolean} isLeap */
  #note(seq, isLeap) {
    const write = () => history.replaceState(history.state, "", this.#linkTo(this.#screen, this.#entry));
    clearTimeout(this.#settling);
    if (isLeap && seq !== this.#entry) {
      write();
      history.pushState(history.state, "", this.#linkTo(this.#screen, seq));
    }
    this.#entry = seq;
    this.#settling = setTimeout(write, SETTLE_MS);
  }

  /** @param {string} member */
  #choose(member) {
    this.#chosen = member;
    sessionStorage.setItem(this.#key, member);
    history.replaceState(history.state, "", this.#linkTo(this.#screen, this.#entry));
    this.#drawChoice();
    this.#open();
  }

  get #watched() {
    return this.#members?.find(({ id }) => id === this.#chosen);
  }

  /** @param {Json[]} members */
  #learn(members) {
    const was = this.#watched;
    this.#members = members;
    this.#drawChoice();
    const watched = this.#watched;
    if (!was || watched?.role === was.role) return;
    if (watched?.role !== "referee") return void this.#open();
    this.#hold(`${watched.name} is now a referee, and sees every secret.`, "Show what they see now");
  }

  #drawChoice() {
    const watched = this.#watched;
    const isGone = this.#members && !watched;
    const name = watched?.name ?? (isGone ? "a former member" : "another member");
    const options = [
      ["", "Myself"],
      ...(this.#members ?? []).filter(({ id }) => id !== this.#context.seat.member).map(({ id, name }) => [id, name]),
      ...(this.#chosen && !watched ? [[this.#chosen, name]] : []),
    ].map(([value, label]) => h("option", { value }, label));
    // Filling it would shut it under a finger.
    const isSame = options.every((each, at) => each.isEqualNode(this.#choice.options[at]));
    if (!isSame || options.length !== this.#choice.length) fill(this.#choice, options);
    this.#choice.value = this.#chosen;
    const onclick = () => {
      this.#choose("");
      this.#choice.focus();
    };
    const words = h(
      "span",
      {},
      "Watching as ",
      h("b", {}, h("bdi", {}, name)),
      watched?.role === "referee" && ", a referee",
    );
    if (!this.#chosen) fill(this.#banner);
    else if (this.#banner.firstChild?.textContent !== words.textContent)
      fill(this.#banner, words, h("button", { onclick, "aria-label": "Stop watching" }, "Stop"));
  }

  /** Take away all that is shown, and say why. @param {string} why @param {string} [again]  A button's words. */
  #hold(why, again) {
    this.#drawing.abort();
    const button = again && h("p", {}, h("button", { onclick: () => this.#open() }, again));
    fill(this.#place, h("p", { role: "status" }, why), button);
  }

  async #open() {
    this.#hold("Waiting for the server…");
    this.#drawing = new AbortController();
    const { signal } = this.#drawing;
    const { seat } = this.#context;
    try {
      if (this.#chosen && !this.#members) this.#learn((await new Api(seat, signal).read("views/campaign")).members);
      signal.throwIfAborted();
      const watched = this.#watched;
      if (this.#chosen && !watched)
        return this.#hold("They are not at this table any more, so nothing is shown. Choose whom to watch as.");
      await this.#draw(this.#place, {
        ...this.#context,
        api: new Api(seat, signal, watched?.id),
        signal,
        watched,
        entry: this.#entry,
        linkTo: (screen, seq) => this.#linkTo(screen, seq),
        note: (seq, isLeap) => this.#note(seq, isLeap),
      });
    } catch (problem) {
      if (signal.aborted) return;
      if (!(problem instanceof Problem)) throw problem;
      this.#hold(problem.message, "Try again");
    }
  }
}
