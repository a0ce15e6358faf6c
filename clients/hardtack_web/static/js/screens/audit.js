/** The browser's own check of the log, one roll's proof, and everyone's luck. */

import { drawLuck } from "../audit/luck.js";
import { drawAccount, drawWorking } from "../audit/proof.js";
import { audit } from "../audit/run.js";
import { drawVerdict } from "../audit/verdict.js";
import { download, fill, h } from "../dom.js";
import { forgetHeads, keepHead, keptHeads } from "../heads.js";
import { address } from "../kept.js";

const ENTRY_NUMBER = String.raw`\s*\+?([1-9]\d*|[1-9]\d{0,2}([,\s]\d{3})+)\s*`;

/** @param {HTMLElement} root @param {Context} context */
export function mount(root, { api, seat, rest, signal }) {
  const asked = Number(rest[0]) || null;
  const verdict = h("section.card.stack.verdict", { "aria-label": "Verdict", "aria-live": "polite" });
  const [account, working, luck] = [h("div.stack"), h("div.stack"), h("div.stack")];
  const again = h("button", { onclick: check }, "Check again");
  const exported = () => api.fetch("GET", "export", { tries: 4, signal });

  async function check() {
    if (verdict.ariaBusy === "true") return;
    const progress = h("progress", { "aria-label": "Entries checked" });
    fill(verdict, h("h2", {}, "Checking every entry…"), progress).ariaBusy = "true";
    fill(working);
    const kept = keptHeads(seat.campaign);
    try {
      const response = await exported();
      progress.max = Number(response.headers.get("Hardtack-Head"));
      const report = await audit(response.body, kept, (seq, found) => {
        if (seq % 100 === 0) progress.value = seq;
        if (seq === asked) fill(working, drawWorking(found));
      });
      // What is left of a log that has lost its last entries is sound in itself.
      const damage = await api.get("entries", { limit: 0 }).then(
        () => null,
        (problem) => problem.code === "damaged" && problem.message,
      );
      if (damage) report.problem ??= `Entry ${report.head.seq + 1}: The export stops before it. ${damage}`;
      if (report.problem)
        fill(working, h("p.problem", {}, "The log fails its checks, so do not rely on this account."));
      else keepHead(seat.campaign, { ...report.head, isAudited: true }, kept);
      fill(
        verdict,
        drawVerdict(report, kept, () => (forgetHeads(seat.campaign), check())),
      );
    } catch (problem) {
      fill(
        verdict,
        h("h2", {}, "The check did not finish"),
        h("p", {}, `The log could not be read to its end. ${problem.message}`),
      );
    }
    verdict.ariaBusy = "false";
  }

  const save = async () => download(await exported());
  const entry = h("input", { inputmode: "numeric", pattern: ENTRY_NUMBER, required: true, value: asked });
  const prove = (event) => {
    event.preventDefault();
    location.hash = address(seat, "audit", Number(entry.value.replace(/\D/g, "")));
  };
  fill(
    root,
    h(
      "div.page.stack.audit",
      {},
      h("h1", {}, "Audit"),
      h(
        "p.faint",
        {},
        "Your browser reads the whole log, works out its hashes, and draws every die again from its seed.",
      ),
      asked && h("section.card.stack.proof", {}, h("h2", {}, `The dice of entry ${asked}`), account, working),
      verdict,
      h("div.row", {}, again, h("button", { onclick: save }, "Download the export")),
      h("form.row", { onsubmit: prove }, h("label.row", {}, "Entry number", entry), h("button", {}, "Show its proof")),
      h("section.stack.luck", {}, h("h2", {}, "Luck"), luck),
    ),
  );

  const read = (place, reading, drawn) =>
    reading.then(drawn, (problem) => h("p.problem", {}, problem.message)).then((told) => fill(place, told));
  if (asked) read(account, api.get("proof", { entry: asked }), (proof) => drawAccount(proof, seat));
  read(luck, api.get("luck"), drawLuck);
  check();
}
