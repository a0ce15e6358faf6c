/** Forms that keep what is half written, for each seat, until it is sent or discarded. */

import { fill, h } from "../dom.js";
import { recall, remember, seatKey } from "../kept.js";
import { focusFirst, sendingForm } from "./parts.js";
import { waitingNotice } from "./waiting.js";

const MOST_KEPT = 50;

/** @param {Seat} seat */
const keyOf = (seat) => `forms:${seatKey(seat)}`;

/** @param {Seat} seat @param {string} name @returns {Json | undefined} */
const draftOf = (seat, name) => recall(keyOf(seat), {})[name];

/** @param {Seat} seat @param {string} name @param {Json} [draft]  With none, it is forgotten. */
function keep(seat, name, draft) {
  const others = Object.entries(recall(keyOf(seat), {})).filter(([each]) => each !== name);
  const all = [...others, ...(draft ? [[name, draft]] : [])].slice(-MOST_KEPT);
  remember(keyOf(seat), all.length ? Object.fromEntries(all) : null);
}

/**
 * As `sendingForm`, but it survives Back, closing and a reload. Once sent, it is made afresh.
 *
 *     keptForm(context, "note", "Keep the note", (draft) => fields(NOTE, context, { draft }), send)
 *
 * @param {Partial<Context>} context  With no seat, the draft is the browser's.
 * @param {string} name  Tells it from the seat's other forms.
 * @param {string} label  On its button.
 * @param {(draft?: Json) => import("./inputs.js").Control} make  Its inputs, holding what was kept.
 *   That is the control's `typed()`, or else its `read()`.
 * @param {(values: any) => Promise<unknown>} submit  Is given the control's `read()`.
 * @returns {HTMLFormElement}
 */
export function keptForm(context, name, label, make, submit) {
  const seat = context.seat ?? /** @type {Seat} */ ({ campaign: "", member: "" });
  const slot = h("div");
  const discard = h("button.quiet", { type: "button", onclick: () => focusFirst(start()) }, "Discard");
  /** @type {import("./inputs.js").Control} */
  let control;
  let isSending = false;

  /** @param {Json} [draft] */
  function start(draft) {
    keep(seat, name, draft);
    control = make(draft);
    discard.hidden = !draft;
    return fill(slot, control.element);
  }

  function save() {
    const typed = (control.typed ?? control.read)();
    discard.hidden = !Object.keys(typed ?? {}).length;
    keep(seat, name, discard.hidden ? undefined : typed);
  }

  async function send() {
    const written = () => JSON.stringify(draftOf(seat, name));
    const sent = written();
    // Discarding it would not call it back. The outbox can.
    isSending = discard.disabled = true;
    try {
      await submit(control.read());
    } finally {
      isSending = discard.disabled = false;
    }
    // What was written while it was on its way has not been sent.
    if (written() && written() !== sent) return;
    keep(seat, name);
    if (form.isConnected && !form.closest("dialog:not([open])")) start();
  }

  const form = sendingForm(label, send, start(draftOf(seat, name)));
  // The outbox forgets the draft, if it is sent after the page has been closed.
  Object.assign(form.dataset, { draftKey: keyOf(seat), draftName: name });
  form.lastElementChild?.append(discard);
  // It was sent from an earlier opening of this form, which must not be left to send it again.
  const onSent = () => !isSending && !draftOf(seat, name) && start();
  if (context.api && context.signal)
    form.lastElementChild?.before(waitingNotice(form, context.api.outbox, context.signal, onSent));
  for (const type of ["input", "change"]) form.addEventListener(type, save);
  return form;
}
