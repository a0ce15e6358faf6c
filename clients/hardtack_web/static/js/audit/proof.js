/** One entry's rolls: the server's account of them, and the browser's own working. */

import { h } from "../dom.js";
import { address } from "../kept.js";

const MAX_DRAWS_SHOWN = 100;

const hash = (text) => h("code.hash", {}, text);

/** @param {Json} proof  From the `proof` read. @param {Seat} seat */
export function drawAccount({ seq, sender, rolls, sealed_events: sealed, undone, later, problem }, seat) {
  const entryLink = (at) => h("a", { href: address(seat, "replay", at) }, `entry ${at}`);
  return [
    h("p.faint", {}, `Sent by ${sender}. See `, entryLink(seq), " in the replay."),
    problem && h("p.problem", {}, problem),
    undone && h("p", {}, "A rewind has since undone it."),
    rolls.map(({ text, basis }) => h("p", {}, h("b", {}, text), h("br"), h("span.faint", {}, basis))),
    !rolls.length && h("p", {}, sealed ? "It has no roll that you may see." : "It has no roll."),
    later.map((each) => h("p", {}, "Later, in ", entryLink(each.seq), `: ${each.text}`)),
  ];
}

/** @param {import("./verifier.js").Working} working */
export function drawWorking({ id, standing, open, covered, draws }) {
  if (!draws.length) return h("p.faint", {}, "This browser found no die in it that it could draw again.");
  const rows = draws
    .slice(0, MAX_DRAWS_SHOWN)
    .map(({ sides, word, face }) =>
      h("li", {}, `d${sides}: `, h("code", {}, `${word} mod ${sides} + 1`), " = ", h("b", {}, face)),
    );
  const more = draws.length - rows.length;
  return [
    h("h3", {}, "Drawn again by this browser"),
    h(
      "ol.working",
      {},
      h("li", {}, `Entry ${standing.seq} committed the sender to a seed:`, hash(standing.commitment)),
      h("li", {}, "The command then came with this id:", hash(id)),
      h("li", {}, "The entry opens the seed, whose SHA-256 is that commitment:", hash(open)),
      covered && h("li", {}, "Hidden dice use this seed, whose SHA-256 is the open one:", hash(covered)),
      h(
        "li",
        {},
        "HMAC of seed and id gives a number for each die:",
        h("ul", {}, rows),
        more > 0 && `And ${more} more.`,
      ),
    ),
  ];
}
