/** Health over a stretch of entries: a small chart each, since games and creatures differ in scale. */

import { fill, h, svg } from "../dom.js";

const WIDTH = 240;
const HEIGHT = 40;
const MAX_CHARTS = 24;
const LEAVING = { flight: "fled", surrender: "surrendered", removed: "gone" };

/** What a rewind undid is left out. @param {Json[]} frames @returns {Json[][]} */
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

/** @param {Json | undefined} point */
function caption(point) {
  if (!point) return "not here yet";
  const { value, max, status, left } = point;
  const fate = status === "alive" ? LEAVING[left] : status;
  return `${value}${max == null ? "" : ` / ${max}`}${fate ? `, ${fate}` : ""}`;
}

/** @param {Json[]} points @param {number} first @param {number} last @param {(seq: number) => void} goTo */
function drawCourse(points, first, last, goTo) {
  const [start, end] = [points[0], points[points.length - 1]];
  const opening = start.was ?? start.value;
  const values = [opening, ...points.map((each) => each.value)];
  const low = Math.min(0, ...values);
  const high = Math.max(1, ...values, ...points.map((each) => each.max ?? 0));
  const x = (seq) => ((seq - first) * WIDTH) / (last + 1 - first);
  const y = (value) => ((high - value) * HEIGHT) / (high - low);
  const steps = points.map(({ seq, value }) => `V${y(value)}H${x(seq + 1)}`).join("");
  const line = `M${x(start.seq)} ${y(opening)}${steps}`;
  const label = `${end.label} of ${end.name}: from ${opening} to ${end.value}, lowest ${Math.min(...values)}`;
  const onclick = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const seq = first + Math.floor(((clientX - left) / width) * (last + 1 - first));
    goTo(Math.max(first, Math.min(last, seq)));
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
    fill(now, caption(points.findLast((each) => each.seq <= seq)));
  };
  return { label: end.label, mark, figure: h("figure", {}, h("figcaption", {}, h("b", {}, end.name), now), chart) };
}

export class Plots {
  element = h("section.stack.plots");
  #goTo;
  /** @type {Json[]} */
  #frames = [];
  /** @type {ReturnType<typeof drawCourse>[]} */
  #charts = [];
  #seq = 0;

  /** @param {(seq: number) => void} goTo */
  constructor(goTo) {
    this.#goTo = goTo;
  }

  /** @param {Json[]} frames */
  show(frames) {
    if (frames[0] === this.#frames[0] && frames.at(-1) === this.#frames.at(-1)) return;
    const [first, last] = [frames[0].seq, frames[frames.length - 1].seq];
    const courses = coursesIn(frames);
    const charts = courses.slice(0, MAX_CHARTS).map((points) => drawCourse(points, first, last, this.#goTo));
    const more = courses.length - charts.length;
    const figures = (label) => charts.filter((each) => each.label === label).map((each) => each.figure);
    fill(
      this.element,
      [...new Set(charts.map((each) => each.label))].map((label) => [
        h("h2", {}, label, " ", h("small.faint", {}, `entries ${first} to ${last}`)),
        h("div.charts", {}, figures(label)),
      ]),
      more > 0 && h("p.faint", {}, `${more} more are not plotted. Choose a fight to see them.`),
    );
    this.#frames = frames;
    this.#charts = charts;
    this.mark(this.#seq);
  }

  /** Move the cursor. Charts of other entries are put out of sight until the right ones come. @param {number} seq */
  mark(seq) {
    this.#seq = seq;
    this.element.classList.toggle("elsewhere", !this.#frames.some((frame) => frame.seq === seq));
    for (const chart of this.#charts) chart.mark(seq);
  }
}
