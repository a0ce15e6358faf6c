/** Answering a post from the turn bar: voting, and letting it go by. */

import { h } from "../dom.js";

/** @typedef {(command: Json, label: string) => unknown} Send */

/** A referee who passes has nothing to add. @param {Json} wait @param {Send} send */
export function passButton({ post, kind, options, commands }, send) {
  const label = kind === "referee" ? "Nothing to add" : options ? "Abstain" : "Pass";
  const onclick = () => send({ type: "post.pass", post }, label);
  return commands.includes("post.pass") && h("button", { "data-key": `${post} pass`, onclick }, label);
}

/** @param {Json} vote @param {Json[]} members @param {Send} send */
export function ballotButtons({ post, ballots, mine, may_vote }, members, send) {
  const tally = ({ option, voters }) => `${option} · ${voters.length}`;
  if (!may_vote) return h("span.faint", {}, ballots.map(tally).join(", "));
  const name = (id) => members.find((member) => member.id === id)?.name;
  return ballots.map(({ option, voters }) => {
    const about = {
      "data-key": `${post} ${option}`,
      "aria-pressed": String(option === mine),
      title: voters.map(name).join(", "),
      onclick: () => send({ type: "vote.cast", post, option }, `Vote for ${option}`),
    };
    return h(mine ? "button" : "button.primary", about, voters.length ? tally({ option, voters }) : option);
  });
}
