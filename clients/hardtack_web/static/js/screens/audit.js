/** The browser's own check of the log, one roll's proof, and everyone's luck. */

import { Problem } from "../api.js";
import { Checker } from "../audit/checker.js";
import { evidenceCard } from "../audit/evidence.js";
import { drawLuck } from "../audit/luck.js";
import { drawAccount, drawWorking } from "../audit/proof.js";
import { download, fill, h } from "../dom.js";
import { entryForm } from "../past/entry-form.js";
import { movesSeals, paced, revises } from "../past/following.js";
import { Watching } from "../past/watching.js";

const ABOUT =
  "Check that nobody has changed the story or chosen the dice. " +
  "This browser reads the whole log, and works out every die again from its seed.";
/** The server reads the whole log to count luck. */
const LUCK_REST_MS = 5000;

/** @param {HTMLElement} root @param {Context} context */
export const mount = (root, context) => new Watching(context, "audit", draw).mount(root, "Audit");

/**
 * A place that shows a read, and a way to read it again.
 * @param {() => Promise<Json>} read @param {(answer: Json) => Child} drawn @param {AbortSignal} signal @param {number} [restMs]
 */
function reading(read, drawn, signal, restMs) {
  const place = h("div.stack");
  let shown = "";
  function clear() {
    shown = "";
    fill(place, h("p.faint", {}, "Waiting for the server…"));
  }
  async function show() {
    try {
      const answer = await read();
      if (JSON.stringify(answer) !== shown) fill(place, drawn(answer));
      shown = JSON.stringify(answer);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      shown = "";
      fill(place, h("p.problem", {}, problem.message));
    }
  }
  const again = paced(show, signal, restMs);
  clear();
  again();
  return { place, clear, again };
}

/** @param {HTMLElement} place @param {import("../past/watching.js").Viewing} viewing */
function draw(place, viewing) {
  const { api, live, signal, entry, linkTo } = viewing;
  const [working, doubt] = [h("div.stack"), h("p.problem")];
  const readProof = () => api.read("proof", { entry });
  const account = entry ? reading(readProof, (proof) => drawAccount(proof, viewing), signal) : undefined;
  const die = h("select");
  const readLuck = () => api.read("luck");
  const luck = reading(readLuck, (report) => drawLuck(report, die), signal, LUCK_REST_MS);
  const checker = new Checker(
    viewing,
    (seq, found) => seq === entry && fill(working, drawWorking(found)),
    ({ problem }) => {
      if (problem) fill(working);
      fill(doubt, entry && problem && "The log fails its checks, so do not rely on this account.");
    },
  );
  function start() {
    fill(working);
    checker.start();
  }

  /** @param {Json[]} passages */
  function follow(passages) {
    const isResealed = passages.some(movesSeals);
    if (entry && revises(passages, entry, entry)) account?.clear();
    account?.again();
    if (isResealed) start();
    else checker.goOn();
    const hasNoDice = ({ kind, rolls }) => kind === "post" && !rolls.length;
    if (isResealed || !passages.every(({ lines }) => lines.every(hasNoDice))) luck.again();
  }
  // A damaged log has no connection.
  live?.on("entries", follow, signal);
  live?.on("connection", (isUp) => isUp && checker.resume(), signal);

  const save = async () => download(await api.fetch("GET", "export", { tries: 4, signal }));
  const asking = entryForm(
    { label: "Entry number", button: "Show its proof", value: entry },
    () => Infinity,
    (seq) => location.assign(linkTo("audit", seq)),
  );
  const proof = h(
    "section.card.stack.proof",
    {},
    h("h2", {}, entry ? `The dice of entry ${entry}` : "The proof of one roll"),
    account ? [account.place, doubt, working] : h("p.faint", {}, "An entry's number is beside it in the story."),
    asking,
  );
  fill(
    place,
    h("p.faint", {}, ABOUT),
    evidenceCard(viewing, start),
    entry && proof,
    checker.element,
    h(
      "div.row",
      {},
      h("button", { onclick: start }, "Check again"),
      h("button", { onclick: save }, "Download the export"),
    ),
    !entry && proof,
    h("section.stack.luck", {}, h("h2", {}, "Luck"), luck.place),
  );
  start();
}
