/** Entries of the log, to choose from by their words. */

import { fill, h } from "../dom.js";
import { openDialog } from "../forms/parts.js";

const PAGE = 50;
const ENOUGH = 10;
const MOST_PAGES = 10;

/** With its events and its narration. @param {Context} context @param {number} seq @returns {Promise<Json>} */
export async function entryAt({ api }, seq) {
  return (await api.get("entries", { after: seq - 1, limit: 1, narrate: true })).entries[0];
}

/** @param {Json} entry */
export const quoted = ({ seq, text }) =>
  h("p.entry-quote", { dir: "auto" }, h("span.faint", {}, `Entry ${seq} `), h("span", {}, text));

/**
 * @param {Context} context
 * @param {{title: string, question: string, fits: (entry: Json) => boolean, begin: (entry: Json) => void}} deed
 */
export function chooseEntry(context, { title, question, fits, begin }) {
  const list = h("div.entry-choices");
  const note = h("p.faint", { role: "status" }, "Looking…");
  const earlier = h("button", { hidden: true, onclick: () => more() }, "Earlier entries");
  let before = context.live.head.seq + 1;
  let isLooking = false;

  const choice = (/** @type {Json} */ entry) => {
    const onclick = () => {
      dialog.close();
      begin(entry);
    };
    return h("button", { onclick }, quoted(entry));
  };

  async function more() {
    if (isLooking) return;
    isLooking = true;
    const had = list.children.length;
    try {
      for (let page = 0; page < MOST_PAGES && before > 1 && list.children.length < had + ENOUGH; page++) {
        const { entries } = await context.api.get("entries", { before, limit: PAGE, narrate: true });
        before = entries[0].seq;
        list.append(...entries.reverse().filter(fits).map(choice));
      }
    } finally {
      isLooking = false;
      earlier.hidden = before <= 1;
      fill(note, list.children.length === 0 && "No entry so far is of that kind.");
    }
    /** @type {HTMLElement | undefined} */ (list.children[had])?.focus();
  }

  const body = () => [h("p", {}, question), list, note, h("div.row", {}, earlier)];
  const dialog = openDialog(title, context.signal, body);
  more();
}
