/** From a JSON Schema to its controls. */

import { fill, h } from "../dom.js";
import { flag, number, oneOf, scalar, someOf, words } from "./inputs.js";
import { nameOf, namesFor } from "./names.js";
import { grouped, spoken } from "./parts.js";
import { rows } from "./rows.js";
import { several } from "./several.js";

/** @typedef {import("./inputs.js").Control} Control @typedef {import("./inputs.js").Spec} Spec */

const SCALARS = ["string", "integer", "boolean"];
const MOST_UNFOLDED = 2;

const picksOf = (values) => values?.map((value) => ({ value, label: spoken(value) }));

/** With its `$ref` followed, and null dropped: a field that is not wanted is left out. */
function resolved(schema, defs) {
  const { $ref, anyOf, ...rest } = schema;
  if ($ref) return { ...defs[$ref.split("/").at(-1)], ...rest };
  if (!anyOf) return schema;
  const kinds = anyOf
    .filter((each) => each.type !== "null")
    .map((each) => resolved(each, defs))
    .flatMap((each) => each.anyOf ?? each);
  return kinds.length === 1 ? { ...kinds[0], ...rest } : { ...rest, anyOf: kinds };
}

/** @param {Json} field @param {Spec} spec @returns {Control} */
function control(field, spec) {
  const schema = resolved(field, spec.defs);
  if (schema.format === "several" && spec.picks) return several(schema, spec);
  if (schema.format === "several" && schema.anyOf) return words(schema, spec);
  if (schema.type === "array") return list(schema, spec);
  if (schema.anyOf) return either(schema.anyOf, spec);
  const picks = spec.picks ?? picksOf(schema.enum);
  if (picks) return oneOf(schema, { ...spec, picks });
  if (schema.format === "command") return command(spec);
  if (schema.properties) return spec.isRequired ? record(schema, spec) : optional(schema, spec);
  if (schema.type === "object") return pairs(schema, spec);
  if (schema.type === "string") return words(schema, spec);
  if (["integer", "number"].includes(schema.type)) return number(schema, spec);
  if (schema.type !== "boolean") return scalar(SCALARS, spec);
  // With no default, leaving a flag out means something other than no.
  if (schema.default == null) return oneOf(schema, { ...spec, picks: picksOf([true, false]) });
  return flag(schema, spec);
}

function list(schema, spec) {
  const item = resolved(schema.items || {}, spec.defs);
  const picks = spec.picks ?? picksOf(item.enum);
  if (picks?.length >= (schema.minItems ?? 0) && !item.anyOf) {
    return someOf(schema, { ...spec, picks });
  }
  const least = spec.isRequired ? (schema.minItems ?? 1) : 0;
  const make = (value, place) =>
    control(schema.prefixItems?.[place] ?? item, {
      ...spec,
      label: `${spec.label} ${place + 1}`,
      hint: undefined,
      isBare: true,
      isRequired: place < least || item.type === "object",
      example: spec.example?.[place],
      value,
    });
  const shown = least || Number(item.type === "string" && !spec.value);
  return rows(spec, make, { least: shown, most: schema.maxItems });
}

function record(schema, spec) {
  const { context, defs, value: values, example } = spec;
  const known = fields({ schema, example }, context, { values, defs });
  // A tagged record that names no other field takes whichever its tag calls for.
  const isOpen = Object.keys(schema.properties).length === 1 && !("title" in schema);
  const others = isOpen ? pairs({}, { label: "Its settings" }) : null;
  const element = grouped(spec, h("div.nested", {}, known.element, others?.element));
  return { element, read: () => ({ ...others?.read(), ...known.read() }) };
}

/** Made only on demand, since a record may hold its own kind. */
function optional(schema, spec) {
  const make = (value) => record(schema, { ...spec, hint: undefined, isBare: true, value });
  const { element, read } = rows({ ...spec, value: spec.value && [spec.value] }, make, { most: 1 });
  return { element, read: () => read()?.[0] };
}

function pairs(schema, spec) {
  const make = ([key, value] = []) => {
    const name = words({}, { label: "Name", isRequired: true, value: key });
    const worth = { label: "Value", isRequired: true, value, defs: spec.defs };
    const held = control(schema.additionalProperties ?? {}, worth);
    const element = h("div.pair", {}, name.element, held.element);
    return { element, key: name.read, read: () => [name.read(), held.read()] };
  };
  const { element, read } = rows({ ...spec, value: Object.entries(spec.value ?? {}) }, make);
  return { element, read: () => read() && Object.fromEntries(read()) };
}

/** One select, and below it the control for what is selected. Each keeps what it was told. */
function switched(spec, make) {
  const which = oneOf({}, spec);
  const made = new Map();
  const slot = h("div");
  const show = () => {
    const key = which.read();
    if (key !== undefined && !made.has(key)) made.set(key, make(key));
    fill(slot, made.get(key)?.element);
  };
  which.element.addEventListener("change", show);
  show();
  return { element: h("div.form", {}, which.element, slot), read: () => made.get(which.read())?.read() };
}

function either(kinds, spec) {
  const suggestions = spec.picks?.map((pick) => String(pick.value)) ?? spec.suggestions;
  const inner = { ...spec, picks: undefined, suggestions };
  const types = kinds.map((kind) => kind.type);
  if (types.every((type) => SCALARS.includes(type))) return scalar(types, inner);
  const manner = ({ type, title }) =>
    ({ object: title ? `${title}, in detail` : "In detail", array: "As a list" })[type] ?? "In short";
  const picks = kinds.map((kind, value) => ({ value, label: manner(kind) }));
  const held = Array.isArray(spec.value) ? "array" : typeof spec.value;
  const first = [types.indexOf(held), types.findIndex((type) => type !== "object"), 0];
  const value = first.find((place) => place >= 0);
  const choice = { label: `${spec.label}: how to give it`, isBare: true, isRequired: true };
  return switched({ ...choice, picks, value }, (place) =>
    control(kinds[place], place === value ? inner : { ...inner, value: undefined }),
  );
}

/** Any command of the reader's role, since one that is sent later need not be legal now. */
function command(spec) {
  const { context, value, example } = spec;
  const element = h("div.nested");
  let chosen;
  context.api.view("commands").then(({ commands }) => {
    const picks = commands
      .map(({ type, verb, summary }) => ({ value: type, label: `${spoken(verb)}: ${summary}` }))
      .sort((one, other) => one.label.localeCompare(other.label));
    const first = value?.type ?? example?.type;
    chosen = switched({ ...spec, picks, value: first }, (type) => {
      const verb = commands.find((each) => each.type === type);
      const hints = { ...verb, example: type === example?.type ? example : {} };
      return fields(hints, context, { values: type === value?.type ? value : {} });
    });
    fill(element, chosen.element);
  });
  return { element, read: () => chosen?.read() };
}

/**
 * The fields of an action or a record: the needed ones first, and the rest folded away.
 * @param {{schema: Json, argument?: string, given?: Json, choices?: Json,
 *   only_if?: Json, example?: Json}} action
 * @param {Context} [context]
 * @param {Json} [options]
 * @param {Json} [options.values]  To start with.
 * @param {Record<string, Control>} [options.controls]  In place of the usual ones.
 * @param {boolean} [options.isUnfolded]
 * @param {Json} [options.defs]
 * @returns {Control}
 */
export function fields(action, context, options = {}) {
  const { schema, given = {}, choices = {}, only_if: onlyIf = {}, example = {} } = action;
  const { values = {}, controls = {}, isUnfolded, defs = schema.$defs } = options;
  const views = context?.live.views ?? {};
  const isRequired = (name) => Boolean(schema.required?.includes(name) || onlyIf[name]);
  const fixed = { ...given };
  const asked = new Map();
  for (const [name, field] of Object.entries(schema.properties)) {
    if (field.enum?.length === 1 && isRequired(name)) fixed[name] = field.enum[0];
    if (name in fixed) continue;
    const spec = {
      label: field.title ?? spoken(name),
      hint: field.description?.replace(/`([^`]*)`/g, "“$1”"),
      isRequired: isRequired(name),
      picks: choices[name],
      suggestions: namesFor(name, views),
      value: values[name],
      example: nameOf(example[name], views),
    };
    asked.set(name, controls[name] ?? control(field, { ...spec, defs, context }));
  }

  const now = (name) => fixed[name] ?? asked.get(name)?.read() ?? schema.properties[name]?.default;
  const applies = (name) => Object.entries(onlyIf[name] ?? {}).every(([other, value]) => now(other) === value);
  const gates = new Map([...asked].map(([name, each]) => [name, h("fieldset", { "data-field": name }, each.element)]));
  // A disabled fieldset keeps what was typed, and the browser does not insist on it.
  const gate = () => gates.forEach((box, name) => (box.hidden = box.disabled = !applies(name)));
  gate();

  const isNeeded = (name) =>
    isRequired(name) ||
    name === action.argument ||
    [choices, example, controls].some((each) => name in each) ||
    values[name] !== undefined;
  const boxes = (test) => [...gates].filter(([name]) => test(name)).map(([, box]) => box);
  const rest = boxes((name) => !isNeeded(name));
  const element = h(
    "div.form",
    { onchange: gate, oninput: gate },
    boxes(isNeeded),
    isUnfolded || rest.length <= MOST_UNFOLDED
      ? rest
      : h("details", {}, h("summary", {}, "More options"), h("div.form", {}, rest)),
  );
  const read = () => {
    const said = [...asked].map(([name, each]) => [name, applies(name) ? each.read() : undefined]);
    return { ...Object.fromEntries(said.filter(([, value]) => value !== undefined)), ...fixed };
  };
  return { element, read };
}
