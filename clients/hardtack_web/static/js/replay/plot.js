/** Health over a stretch of entries: a small chart each, since games and creatures differ in scale. */

import { fill, h, svg } from "../dom.js";

const WIDTH = 240;
const HEIGHT = 40;
const MAX_CHARTS = 24;

/** What a rewind undid is left out. */
function coursesIn(frames) {
  const courses = new Map();
  for (const { seq, health } of frames.filter((frame) => !frame.rewound)) {
    for (const reading of health) {
      if (!courses.has(reading.who)) courses.set(reading.who, []);
      courses.get(reading.who).push({ seq, ...reading });
    }
  }
  return [...courses.values()];
}

function drawCourse(points, first, last, goTo) {
  const [start, end] = [points[0], points.at(-1)];
  const values = points.map((each) => each.value);
  const low = Math.min(0, ...values);
  const high = Math.max(1, ...values, ...points.map((each) => each.max ?? 0));
  const x = (seq) => ((seq - first) * WIDTH) / (last + 1 - first);
  const y = (value) => ((high - value) * HEIGHT) / (high - low);
  const steps = points.map(({ seq, value }) => `V${y(value)}H${x(seq + 1)}`).join("");
  const line = `M${x(start.seq)} ${y(start.value)}${steps}`;
  const label = `${end.label} of ${end.name}: from ${start.value} to ${end.value}, lowest ${Math.min(...values)}`;
  const onclick = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    goTo(first + Math.floor(((clientX - left) / width) * (last + 1 - first)));
  };
  const [cursor, now] = [svg("path.cursor"), h("span.faint")];
  const chart = svg(
    "svg.chart",
    { viewBox: `0 -2 ${WIDTH} ${HEIGHT + 4}`, preserveAspectRatio: "none", role: "img", "aria-label": label, onclick },
    svg("path.axis", { d: `M0 ${y(0)}H${WIDTH}M0 0H${WIDTH}` }),
    svg("path.area", { d: `${line}V${y(0)}H${x(start.seq)}Z` }),
    svg("path.line", { d: line }),
    cursor,
  );
  const mark = (seq) => {
    cursor.setAttribute("d", `M${x(seq + 0.5)} -2V${HEIGHT + 2}`);
    const point = points.findLast((each) => each.seq <= seq);
    const amount = point && `${point.value}${point.max == null ? "" : ` / ${point.max}`}`;
    fill(now, point && (point.status === "alive" ? amount : point.status));
  };
  return { label: end.label, mark, figure: h("figure", {}, h("figcaption", {}, h("b", {}, end.name), now), chart) };
}

/**
 * @param {HTMLElement} place
 * @param {Json[]} frames
 * @param {(seq: number) => void} goTo
 * @returns {(seq: number) => void} Moves the cursor.
 */
export function drawPlots(place, frames, goTo) {
  const [first, last] = [frames[0].seq, frames.at(-1).seq];
  const courses = coursesIn(frames);
  const charts = courses.slice(0, MAX_CHARTS).map((points) => drawCourse(points, first, last, goTo));
  const more = courses.length - charts.length;
  fill(
    place,
    [...new Set(charts.map((each) => each.label))].map((label) => [
      h("h2", {}, label, " ", h("small.faint", {}, `entries ${first} to ${last}`)),
      h(
        "div.charts",
        {},
        charts.filter((each) => each.label === label).map((each) => each.figure),
      ),
    ]),
    more > 0 && h("p.faint", {}, `${more} more are not plotted. Choose a fight to see them.`),
  );
  return (seq) => charts.forEach((each) => each.mark(seq));
}
