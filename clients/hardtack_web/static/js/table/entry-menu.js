/** What a member can do that starts from one entry. */

import { fill, h } from "../dom.js";
import { entryLink } from "../kept.js";
import { moment } from "../times.js";

/** @returns {{label: string, type: string, given: Json, values?: Json}[]} */
function deeds({ seq, actor, undone, lines }, { seat, live }) {
  const isReferee = seat.role === "referee";
  const post = lines.find((line) => line.kind === "post" && !line.retracted);
  const rolls = lines.flatMap((line) => (line.kind === "roll" ? line : (line.rolls ?? [])));
  const isMine = actor === seat.member;
  const isAuthor = post?.author === seat.member;
  return [
    isAuthor && { label: "Edit", type: "post.edit", given: { post: seq }, values: { text: post.wording.text } },
    post && (isAuthor || isReferee) && { label: "Retract", type: "post.retract", given: { post: seq } },
    (isReferee || isMine) &&
      rolls.some((roll) => roll.hidden) && { label: "Reveal the dice", type: "roll.reveal", given: { entry: seq } },
    isReferee &&
      !undone &&
      rolls.length > 0 && { label: "Correct a roll", type: "roll.correct", given: { entry: seq } },
    isReferee && seq < live.head.seq && { label: "Rewind to here", type: "game.rewind", given: { to: seq } },
  ].filter(Boolean);
}

async function begin({ label, type, given, values }, context) {
  const [{ openAction }, { commands }] = await Promise.all([import("../forms/index.js"), context.api.view("commands")]);
  const command = commands.find((each) => each.type === type);
  openAction({ ...command, label, given }, context, { values });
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
  const button = (deed) => h("button.quiet", { onclick: () => (shut(), begin(deed, context)) }, deed.label);
  menu.addEventListener("toggle", () => {
    if (!menu.open) return;
    const link = h("a", { href: entryLink(context.seat, seq) }, "Link to this entry");
    fill(items, moment(at), link, deeds(passage, context).map(button));
    items.scrollIntoView({ block: "nearest" });
  });
  menu.addEventListener("keydown", (event) => event.key === "Escape" && shut());
  return menu;
}
