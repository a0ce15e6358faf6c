/** What a member can do that starts from one entry. */

import { fill, h } from "../dom.js";
import { confirm } from "../forms/confirm.js";
import { keptForm } from "../forms/drafts.js";
import { labelled, openDialog } from "../forms/parts.js";
import { entryLink, isReadOnly } from "../kept.js";
import { deedsOn } from "../referee/reaching-back.js";
import { moment } from "../times.js";

/** @typedef {{label: string, begin: () => unknown}} Deed */

/** It needs nothing from the server until it is sent. @param {number} seq @param {Json} post @param {Context} context */
function edit(seq, { wording }, context) {
  const make = (draft) => {
    const text = h("textarea", { rows: 6 }, draft?.text ?? wording.text);
    const hint = "The old wording is kept, and nothing is rolled again.";
    return { element: labelled(text, { label: "Text", hint }), read: () => ({ text: text.value }) };
  };
  openDialog("Edit your post", context.signal, (close) =>
    keptForm(context, `edit ${seq}`, "Save", make, ({ text }) =>
      context.api.send({ type: "post.edit", post: seq, text }, { label: "Edit your post" }).then(close),
    ),
  );
}

/** @param {Json} passage @param {Context} context @returns {Deed[]} */
function deeds({ seq, actor, lines }, context) {
  const { seat, api } = context;
  if (isReadOnly(seat)) return [];
  const isReferee = seat.role === "referee";
  const post = lines.find((line) => line.kind === "post" && !line.retracted);
  const rolls = lines.flatMap((line) => (line.kind === "roll" ? line : (line.rolls ?? [])));
  const isAuthor = post?.author === seat.member;
  const confirmed = (label, title, warning, command) => {
    const send = () => api.send(command, { label });
    return { label, begin: () => confirm(context, { title, label, warning, send }) };
  };
  const retracting = "Only the referees will be able to read it. Its rolls stay. It cannot be taken back.";
  const revealing = "Everyone will see your private rolls in this entry. It cannot be taken back.";
  const hasOwnSecret = !isReferee && actor === seat.member && rolls.some((roll) => roll.hidden);
  return [
    isAuthor && { label: "Edit", begin: () => edit(seq, post, context) },
    post &&
      (isAuthor || isReferee) &&
      confirmed("Retract", "Retract this post?", retracting, { type: "post.retract", post: seq }),
    hasOwnSecret && confirmed("Reveal the dice", "Reveal the dice?", revealing, { type: "roll.reveal", entry: seq }),
  ].filter(Boolean);
}

/** @param {Json} passage @param {Context} context */
export function entryMenu(passage, context) {
  const { seq, at } = passage;
  const items = h("div.entry-deeds.card");
  const summary = h("summary.number", { "aria-label": `Entry ${seq}` }, seq);
  const menu = h("details.entry-menu", { name: "entry-menu" }, summary, items);
  const shut = () => {
    menu.open = false;
    summary.focus({ preventScroll: true });
  };
  const button = (/** @type {Deed} */ { label, begin }) => {
    const onclick = () => {
      shut();
      return begin();
    };
    return h("button.quiet", { onclick }, label);
  };
  menu.addEventListener("toggle", async () => {
    if (!menu.open) return;
    const link = h("a", { href: entryLink(context.seat, seq) }, "Link to this entry");
    fill(items, moment(at), link, deeds(passage, context).map(button));
    items.scrollIntoView({ block: "nearest" });
    if (context.seat.role !== "referee" || isReadOnly(context.seat)) return;
    const more = await deedsOn(seq, context);
    if (!link.isConnected) return;
    items.append(...more.map(button));
    items.scrollIntoView({ block: "nearest" });
  });
  menu.addEventListener("keydown", (event) => event.key === "Escape" && shut());
  return menu;
}
