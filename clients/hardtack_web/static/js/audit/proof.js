/** One entry's rolls: the server's account of them, and the browser's own working. */

import { h } from "../dom.js";

const MAX_DRAWS_SHOWN = 100;

/** @param {string | undefined} text */
const hash = (text) => h("code.hash", {}, text);

/** @param {Json} proof  From the `proof` read. @param {import("../past/watching.js").Viewing} viewing */
export function drawAccount(proof, { linkTo, watched }) {
  const { seq, sender, rolls, sealed_events: sealed, undone, later, about, problem } = proof;
  const link = (screen, at, words = `entry ${at}`) => h("a", { href: linkTo(screen, at) }, words);
  const isBare = !rolls.length && !later.length && !about.length;
  return [
    h("p.faint", {}, `Sent by ${sender}. See `, link("replay", seq), " in the replay."),
    problem && h("p.problem", {}, problem),
    undone && h("p", {}, "A rewind has since undone it."),
    rolls.map(({ text, basis }) => h("p", {}, h("b", {}, text), h("br"), h("span.faint", {}, basis))),
    about.map((at) => h("p", {}, `It is about entry ${at}, which has `, link("audit", at, "a proof of its own"), ".")),
    later.map((each) => h("p", {}, "Later, in ", link("replay", each.seq), `: ${each.text}`)),
    isBare && h("p", {}, sealed ? `It has no roll that ${watched?.name ?? "you"} may see.` : "It has no roll."),
  ];
}

/** @param {import("./verifier.js").Working} working */
export function drawWorking({ id, standing, open, covered, draws, undrawn }) {
  const which = !draws.length ? "these dice" : undrawn > 1 ? `${undrawn} of the rolls` : "one of the rolls";
  const untested =
    undrawn > 0 && h("p.faint", {}, `This browser is shown no seed for ${which}, and so cannot check the faces.`);
  if (!draws.length || !standing) return untested;
  const rows = draws
    .slice(0, MAX_DRAWS_SHOWN)
    .map(({ sides, word, face }) =>
      h("li", {}, `d${sides}: `, h("code", {}, `${word} mod ${sides} + 1`), " = ", h("b", {}, face)),
    );
  const more = draws.length - rows.length;
  return [
    h("h3.sound", {}, "This browser drew the same faces from the seed"),
    untested,
    h(
      "ol.working",
      {},
      h(
        "li",
        {},
        `Entry ${standing.seq} promised the sender a seed, by giving its SHA-256:`,
        hash(standing.commitment),
      ),
      h("li", {}, "The command then came with this id:", hash(id)),
      h("li", {}, "The entry shows the seed, and it is the one that was promised:", hash(open)),
      covered && h("li", {}, "Hidden dice use this seed, whose SHA-256 is the one above:", hash(covered)),
      h(
        "li",
        {},
        "The HMAC of the seed and the id gives a number for each die:",
        h("ul", {}, rows),
        more > 0 && `And ${more} more.`,
      ),
    ),
  ];
}
