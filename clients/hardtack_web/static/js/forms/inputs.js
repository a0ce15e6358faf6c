/** Controls for plain values: words, numbers, flags and picks. */

import { h } from "../dom.js";
import { grouped, labelled, suggest } from "./parts.js";

/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {() => any} read  Undefined leaves the field out.
 * @property {() => string} [key]  What a refusal calls it, if not its place in a list.
 *
 * @typedef {object} Spec  What a control asks for, beyond its schema.
 * @property {string} label
 * @property {string} [hint]
 * @property {boolean} [isBare]
 * @property {boolean} [isRequired]
 * @property {{value: any, label: string}[]} [picks]  The only values.
 * @property {string[]} [suggestions]  Likely values.
 * @property {any} [value]
 * @property {any} [example]
 * @property {Record<string, object>} [defs]  What a `$ref` names.
 * @property {Context} [context]
 */

const LONGEST_LINE = 2000;
const LONGEST_TICK = 20;

/** @param {Json} schema @param {Spec} spec @returns {Control} */
export function words(schema, spec) {
  const isLong = schema.maxLength > LONGEST_LINE;
  const input = h(isLong ? "textarea" : "input", {
    rows: isLong && 4,
    type: schema.format === "password" && "password",
    required: spec.isRequired,
    placeholder: schema.default || (spec.example ? `e.g. ${spec.example}` : null),
  });
  input.value = spec.value ?? "";
  const element = labelled(input, spec);
  if (spec.suggestions && !isLong) element.append(suggest(input, spec.suggestions));
  return { element, read: () => (isLong ? input.value : input.value.trim()) || undefined };
}

/** Words that stand for a number or a flag where the field can hold one. @param {string[]} types */
export function scalar(types, spec) {
  const { element, read } = words({}, spec);
  const meant = (text = "") => {
    if (types.includes("boolean") && ["true", "false"].includes(text)) return text === "true";
    return types.includes("integer") ? figure(text) : text || undefined;
  };
  return { element, read: () => meant(read()) };
}

/**
 * A text box, since a browser's number box drops the comma of `1,200`, or takes it for a point.
 * @param {Json} schema @param {Spec} spec @returns {Control}
 */
export function number(schema, spec) {
  const input = h("input", {
    inputmode: schema.minimum >= 0 && "numeric", // A phone's keypad has no minus.
    required: spec.isRequired,
    placeholder: schema.default ?? (spec.example == null ? null : `e.g. ${spec.example}`),
    value: spec.value,
  });
  return { element: labelled(input, spec), read: () => figure(input.value) };
}

/** Plain digits as a number. Anything else goes as it was typed, for the server to read. */
export function figure(typed) {
  const text = typed.trim();
  return /^-?\d{1,15}$/.test(text) ? Number(text) : text || undefined;
}

/** @param {Json} schema @param {Spec} spec @returns {Control} */
export function flag(schema, spec) {
  const input = h("input", { type: "checkbox", checked: spec.value ?? schema.default });
  const isSaid = () => spec.isRequired || input.checked !== schema.default;
  return { element: labelled(input, spec), read: () => (isSaid() ? input.checked : undefined) };
}

/** @param {Json} schema @param {Spec} spec @returns {Control} */
export function oneOf(schema, spec) {
  const { picks, isRequired } = spec;
  const only = isRequired && picks.length === 1 ? picks[0].value : undefined;
  const first = picks.findIndex((pick) => pick.value === (spec.value ?? only ?? schema.default));
  const hasDefault = picks.some((pick) => pick.value === schema.default);
  const needsBlank = isRequired ? first < 0 : !hasDefault;
  const input = h(
    "select",
    { required: isRequired },
    needsBlank && h("option", { value: "" }, isRequired ? "Choose…" : "—"),
    picks.map((pick, at) => h("option", { value: at, selected: at === first }, pick.label)),
  );
  const read = () => {
    const value = picks[input.value]?.value;
    return isRequired || value !== schema.default ? value : undefined;
  };
  return { element: labelled(input, spec), read };
}

/** The values come in the order in which they were ticked. @returns {Control} */
export function someOf(schema, spec) {
  const isOffered = (value) => spec.picks.some((pick) => pick.value === value);
  const chosen = new Set((spec.value ?? schema.default ?? []).filter(isOffered));
  const ticks = spec.picks.map(({ value, label, hint }) => {
    const onchange = () => chosen.delete(value) || chosen.add(value);
    const input = h("input", { type: "checkbox", checked: chosen.has(value), onchange });
    return labelled(input, { label, hint });
  });
  const read = () => (chosen.size || schema.default?.length ? [...chosen] : undefined);
  const isWordy = spec.picks.some(({ label, hint }) => hint || label.length > LONGEST_TICK);
  return { element: grouped(spec, h(isWordy ? "div.ticks.wordy" : "div.ticks", {}, ticks)), read };
}
