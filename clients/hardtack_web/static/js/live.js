/** One campaign's websocket, which reconnects and resumes by itself. */

import { pause } from "./api.js";
import { unpacked } from "./pushed.js";
import { Views } from "./views.js";

const PASSING = ["unavailable", "rate_limited"];
const QUIET_MS = 25_000;

/**
 * Its events: `entries` (new ones, in order, as pushed.js gives them), `views` (the names that changed), `connection`
 * (true or false), and `ended` (an error frame that reconnecting cannot mend).
 */
export class Live extends EventTarget {
  #views = new Views(
    () => this.#socket.readyState === WebSocket.OPEN && this.#say({ op: "watch", views: this.#views.names }),
    (changed) => this.#tell("views", changed),
  );
  /** The latest of each view that is followed, by name. @type {Record<string, any>} */
  views = this.#views.latest;
  #socket;
  #attempt = 0;
  #isOver = false;
  #watchdog;

  /** @param {Seat} seat @param {{seq: number, hash: string}} head */
  constructor(seat, head) {
    super();
    this.seat = seat;
    this.head = head;
    this.#connect();
  }

  /** @param {string} name @param {(detail: any) => void} listener @param {AbortSignal} [signal] */
  on(name, listener, signal) {
    this.addEventListener(name, (event) => event instanceof CustomEvent && listener(event.detail), { signal });
  }

  /** Call `draw(views)` now if these views have all come, and again whenever one changes. */
  watch(names, draw, signal) {
    this.#views.follow(names, signal);
    const redraw = () => names.every((name) => this.views[name]) && draw(this.views);
    this.on("views", (changed) => names.some((name) => changed.has(name)) && redraw(), signal);
    redraw();
  }

  close() {
    this.#isOver = true;
    this.#drop();
  }

  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  #say(frame) {
    this.#socket.send(JSON.stringify({ campaign: this.seat.campaign, ...frame }));
  }

  #connect() {
    if (this.#isOver) return;
    const url = new URL("v1/ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    const { seq: after, hash } = this.head;
    socket.onopen = () =>
      this.#say({
        op: "subscribe",
        token: this.seat.token,
        after,
        hash,
        passages: true,
        patches: true,
        views: this.#views.names,
      });
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#reconnect();
    this.#expectWord();
  }

  /** A phone that changes network leaves a socket that looks open, so silence is questioned. */
  #expectWord() {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => {
      if (this.#socket.readyState === WebSocket.OPEN) this.#say({ op: "get", path: "entries", query: { limit: 0 } });
      this.#watchdog = setTimeout(() => this.#reconnect(), QUIET_MS / 2);
    }, QUIET_MS);
  }

  #drop() {
    clearTimeout(this.#watchdog);
    this.#socket.onclose = this.#socket.onmessage = this.#socket.onopen = null;
    this.#socket.close();
  }

  async #reconnect() {
    this.#drop();
    this.#tell("connection", false);
    await pause(this.#attempt++);
    this.#connect();
  }

  #receive(frame) {
    this.#expectWord();
    if (frame.op === "passages") {
      const { seq, hash } = frame.passages.at(-1);
      this.head = { seq, hash };
      this.#tell("entries", unpacked(frame));
    } else if (frame.op === "view") {
      this.#views.replace(frame);
    } else if (frame.op === "patch") {
      this.#views.patch(frame);
    } else if (frame.op === "live") {
      this.#attempt = 0;
      this.#tell("connection", true);
    } else if (frame.op === "error" && PASSING.includes(frame.code)) {
      this.#reconnect();
    } else if (frame.op === "error") {
      this.close();
      this.#tell("ended", frame);
    }
  }
}
