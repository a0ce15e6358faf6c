/** Saying in a form that what it sent is still in the outbox. */

import { fill, h } from "../dom.js";
import { changes } from "../outbox/intents.js";
import { PROMPT_MS } from "../outbox/outbox.js";

const WAITING = "This is waiting to be sent. You can leave it: it will go once, even if you send it again.";

/**
 * @param {HTMLFormElement} form  It names its draft, by which the outbox knows it.
 * @param {import("../outbox/outbox.js").Outbox} outbox
 * @param {AbortSignal} signal
 * @param {() => unknown} onSent  If it answers, the notice says that the command has gone.
 */
export function waitingNotice(form, outbox, signal, onSent) {
  const notice = h("p.waiting-notice", { role: "status" });
  const isMine = (draft) => draft?.key === form.dataset.draftKey && draft?.name === form.dataset.draftName;
  const seen = new Set();
  let timer = 0;

  function draw() {
    const mine = outbox.waiting.filter(({ draft }) => isMine(draft));
    for (const { id } of mine) seen.add(id);
    // Most are answered at once, and would only make the form jump.
    const isSlow = mine.some(({ madeAt }) => Date.now() - madeAt >= PROMPT_MS);
    fill(notice, isSlow && WAITING);
    clearTimeout(timer);
    if (mine.length && !isSlow) timer = setTimeout(draw, PROMPT_MS / 4);
  }

  /** @param {any} event */
  function onDone({ detail }) {
    if (seen.delete(detail.command.id) && onSent()) fill(notice, "What was waiting has been sent.");
  }

  changes.addEventListener("change", draw, { signal });
  outbox.addEventListener("done", onDone, { signal });
  draw();
  return notice;
}
