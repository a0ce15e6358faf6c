/** The views that the page follows, kept level by the server's patches. */

/** Nearly every screen needs these. Others are followed only while something shows them. */
const ALWAYS = ["campaign", "roster", "turn"];

/** A changed copy. What the change does not reach stays the same object. */
function changed(value, path, change) {
  const [key, ...rest] = path;
  const copy = Array.isArray(value) ? [...value] : { ...value };
  if (rest.length) copy[key] = changed(value[key], rest, change);
  else if (change.length === 2) copy.splice(key, change[0], ...change[1]);
  else copy[key] = change[0];
  return copy;
}

export class Views {
  /** The latest of each, by name. @type {Record<string, any>} */
  latest = {};
  /** @type {Set<string[]>} */
  #wishes = new Set([ALWAYS]);
  #changed = new Set();

  /** @param {() => void} onChoice  The names have changed. @param {(names: Set<string>) => void} onChange */
  constructor(onChoice, onChange) {
    this.onChoice = onChoice;
    this.onChange = onChange;
  }

  get names() {
    return [...new Set([...this.#wishes].flat())];
  }

  /** @param {string[]} names @param {AbortSignal} [signal]  Until it aborts. */
  follow(names, signal) {
    if (signal?.aborted) return;
    const wish = [...names];
    this.#choose(() => this.#wishes.add(wish));
    signal?.addEventListener("abort", () => this.#choose(() => this.#wishes.delete(wish)));
  }

  #choose(change) {
    const before = this.names;
    change();
    const now = this.names;
    // A copy that is not followed would go stale.
    for (const name of before) if (!now.includes(name)) delete this.latest[name];
    if (now.length !== before.length) this.onChoice();
  }

  /** @param {{name: string, view: Json}} frame */
  replace({ name, view }) {
    if (this.names.includes(name)) this.#keep(name, view);
  }

  /** @param {{seq: number, views: Record<string, any[][]>}} frame */
  patch({ seq, views }) {
    for (const [name, changes] of Object.entries(views)) {
      const apply = (view, change) => changed(view, change[0], change.slice(1));
      if (this.latest[name]) this.#keep(name, { ...changes.reduce(apply, this.latest[name]), seq });
    }
  }

  #keep(name, view) {
    this.latest[name] = view;
    // One entry changes several views, and they are drawn together.
    if (!this.#changed.size) setTimeout(() => this.#tell(), 20);
    this.#changed.add(name);
  }

  #tell() {
    const names = this.#changed;
    this.#changed = new Set();
    this.onChange(names);
  }
}

/**
 * As `live.watch`, but only while an element is on show. Until the views come, it is marked as busy,
 * since it is empty or out of date.
 * @param {HTMLElement} element @param {Context} context @param {string[]} names @param {(views: Json) => unknown} draw
 */
export function whileShown(element, { live, signal }, names, draw) {
  let showing;
  const drawFresh = (views) => {
    element.ariaBusy = "false";
    draw(views);
  };
  const set = (isShown) => {
    if (isShown === Boolean(showing)) return;
    showing?.abort();
    showing = isShown ? new AbortController() : undefined;
    if (!showing) return;
    element.ariaBusy = "true";
    live.watch(names, drawFresh, showing.signal);
  };
  const sizes = new ResizeObserver(() => set(element.offsetWidth > 0));
  sizes.observe(element);
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    set(false);
  });
}
