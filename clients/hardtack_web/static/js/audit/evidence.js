/** What this browser knows of a rewritten history, and giving that up. */

import { fill, h, saveFile } from "../dom.js";
import { openDialog } from "../forms/parts.js";
import { forgetHeads, keptHeads } from "../heads.js";
import { keepRewrite, watchRewrite } from "../rewrites.js";
import { moment } from "../times.js";

/** @typedef {import("../rewrites.js").Rewrite} Rewrite */

/** @param {Seat} seat @param {Rewrite} rewrite */
function save({ campaign, title }, { lost, noticedAt }) {
  /** @param {import("../heads.js").Head} head */
  const line = ({ seq, hash, seenAt }) => `${seq}:${hash}${seenAt ? `  seen ${seenAt}` : ""}`;
  const lines = [
    `${title} (${campaign})`,
    `At ${noticedAt} the log no longer held this head:`,
    line(lost),
    "",
    "Every head that this browser kept. Check any with: hardtack audit --head SEQ:HASH",
    ...keptHeads(campaign).map(line),
  ];
  saveFile(`evidence-${campaign}.txt`, new Blob([`${lines.join("\n")}\n`], { type: "text/plain" }));
}

/** @param {Context} context @param {Rewrite} rewrite @param {() => void} onForgotten */
function askToForget({ seat, signal }, rewrite, onForgotten) {
  openDialog("Forget the evidence?", signal, (close) => {
    function forget() {
      close();
      forgetHeads(seat.campaign);
      keepRewrite(seat.campaign, null);
      onForgotten();
    }
    return [
      h(
        "p",
        {},
        `This browser will lose its record of entry ${rewrite.lost.seq}, and of every other head that it kept. `,
        "That may be the only proof that the history was changed, and it cannot be brought back.",
      ),
      h("p", {}, "The warning goes, and the log as it is now is taken as true. Your seat and the game do not change."),
      h(
        "div.row",
        {},
        h("button.primary", { onclick: close }, "Keep it"),
        h("button", { onclick: () => save(seat, rewrite) }, "Save a copy"),
        h("button.problem", { onclick: forget }, "Forget it for good"),
      ),
    ];
  });
}

/** @param {Rewrite} rewrite */
const drawCause = ({ excuse }) =>
  excuse
    ? [
        h("p", {}, `Entry ${excuse.seq}, of `, moment(excuse.at), `, says that ${excuse.reason}.`),
        h(
          "p",
          {},
          "A restore from a backup, or a server's failure, loses the latest entries in this way. ",
          "But that is the host's own word, and a host who changed the log could say the same. Ask your referee.",
        ),
      ]
    : h(
        "p",
        {},
        "A restore from a backup leaves a note in the log, and this browser has found none. ",
        "Tell your referee, and compare heads with another member.",
      );

/** It is hidden while there is nothing to tell. @param {Context} context @param {() => void} onForgotten */
export function evidenceCard(context, onForgotten) {
  const card = h("section.card.stack.evidence", { "aria-label": "Rewritten history" });
  watchRewrite(context, (rewrite) => {
    card.hidden = !rewrite;
    if (!rewrite) return void fill(card);
    const { seq, hash, seenAt } = rewrite.lost;
    const forget = () => askToForget(context, rewrite, onForgotten);
    fill(
      card,
      h("h2.problem", {}, "History has been rewritten"),
      h("p", {}, `This browser saw entry ${seq}`, seenAt && [" on ", moment(seenAt)], ", with this fingerprint:"),
      h("code.hash", {}, `${seq}:${hash}`),
      h("p", {}, "The log no longer has it. That entry, or one before it, was changed or removed."),
      drawCause(rewrite),
      h("p.faint", {}, "A referee's rewind is not the cause. It strikes entries out, and leaves them all in the log."),
      h(
        "div.row",
        {},
        h("button", { onclick: () => save(context.seat, rewrite) }, "Save the evidence"),
        h("button", { onclick: forget }, "Forget what this browser saw"),
      ),
    );
  });
  return card;
}
