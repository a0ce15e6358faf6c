/** The odds of the fight that a form would start. */

import { Problem } from "../api.js";
import { fill, h } from "../dom.js";
import { whileShown } from "../views.js";

/** @param {number} share */
const percent = (share) => `${Number((share * 100).toFixed(1))}%`;

/** @param {Json} odds */
function oddsTable({ fights, wins, losses, stalemates, rounds, characters }) {
  const line = (label, { chance, low, high }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      h("td", {}, h("meter", { value: chance, "aria-label": label })),
      h("td", {}, percent(chance), h("span.faint", {}, ` (${percent(low)}–${percent(high)})`)),
    );
  const length = (rounds / fights).toFixed(1);
  return h(
    "table.odds",
    {},
    h("caption", {}, `${fights} trial fights, of ${length} rounds on average, with 95% intervals`),
    line("The party wins", wins),
    line("The party loses", losses),
    stalemates.count > 0 && line("Stalemate", stalemates),
    characters.map(({ name, dies }) => line(`${name} dies`, dies)),
  );
}

/** @param {import("../forms/inputs.js").Control} form @param {Context} context */
export function oddsOf(form, context) {
  const answer = h("div", { role: "status" });
  let asked = 0;
  let isShown = false;
  let game = "";

  /** @param {Child} [content] */
  function say(content) {
    asked++;
    isShown = false;
    fill(answer, content);
  }

  async function workOut() {
    const command = form.read();
    if (!command.monsters && !command.foes) return say(h("p.problem", {}, "Choose some monsters first."));
    say(h("p.faint", {}, "Playing it out…"));
    isShown = true;
    const mine = asked;
    const drawn = await context.api.get("odds", { command: JSON.stringify(command) }).then(oddsTable, (problem) => {
      if (problem instanceof Problem) return h("p.problem", {}, problem.message);
      throw problem;
    });
    if (mine === asked) fill(answer, drawn);
  }

  const button = h("button", { type: "button", onclick: workOut }, "Work out the odds");
  const element = h("div.stack", {}, h("div.row", {}, button), answer);
  let said = JSON.stringify(form.read());
  const onEdit = () => {
    const now = JSON.stringify(form.read());
    if (now !== said) say();
    said = now;
  };
  for (const type of ["input", "change"]) form.element.addEventListener(type, onEdit);
  whileShown(element, context, ["party", "combat", "library", "campaign"], ({ party, combat, library, campaign }) => {
    const { modules, options, scenes } = campaign;
    const now = JSON.stringify([
      party.characters,
      party.ranks,
      combat.bystanders,
      library.library,
      modules,
      options,
      scenes,
    ]);
    if (isShown && now !== game) say(h("p.faint", {}, "The game has changed since. Work out the odds again."));
    game = now;
  });
  return element;
}
