/** Each member's faces as bars, against the line that a fair die tends to. */

import { fill, h, svg } from "../dom.js";

const WIDTH = 240;
const HEIGHT = 64;

function drawBars({ bars, sides }) {
  const tallest = Math.max(...bars.flatMap((bar) => [bar.count, bar.expected]));
  const y = (count) => HEIGHT - (count * HEIGHT) / tallest;
  const width = WIDTH / bars.length;
  const told = bars.map(({ low, high, count }) => `${low === high ? low : `${low} to ${high}`}: ${count}`);
  return svg(
    "svg.chart",
    { viewBox: `0 -2 ${WIDTH} ${HEIGHT + 16}`, role: "img", "aria-label": `Times rolled. ${told.join(", ")}` },
    svg("path.axis", { d: `M0 ${HEIGHT}H${WIDTH}` }),
    bars.map(({ count }, place) => {
      const box = { x: place * width + 1, y: y(count), width: width - 2, height: HEIGHT - y(count) };
      return svg("rect.bar", box, svg("title", {}, told[place]));
    }),
    svg("path.expected", { d: bars.map((bar, place) => `M${place * width} ${y(bar.expected)}h${width}`).join("") }),
    svg("text", { x: width / 2, y: HEIGHT + 12, "text-anchor": "middle" }, 1),
    svg("text", { x: WIDTH - Math.max(0, width / 2 - 5), y: HEIGHT + 12, "text-anchor": "end" }, sides),
  );
}

function drawTally(tally) {
  const { name, by_hand: byHand, dice, mean, expected_mean: expected, verdict, suspicious } = tally;
  return h(
    "figure.card",
    {},
    h("figcaption", {}, h("b", {}, name), byHand && h("span.tag", {}, "by hand")),
    drawBars(tally),
    h("p", {}, `${dice.toLocaleString()} rolled, averaging ${mean.toFixed(1)} against ${expected}.`),
    h(suspicious ? "p.problem" : "p.faint", {}, verdict),
  );
}

/**
 * One size of die at a time, the most rolled first.
 * @param {Json} report  The `luck` read.
 * @param {HTMLSelectElement} die  It keeps the reader's choice from one report to the next.
 */
export function drawLuck({ tallies, verdict, uncounted }, die) {
  const rolled = new Map();
  for (const { sides, dice } of tallies) rolled.set(sides, (rolled.get(sides) ?? 0) + dice);
  const sizes = [...rolled.keys()].sort((a, b) => rolled.get(b) - rolled.get(a));
  const charts = h("div.charts");
  const show = (sides) => fill(charts, tallies.filter((each) => each.sides === sides).map(drawTally));
  const isUneven = (sides) => tallies.some((each) => each.sides === sides && each.suspicious);
  const options = sizes.map((sides) =>
    h("option", { value: sides }, `d${sides} (${rolled.get(sides)} rolled${isUneven(sides) ? ", uneven" : ""})`),
  );
  const chosen = sizes.includes(Number(die.value)) ? die.value : sizes[0];
  fill(die, options).value = chosen;
  die.onchange = () => show(Number(die.value));
  show(Number(chosen));
  return [
    h(
      "p",
      {},
      verdict,
      " ",
      sizes.length > 0 && h("span.faint", {}, "The server counts these. The dashed line is what fair dice tend to."),
    ),
    sizes.length > 0 && h("label.row", {}, "Die", die),
    charts,
    uncounted > 0 && h("p.faint", {}, `${uncounted} dice of further sizes are not counted.`),
  ];
}
