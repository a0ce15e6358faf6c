/** A seat's notices: whether they are on or why not, a test, and quiet hours. */

import { Problem } from "../api.js";
import { fill, h } from "../dom.js";
import { labelled, openDialog } from "../forms/parts.js";
import { isOn, quietHours, sendTest, setQuietHours, turnOff, turnOn } from "./subscription.js";

const NIGHT = { start: "22:00", end: "08:00" };
const SENT = "Sent. If it does not show within a minute, check that this device lets the browser show notifications.";

/** @param {Seat} seat */
function promise({ role }) {
  const turn = { referee: "when everyone has answered or the game waits on you", player: "when it is your turn" }[role];
  const posts = "when someone whispers to you or mentions you";
  return `This device will tell you ${turn ? `${turn}, and ${posts}` : posts}.`;
}

/** @param {unknown} problem */
const wordsFor = (problem) => (problem instanceof Problem ? problem.message : "This browser cannot show notices here.");

/** Say in `line` how some work goes. @param {HTMLElement} line @param {string} meanwhile @param {() => Promise<string>} work */
async function report(line, meanwhile, work) {
  fill(line, meanwhile);
  fill(line, await work().catch((problem) => h("span.problem", {}, wordsFor(problem))));
}

/** Each change is saved as it is made. */
function quietFields() {
  const hours = quietHours();
  const tick = h("input", { type: "checkbox", checked: Boolean(hours) });
  const [start, end] = ["start", "end"].map((name) => h("input", { type: "time", value: (hours ?? NIGHT)[name] }));
  const span = h("div.row", { hidden: !hours }, labelled(start, { label: "From" }), labelled(end, { label: "Until" }));
  const outcome = h("p.faint", { role: "status" });
  const save = async () => {
    span.hidden = !tick.checked;
    if (tick.checked && (!start.value || !end.value || start.value === end.value))
      throw new Problem("malformed", "Give two different times.");
    await setQuietHours(tick.checked ? { start: start.value, end: end.value } : null);
    return "Saved, for all your campaigns on this device.";
  };
  const hint = "By this device's clock. What comes in them is sent afterwards, if it still matters.";
  const onchange = () => report(outcome, "Saving…", save);
  return h("div.form", { onchange }, labelled(tick, { label: "Quiet hours", hint }), span, outcome);
}

/** @param {Seat} seat @param {() => void} close */
function settings(seat, close) {
  const outcome = h("p", { role: "status" });
  const test = () =>
    report(outcome, "Sending…", async () => {
      const { accepted, problem } = await sendTest(seat);
      if (!accepted) throw new Problem("refused", `This browser's push service did not take it. ${problem}`);
      return SENT;
    });
  const off = () =>
    report(outcome, "Turning them off…", async () => {
      await turnOff(seat);
      close();
      return "";
    });
  return [
    h("p", { tabindex: -1 }, h("b", {}, "Notices are on. "), promise(seat)),
    quietFields(),
    h("div.row", {}, h("button", { onclick: test }, "Send a test"), h("button", { onclick: off }, "Turn off")),
    outcome,
  ];
}

/** @param {Seat} seat @param {Promise<unknown>} attempt  To turn them on. @param {AbortSignal} signal */
export function openNotices(seat, attempt, signal) {
  const stage = h("div.stack.notices");
  const dialog = openDialog(`Notices for ${seat.title}`, signal, () => stage);

  /** @param {Promise<unknown>} turning */
  async function follow(turning) {
    if (!isOn(seat)) fill(stage, h("p", { role: "status" }, "Turning notices on. If the browser asks, choose Allow."));
    try {
      await turning;
      fill(
        stage,
        settings(seat, () => dialog.close()),
      );
    } catch (problem) {
      const again = h("button", { onclick: () => follow(turnOn(seat)) }, "Try again");
      fill(
        stage,
        h("p", { tabindex: -1 }, h("b", {}, "Notices are off. "), wordsFor(problem)),
        h("div.row", {}, again),
      );
    }
    stage.querySelector("p")?.focus();
  }

  follow(attempt);
}
