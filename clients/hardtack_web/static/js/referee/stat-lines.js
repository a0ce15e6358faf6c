/** Monsters from other games' books: paste them, see how they are read, and keep or fight them. */

import { Problem } from "../api.js";
import { fill, h } from "../dom.js";
import { fields } from "../forms/fields.js";
import { keptForm } from "../forms/index.js";
import { figure } from "../forms/inputs.js";
import { labelled } from "../forms/parts.js";
import { redraw } from "../redraw.js";
import { whileShown } from "../views.js";
import { fightOffer } from "./encounter.js";
import { panel } from "./panel.js";

const TYPING_MS = 250;

/** @param {Json} monster @param {HTMLInputElement} count */
function drawn({ command, name, read, left, replaces, refusal }, count) {
  const list = (lines) => h("ul", {}, ...lines.map((each) => h("li", {}, each)));
  if (refusal)
    return h("li", {}, h("strong", {}, command.line.split("\n")[0].slice(0, 60)), h("p.problem", {}, refusal));
  return h(
    "li",
    { "aria-label": name },
    h("div", {}, h("strong", {}, name), " ", replaces && h("span.tag.problem", {}, "replaces yours of that name")),
    list(read),
    left.length > 0 && [h("p", {}, "Left to you:"), list(left)],
    labelled(count, { label: "How many to fight" }),
  );
}

/** The paste, and under it what the server makes of it. @param {Json} offer @param {Context} context @param {Json} [draft] */
function paste(offer, context, draft) {
  const text = h("textarea", { rows: 4, required: true, placeholder: `e.g. ${offer.example.line}` }, draft?.line);
  const hint = "Paste one monster or several, as your book has them.";
  const line = { element: labelled(text, { label: "Stat lines", hint }), read: () => text.value.trim() || undefined };
  const own = fields(offer, context, { draft, controls: { line } });
  const stage = h("div", { role: "status" });
  /** What is on show, if it is of the paste as it stands. @type {Json[] | undefined} */
  let monsters;
  /** @type {Record<string, HTMLInputElement>} */
  const counts = Object.create(null);
  const countOf = (name) => (counts[name] ??= h("input", { inputmode: "numeric", value: 1 }));
  let [asked, typing] = [0, 0];

  async function look() {
    const [mine, command] = [asked, own.read()];
    if (!command.line) return fill(stage);
    try {
      const answer = await (await context.api.fetch("POST", "stat-lines", { body: { command }, tries: 3 })).json();
      if (mine !== asked) return;
      monsters = answer.monsters;
      fill(stage, h("ul.listing.readings", {}, ...answer.monsters.map((each) => drawn(each, countOf(each.name)))));
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (mine === asked) fill(stage, h("p.problem", {}, problem.message));
    }
  }

  own.element.addEventListener("input", () => {
    asked++;
    monsters = undefined;
    clearTimeout(typing);
    typing = setTimeout(look, TYPING_MS);
  });
  look();
  const read = () => {
    if (!monsters) look();
    return monsters?.map((each) => ({ ...each, count: figure(countOf(each.name).value) ?? 1 }));
  };
  return { element: h("div.form", {}, own.element, stage), read, typed: own.typed };
}

/** @param {Json} offer @param {Context} context */
function pasteForm(offer, context) {
  const { api } = context;
  /** What to send once they are kept, less its `monsters`. @type {Json | undefined} */
  let sequel;

  /** @param {Json[] | undefined} monsters */
  async function submit(monsters) {
    if (!monsters) throw new Problem("malformed", "See how they are read first.");
    if (monsters.some(({ refusal }) => refusal))
      throw new Problem("malformed", "Put right or delete what could not be read.", ["line"]);
    const send = (command, label) => api.send(command, { label });
    const groups = monsters.filter(({ count }) => count !== 0).map(({ name, count }) => ({ monster: name, count }));
    const kept = monsters.map(({ command, name }) => send(command, `Keep ${name}`));
    await Promise.all([...kept, sequel && send({ ...sequel, monsters: groups }, "Fight them")]);
  }

  const form = keptForm(context, "stat lines", "Keep them", (draft) => paste(offer, context, draft), submit);
  const button = (label, command) => {
    const onclick = () => {
      sequel = command;
      form.requestSubmit();
      sequel = undefined;
    };
    return h("button", { type: "button", onclick }, label);
  };
  const ways = h("div.offers");
  whileShown(form, context, ["actions", "combat"], (views) =>
    redraw(
      ways,
      fightOffer(views) && button("Fight them", { type: "fight.start" }),
      views.combat.fights.map(({ id, title }) => button(`Add to ${title}`, { type: "monsters.add", fight: id })),
    ),
  );
  form.querySelector("[type=submit]")?.after(ways);
  return form;
}

/** It is there only in a game that can convert them. @param {Context} context */
export function statLines(context) {
  const stage = h("div");
  whileShown(stage, context, ["actions"], ({ actions }) => {
    const offer = actions.actions.find(({ type }) => type === "monster.convert");
    if (!offer) fill(stage);
    else if (!stage.firstChild) fill(stage, panel("Paste stat lines", pasteForm(offer, context)));
  });
  return stage;
}
