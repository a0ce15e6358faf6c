/** The past, one entry at a time. */

import { hasEvent, keepCurrent } from "../current.js";
import { fill, h, toast } from "../dom.js";
import { entryForm, noSuchEntry } from "../past/entry-form.js";
import { movesSeals, paced, revises } from "../past/following.js";
import { Watching } from "../past/watching.js";
import { Chapters } from "../replay/chapters.js";
import { keepPagesIn } from "../replay/page.js";
import { Player } from "../replay/player.js";
import { transcriptBox } from "../replay/transcript.js";
import { searchBox } from "../search.js";

/** @param {HTMLElement} root @param {Context} context */
export function mount(root, context) {
  const sought = { text: "" };
  new Watching(context, "replay", (place, viewing) => draw(place, viewing, sought)).mount(root, "Replay");
}

/**
 * @param {HTMLElement} place
 * @param {import("../past/watching.js").Viewing} viewing
 * @param {{text: string}} sought  The last search, to be tried through other eyes.
 */
async function draw(place, viewing, sought) {
  const { api, live, signal, entry } = viewing;
  const chapters = new Chapters();
  const [{ head }] = await Promise.all([api.read("entries", { limit: 0 }), chapters.read(api)]);
  const player = new Player(viewing, chapters, Math.max(head, live.head.seq));
  const { stage } = player;
  const search = searchBox(
    (/** @type {Json} */ query) => {
      sought.text = query.text;
      return api.get("search", query);
    },
    (seq) => player.leap(seq).then(() => stage.reveal()),
  );
  if (sought.text) search.find(sought.text);
  keepCurrent(
    viewing,
    (passage) => revises([passage]) || hasEvent(passage, "page.") || movesSeals(passage),
    search.refresh,
  );

  const followChapters = paced(() => chapters.read(api).then(() => player.goTo()), signal);
  /** @param {Json[]} passages */
  function follow(passages) {
    player.follow(passages);
    if (!passages.every(({ lines }) => lines.every(({ kind }) => kind === "post"))) followChapters();
  }
  live.on("entries", follow, signal);
  if (player.head > head) followChapters();
  chapters.select.addEventListener("change", () => player.leap(chapters.chosen.first, chapters.chosen.key));
  if (viewing.watched) keepPagesIn(place, viewing);

  const goTo = entryForm(
    { label: "Go to entry", button: "Go" },
    () => player.head,
    (seq) => player.leap(seq),
  );
  const transcript = transcriptBox(viewing, () => player.rangeOf(player.chapter));
  fill(
    place,
    h(
      "div.theatre",
      {},
      h("div.finding", {}, h("label", {}, "Chapter", chapters.select), goTo),
      player.controls.element,
      stage.telling,
      h("div.stack.standing", {}, player.plots.element, stage.sheets),
      h("footer", {}, search.element, transcript, stage.link),
    ),
  );

  if (!entry) return player.goTo(chapters.usual.first);
  if (entry > player.head) toast(noSuchEntry(entry, player.head));
  return player.goTo(Math.min(entry, player.head), history.state?.chapter ?? "");
}
