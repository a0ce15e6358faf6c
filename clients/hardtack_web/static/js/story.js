/** One entry of the log, as the `story` read tells it. */

import { fill, h } from "./dom.js";
import { emblem, enlargeable } from "./images.js";
import { entryLink } from "./kept.js";
import { completed, marked, pageLink } from "./pages/prose.js";
import { readersOf } from "./table/audience.js";
import { entryMenu } from "./table/entry-menu.js";
import { rowFights } from "./table/ways.js";
import { moment } from "./times.js";

const MAX_DICE_DRAWN = 12;

const tag = (text) => h("span.tag", {}, text);
const secret = (text) => h("span.tag.secret", {}, text);
const hiddenMark = (line) => line.hidden && [" ", secret("hidden")];
const struck = (line) => (line.undone ? "struck" : "");

/** The words beside them say the same, so a screen reader is spared these. */
function drawDice({ dice }) {
  const faces = dice.flatMap(({ sides, faces, dropped = [] }) =>
    faces
      .slice(0, MAX_DICE_DRAWN)
      .map((face, place) =>
        h(`span.die.d${sides}.${dropped.includes(place) ? "dropped" : ""}`, { title: `d${sides}` }, face),
      ),
  );
  return h("span.dice", { "aria-hidden": "true" }, faces.slice(0, MAX_DICE_DRAWN));
}

/** A line that has arithmetic behind it opens at a tap. */
function worked(line, classes, ...words) {
  if (line.working.length === 0) return h(`p.${classes}`, {}, words);
  const steps = h(
    "ul",
    {},
    line.working.map((step) => h("li", {}, step)),
  );
  return h("details.worked", {}, h(`summary.${classes}`, { title: "Show the working" }, words), steps);
}

function drawRoll(roll) {
  const verdict = { true: "success", false: "failure" }[roll.success] ?? "";
  return worked(roll, `throw.${verdict}.${struck(roll)}`, drawDice(roll), h("span", {}, roll.text, hiddenMark(roll)));
}

function drawRemark(remark, _passage, { seat }) {
  const words = [
    remark.text,
    remark.page && [" ", pageLink(seat, remark.page, "Open it")],
    remark.type !== "sealed" && hiddenMark(remark),
  ];
  if (remark.opens_chapter) return h(`h2.chapter-title.${struck(remark)}`, {}, words);
  const manner = remark.turning_point ? "turning-point" : remark.type === "sealed" ? "sealed" : "";
  const quote = remark.quote && marked(h(`blockquote.quoted.${struck(remark)}`, { dir: "auto" }), remark.quote_html);
  return [worked(remark, `remark.${manner}.${struck(remark)}`, words), quote];
}

function drawWording(wording, rolls) {
  return [marked(h("div.prose"), wording.html), wording.unplaced.map((place) => drawRoll(rolls[place]))];
}

/** The table is sent only a post's latest wording, and fetches the others when they are opened. */
function drawEarlier(post, seq, api) {
  const summary = h("summary", {}, "Edited ", moment(post.wording.at));
  const details = h("details.earlier", {}, summary);
  const show = ({ earlier = [], rolls }) =>
    fill(
      details,
      summary,
      earlier.map((each) => [h("p.faint", {}, moment(each.at)), drawWording(each, rolls)]),
    );
  details.addEventListener("toggle", async () => {
    if (!details.open || details.children.length > 1) return;
    show((await api.get("story", { after: seq - 1, limit: 1 })).passages[0].lines[0]);
    completed(details, api);
  });
  show(post);
  return details;
}

/** The threads hear of it, and turn their composer to the post's readers. A player's own scene needs none. */
function replyButton(post, { seat }) {
  const detail = readersOf(post);
  const isWanted = seat.role === "referee" || (seat.role === "player" && post.to);
  if (!detail || !isWanted || post.author === seat.member) return null;
  const onclick = ({ target }) => target.dispatchEvent(new CustomEvent("reply", { bubbles: true, detail }));
  return h("button.reply", { onclick }, "Reply privately");
}

function drawPost(post, { seq, at }, context, controls) {
  const { api, seat } = context;
  const name = post.speaker_name ?? post.author_name;
  const byline = h(
    "p.byline",
    {},
    h("b", {}, name),
    post.speaker_name && h("span.faint", {}, post.speaker ? post.author_name : `voiced by ${post.author_name}`),
    post.voice === "out_of_character" && tag("out of character"),
    post.to && secret(`whisper to ${post.to.join(", ") || "the referee"}`),
    post.scene && (post.hidden ? secret(`private scene: ${post.scene}`) : tag(post.scene)),
    post.mentions.includes(seat.member) && h("span.tag.mention", {}, "mentions you"),
    post.retracted && secret("retracted"),
    moment(at),
  );
  const images = post.images.map((hash) => enlargeable(api, hash, `An image posted by ${name}`));
  return h(
    `div.post.${post.voice}.${post.hidden || post.retracted ? "veiled" : ""}`,
    {},
    emblem(api, post.portrait, name),
    h(
      "div",
      {},
      byline,
      drawWording(post.wording, post.rolls),
      images.length > 0 && h("div.gallery", {}, images),
      post.wording.seq !== seq && drawEarlier(post, seq, api),
      controls && replyButton(post, context),
    ),
  );
}

const DRAW = { post: drawPost, roll: drawRoll, remark: drawRemark };

/**
 * @param {Json} passage
 * @param {Context} context
 * @param {{controls?: boolean}} [options]  Without controls, only its link is offered.
 * @returns {HTMLElement}
 */
export function drawPassage(passage, context, { controls = true } = {}) {
  const { seq, undone, lines } = passage;
  const fate = lines.every((line) => line.undone) ? "undone" : "partly undone";
  const isSealed = lines.every((line) => line.type === "sealed");
  const link = h("a.number", { href: entryLink(context.seat, seq), "aria-label": `Entry ${seq}` }, seq);
  const drawn = h(
    `div.passage.${undone ? "undone" : ""}.${isSealed ? "screened" : ""}`,
    { "data-seq": seq },
    h(
      "div.lines",
      {},
      lines.map((line) => DRAW[line.kind](line, passage, context, controls)),
      undone && tag(fate),
      controls && rowFights(passage, context),
    ),
    controls ? entryMenu(passage, context) : link,
  );
  return completed(drawn, context.api);
}
