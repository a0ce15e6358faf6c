/** The past, one entry at a time. */

import { fill, h, toast } from "../dom.js";
import { address, entryLink } from "../kept.js";
import { chapterAround, chapterSelect, holds, readChapters } from "../replay/chapters.js";
import { drawPlots } from "../replay/plot.js";
import { Reel } from "../replay/reel.js";
import { drawChanges, showSheets } from "../replay/stage.js";
import { transcriptBox } from "../replay/tools.js";
import { transport } from "../replay/transport.js";
import { searchBox } from "../search.js";
import { drawPassage } from "../story.js";

const LEAD_UP = 3;
const PLOTTED = 500;
/** Scrubbing passes entries that nobody wants fetched, plotted or put in the address. */
const SETTLE_MS = 300;

/** @param {HTMLElement} root @param {Context} context */
export async function mount(root, context) {
  const { api, seat, live, rest, signal } = context;
  const [chapters, campaign] = await Promise.all([readChapters(api), api.view("campaign")]);
  let head = campaign.seq;
  let reel = new Reel(api, null);
  let chapter, seq, loading, settling, plotted, markPlots;

  const range = () => ({ first: chapter.first, last: chapter.last ?? head });
  const [current, leadUp] = [h("div.card.stack.current", { "aria-live": "polite" }), h("div.lead-up")];
  const [sheets, plots] = [h("section.stack"), h("section.stack.plots")];
  const link = h("input", { readonly: true, onfocus: () => link.select() });
  const controls = transport(goTo, signal);
  const search = searchBox(
    (query) => reel.get("search", query),
    (hit) => jump(hit).then(() => current.scrollIntoView({ block: "center" })),
  );
  const choice = chapterSelect(chapters);

  function jump(to) {
    controls.stop();
    return goTo(to);
  }

  /** One frame is fetched at a time; the latest one asked for comes next. */
  function goTo(to) {
    seq = Math.max(1, Math.min(head, to));
    if (!holds(chapter, seq)) chapter = chapterAround(chapters, seq);
    choice.value = chapters.indexOf(chapter);
    controls.show(range(), seq);
    loading ??= showLatest()
      .catch(fail)
      .finally(() => (loading = null));
    return loading;
  }

  async function showLatest() {
    const [wanted, eyes] = [seq, reel];
    const frames = await reel.frames(Math.max(chapter.first, seq - LEAD_UP), seq);
    if (wanted !== seq || eyes !== reel) return showLatest();
    const frame = frames.pop();
    const told = ({ passage }) => drawPassage(passage, context, { controls: false });
    const hasDice = frame.entry.events.some((event) => event.type === "dice.rolled");
    const proof = hasDice && h("a", { href: address(seat, "audit", seq) }, "Proof of these dice");
    fill(current, told(frame), drawChanges(frame), proof && h("p", {}, proof));
    fill(leadUp, frames.length > 0 && h("h2", {}, "Before that, the latest first"), frames.reverse().map(told));
    showSheets(sheets, frame, context);
    link.value = entryLink(seat, seq);
    markPlots?.(seq);
    clearTimeout(settling);
    settling = setTimeout(() => signal.aborted || settle().catch(fail), SETTLE_MS);
  }

  async function settle() {
    history.replaceState(null, "", address(seat, "replay", seq));
    const first = seq - ((seq - chapter.first) % PLOTTED);
    const last = Math.min(range().last, first + PLOTTED - 1);
    const stretch = `${first} ${last} ${reel.watched}`;
    if (stretch === plotted) return;
    plotted = stretch;
    const frames = await reel.frames(first, last);
    if (stretch !== plotted) return;
    markPlots = drawPlots(plots, frames, jump);
    markPlots(seq);
  }

  function fail(problem) {
    controls.stop();
    plotted = null;
    if (!signal.aborted) throw problem;
  }

  function watchAs({ target }) {
    reel = new Reel(api, target.value || null);
    plotted = null;
    search.clear();
    fill(plots);
    goTo(seq);
  }

  choice.addEventListener("change", () => jump((chapter = chapters[choice.value]).first));
  live.on(
    "entries",
    (entries) => {
      head = Math.max(head, entries.at(-1).seq);
      reel.forget();
      controls.show(range(), seq);
    },
    signal,
  );

  const others = campaign.members.filter(({ id }) => id !== seat.member);
  const eyes = h(
    "select",
    { onchange: watchAs },
    h("option", { value: "" }, "Myself"),
    others.map(({ id, name }) => h("option", { value: id }, name)),
  );
  fill(
    root,
    h(
      "div.page.wide.replay",
      {},
      h(
        "header",
        {},
        h("h1", {}, "Replay"),
        h("label", {}, "Chapter", choice),
        seat.role === "referee" && h("label", {}, "Watch as", eyes),
      ),
      controls.element,
      h("div.stack.telling", {}, current, leadUp),
      h("div.stack.standing", {}, plots, sheets),
      h(
        "footer",
        {},
        search.element,
        transcriptBox(() => reel, range),
        h("label.stack", {}, h("b", {}, "Link to this entry, for any member"), link),
      ),
    ),
  );

  const asked = Math.trunc(Number(rest[0])) || null;
  if (asked > head) toast(`There is no entry ${asked}: the log ends at ${head}.`);
  chapter = asked
    ? chapterAround(chapters, asked)
    : (chapters.find(({ kind, undone }) => kind === "session" && !undone) ?? chapters[0]);
  await goTo(asked ?? chapter.first);
}
