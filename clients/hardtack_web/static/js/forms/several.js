/** Tick boxes for whom a command is for: one, some, or the whole party. */

import { h } from "../dom.js";
import { stated } from "./inputs.js";
import { grouped, labelled } from "./parts.js";

export const WHOLE_PARTY = "the whole party";

/** @param {Json} schema @param {import("./inputs.js").Spec} spec @returns {import("./inputs.js").Control} */
export function several(schema, spec) {
  const { picks = [], isRequired } = spec;
  const sent = (chosen) => (chosen.length === 1 && schema.type !== "array" ? chosen[0] : chosen);
  if (isRequired && picks.length === 1) return stated({ ...picks[0], value: sent([picks[0].value]) }, spec);
  const first = [spec.value ?? schema.default ?? []].flat();
  const box = (value) => h("input", { type: "checkbox", checked: first.includes(value) });
  const whole = box(WHOLE_PARTY);
  const boxes = picks.map(({ value }) => box(value));
  // The common purse is ticked to begin with, and is not meant once somebody is.
  const usual = boxes[picks.findIndex(({ value }) => value === schema.default)];
  const oninput = ({ target }) => {
    const others = target === whole ? boxes : target === usual ? [whole, ...boxes] : [whole, usual];
    for (const each of others) if (each && each !== target && target.checked) each.checked = false;
  };
  const ticks = boxes.map((input, at) => labelled(input, { label: picks[at].label }));
  const all = picks.length > 1 && labelled(whole, { label: "The whole party" });
  const read = () => {
    const chosen = whole.checked ? [WHOLE_PARTY] : picks.filter((_, at) => boxes[at].checked).map(({ value }) => value);
    return chosen.length ? sent(chosen) : undefined;
  };
  return { element: grouped(spec, h("div.ticks", { oninput }, all, ticks)), read };
}
