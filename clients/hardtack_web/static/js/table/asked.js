/** The turn bar's cards for what is asked of me: a choice, a post, a vote or a chore. */

import { h } from "../dom.js";
import { capitalised } from "../forms/offers.js";
import { address } from "../kept.js";
import { ballotButtons, passButton } from "./ballots.js";
import { button, opener, saying, short, tall, times } from "./cards.js";
import { wayButtons } from "./ways.js";

/** @typedef {import("./turn.js").Turn} Turn */

/** @param {Turn} bar @param {Json} wait */
export function choiceCard(bar, wait) {
  const { openers } = bar.context.live.views.turn;
  const { who, choice, options, text } = wait;
  const answer = ({ name, label }) => {
    const words = capitalised(label);
    const onclick = () => bar.sendDeed({ type: "choice.make", choice, option: name }, words, `choice ${choice}`);
    return h("button.primary", { "data-key": `${choice} ${name}`, onclick }, words);
  };
  const more = openers.filter((each) => each.choice === choice).map((each) => opener(each, bar.context, who));
  return tall(text, saying(text, times(wait)), bar.answers(choice, options.map(answer), more));
}

/** @param {Turn} bar @param {Json} wait */
export function postCard(bar, wait) {
  const { turn, campaign } = bar.context.live.views;
  const vote = wait.options && turn.votes.find(({ post }) => post === wait.post);
  const link = h(
    "a",
    { href: address(bar.context.seat, "table", wait.post), "data-key": `${wait.post} show` },
    "Show it",
  );
  const [words, pass] = [saying(wait.text, times(wait), " ", link), passButton(wait, bar.send)];
  if (!vote) return short(wait.text, words, pass);
  return tall(wait.text, words, bar.answers(wait.post, ballotButtons(vote, campaign.members, bar.send), pass));
}

/** A vote stays in sight until it closes, so that it can be changed. @param {Turn} bar @param {Json} vote */
export function voteCard(bar, vote) {
  const { members } = bar.context.live.views.campaign;
  const about = { role: "group", "aria-label": `The vote of entry ${vote.post}` };
  const ballots = ballotButtons(vote, members, bar.send);
  const element = h("div.wait.vote", about, h("span.faint", {}, "Vote:"), bar.answers(vote.post, ballots));
  return { gist: about["aria-label"], rows: 1, element };
}

/** @param {Turn} bar @param {Json} wait */
export function choreCard(bar, wait) {
  const { openers, fights } = bar.context.live.views.turn;
  const { text, fight, commands = [], ways } = wait;
  const isFor = ({ type, given }) => commands.includes(type) && given?.fight === fight;
  const buttons = ways
    ? wayButtons(ways, bar.sendDeed)
    : openers.filter(isFor).map((each) => opener(each, bar.context));
  const words = saying(text, fights[fight] && `${fights[fight]}, `, times(wait));
  if (buttons.length) return tall(text, words, bar.answers(text, buttons));
  return short(text, words, button(`find ${text}`, "Find an action", bar.showActions));
}
