/** Where a member writes. */

import { Problem } from "../api.js";
import { fill, h } from "../dom.js";
import { PICTURES, picture, upload } from "../images.js";
import { isLurking } from "../kept.js";
import { Addressing } from "./addressing.js";
import { Asking } from "./asking.js";
import { Draft } from "./draft.js";
import { Rider } from "./rider.js";

const PROMPTS = { story: "Write. Dice in [[2d6+1]] are rolled.", talk: "Say something, out of character." };

/** Put a roll at the caret, with its dice selected for typing over. */
function insertRoll(text) {
  const dice = text.value.slice(text.selectionStart, text.selectionEnd) || "1d20";
  const start = text.selectionStart + "[[".length;
  text.setRangeText(`[[${dice}]]`);
  text.focus();
  text.setSelectionRange(start, start + dice.length);
  text.dispatchEvent(new Event("input"));
}

/**
 * @param {Context} context
 * @param {(entry: object) => Promise<void>} onPosted  It may turn to another thread, so no more is typed until it is done.
 * @param {"story" | "talk"} thread
 * @returns {HTMLElement & {aim: (scene?: string) => void, whisperTo: (to: string[]) => void}} `aim` names the scene that is being read.
 */
export function composer(context, onPosted, thread) {
  const { api, seat, live, signal } = context;
  const draft = new Draft(api, thread);
  const addressing = new Addressing(draft, thread);
  const isSpectator = seat.role === "spectator";
  const asking = new Asking(draft, addressing);
  addressing.element.addEventListener("change", () => asking.draw());
  const rider = new Rider(draft, addressing, postWith);
  if (thread === "story") context.rider = rider;
  addressing.element.addEventListener("change", () => rider.draw());
  const text = h("textarea", { rows: 2, "aria-label": "Your post", placeholder: PROMPTS[thread] });
  const files = h("input", { type: "file", accept: PICTURES, multiple: true, hidden: true });
  const attached = h("div.attached.row");
  const problem = h("p.problem", { role: "alert" });
  const post = h("button.primary", { title: "Ctrl+Enter" }, "Post");
  const tools = h(
    "fieldset.tools",
    {},
    addressing.element,
    asking.element,
    !isSpectator && h("button.quiet", { type: "button", onclick: () => insertRoll(text) }, "Dice"),
    !isSpectator && h("button.quiet", { type: "button", onclick: () => files.click() }, "Image"),
    rider.element,
  );
  const form = h(
    "form.composer",
    { hidden: true, "aria-label": "Write a post" },
    problem,
    rider.remedies,
    attached,
    text,
    post,
    tools,
    files,
  );

  function drawImages() {
    const remove = (hash) => {
      draft.change({ images: draft.fields.images.filter((each) => each !== hash) });
      drawImages();
    };
    const button = (hash, place) =>
      h("button", { type: "button", onclick: () => remove(hash) }, picture(api, hash, ""), `Remove image ${place + 1}`);
    fill(attached, draft.fields.images.map(button));
  }

  async function busy(label, job) {
    text.readOnly = post.disabled = tools.disabled = attached.inert = true;
    fill(post, label);
    fill(problem);
    fill(rider.remedies);
    try {
      return { done: await job() };
    } catch (refusal) {
      fill(problem, refusal.message);
      return { refusal };
    } finally {
      text.readOnly = post.disabled = tools.disabled = attached.inert = false;
      fill(post, "Post");
      drawImages();
      rider.draw();
    }
  }

  const written = () => ({
    type: "post.write",
    text: text.value,
    images: draft.fields.images,
    ...addressing.fields,
    ...asking.fields,
  });

  async function postWith(more) {
    if (post.disabled) throw new Problem("busy", "Your post is still being sent.");
    draft.change({}); // It is another command, so it gets another id.
    const { done, refusal } = await send({ ...written(), ...more });
    if (refusal) throw refusal;
    return done;
  }

  const send = (command) =>
    busy("Sending…", async () => {
      const entry = await draft.send(command);
      await onPosted(entry).catch(() => {}); // It has been sent, whatever else fails.
      text.value = "";
      if (!signal.aborted) addressing.unpin();
      if (!signal.aborted) asking.reset();
      return entry;
    });

  const attach = (chosen) =>
    busy("Uploading…", async () => {
      for (const file of chosen)
        draft.change({ images: [...new Set([...draft.fields.images, await upload(api, file)])] });
    });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (post.disabled) return;
    if (!text.value.trim() && !draft.fields.images.length) fill(problem, "Write something first, or add an image.");
    else if (asking.problem) fill(problem, asking.problem);
    else send(written());
  });
  text.addEventListener("input", () => {
    draft.change({ text: text.value });
    addressing.pin();
    rider.draw();
  });
  text.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.requestSubmit(),
  );
  text.addEventListener("paste", ({ clipboardData }) => {
    if (clipboardData.files.length && !clipboardData.getData("text") && !post.disabled)
      attach([...clipboardData.files]);
  });
  files.addEventListener("change", () => {
    attach([...files.files]);
    files.value = "";
  });

  live.watch(
    ["campaign", "roster"],
    ({ campaign, roster }) => {
      form.hidden = isLurking(seat) || (isSpectator && thread === "story");
      addressing.update(campaign, roster.creatures);
      asking.update(campaign, roster);
      rider.update(roster);
    },
    signal,
  );
  text.value = draft.unanswered?.text ?? draft.fields.text;
  drawImages();
  if (draft.unanswered) send(draft.unanswered);
  return Object.assign(form, { aim: (scene) => addressing.aim(scene), whisperTo: (to) => addressing.whisperTo(to) });
}
