/** A character's picture: a file, or a shield painted here. */

import { h } from "../dom.js";
import { PICTURES } from "../images.js";
import { oneOf } from "./inputs.js";
import { grouped, labelled } from "./parts.js";

const SIDE = 256;
const SHIELD = "M14 8H86V48C86 72 68 87 50 95C32 87 14 72 14 48Z";
const CHARGES = {
  Chevron: "M0 80L50 28L100 80V100L50 52L0 100Z",
  Cross: "M41 0H59V34H100V52H59V100H41V52H0V34H41Z",
  Bend: "M0 8L18 -8L108 82L90 98Z",
  Star: "M50 20L56 39H76L60 51L66 70L50 58L34 70L40 51L24 39H44Z",
  Moon: "M60 23A24 24 0 1 0 72 60A21 21 0 0 1 60 23Z",
  Tower: "M32 22H40V29H46V22H54V29H60V22H68V38H63V72H55V60H45V72H37V38H32Z",
  Sword: "M50 14L55 22V58H66V64H53V80H47V64H34V58H45V22Z",
};

const picks = (labels) => labels.map((label) => ({ value: label, label }));

function emblem() {
  const size = { width: SIDE, height: SIDE };
  const canvas = h("canvas", { ...size, role: "img", "aria-label": "The emblem" });
  const charges = picks(Object.keys(CHARGES));
  const charge = oneOf({}, { label: "Device", picks: charges, value: "Chevron", isRequired: true });
  const ground = h("input", { type: "color", value: "#8c2f1b" });
  const ink = h("input", { type: "color", value: "#f2d98c" });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(SIDE / 100, SIDE / 100);
  pen.clip(new Path2D(SHIELD));
  const paint = () => {
    pen.fillStyle = ground.value;
    pen.fillRect(0, 0, 100, 100);
    pen.fillStyle = ink.value;
    pen.fill(new Path2D(CHARGES[charge.read()]));
  };
  paint();
  const colours = [labelled(ground, { label: "Shield" }), labelled(ink, { label: "Paint" })];
  return {
    element: h("div.row.heraldry", { oninput: paint }, canvas, charge.element, colours),
    read: () => new Promise((done) => canvas.toBlob(done)),
  };
}

/** @returns {import("./inputs.js").Control} It reads as a promise of a blob, or of nothing. */
export function portrait() {
  const file = h("input", { type: "file", accept: PICTURES });
  const sources = {
    "An emblem": emblem(),
    "A picture of my own": {
      element: labelled(file, { label: "Picture file" }),
      read: () => file.files?.[0],
    },
  };
  const kinds = picks(["None", ...Object.keys(sources)]);
  const spec = { label: "Kind of portrait", isBare: true, isRequired: true };
  const source = oneOf({}, { ...spec, picks: kinds, value: "None" });
  const show = () => {
    for (const [name, each] of Object.entries(sources)) each.element.hidden = name !== source.read();
  };
  source.element.addEventListener("change", show);
  show();
  const parts = [source, ...Object.values(sources)].map((each) => each.element);
  const element = grouped({ label: "Portrait" }, h("div.form", {}, parts));
  return { element, read: async () => sources[source.read()]?.read() };
}
