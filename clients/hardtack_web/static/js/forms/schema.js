/** From a JSON Schema to its controls. */

import { fill, h } from "../dom.js";
import { fields } from "./fields.js";
import { flag, number, oneOf, scalar, someOf, words } from "./inputs.js";
import { grouped, spoken } from "./parts.js";
import { rows } from "./rows.js";
import { several } from "./several.js";

/** @typedef {import("./inputs.js").Control} Control @typedef {import("./inputs.js").Spec} Spec */

const SCALARS = ["string", "integer", "boolean"];

export { fields };

/** The picks that the server lists, or else the schema's own, in the schema's words. @param {Json} schema @param {Spec} spec */
function picksOf({ enum: values, labels = {} }, spec) {
  const place = (value) => Object.keys(labels).indexOf(value);
  const inOrder = values?.every((value) => value in labels) ? values.toSorted((a, b) => place(a) - place(b)) : values;
  const picks = spec.picks ?? inOrder?.map((value) => ({ value, label: value }));
  const said = ({ value, label }) => labels[value] ?? (label === value && values ? spoken(value) : label);
  return picks?.map((pick) => ({ ...pick, label: said(pick) }));
}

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
export function control(field, spec) {
  const schema = resolved(field, spec.defs);
  if (schema.format === "several" && spec.picks) return several(schema, spec);
  if (schema.format === "several" && schema.anyOf) return words(schema, spec);
  if (schema.type === "array") return list(schema, spec);
  if (schema.format === "trait") return trait(spec);
  const picks = picksOf(schema, spec);
  const isPlain = schema.anyOf?.every(({ type }) => SCALARS.includes(type)) ?? true;
  if (picks && isPlain) return oneOf(schema, { ...spec, picks });
  if (schema.anyOf) return either(schema.anyOf, spec);
  if (schema.format === "command") return command(spec);
  if (schema.properties) return spec.isRequired ? record(schema, spec) : optional(schema, spec);
  if (schema.type === "object") return pairs(schema, spec);
  if (schema.type === "string") return words(schema, spec);
  if (["integer", "number"].includes(schema.type)) return number(schema, spec);
  if (schema.type !== "boolean") return scalar(SCALARS, spec);
  // With no default, leaving a flag out means something other than no.
  if (schema.default == null)
    return oneOf(schema, { ...spec, picks: picksOf({ ...schema, enum: [true, false] }, spec) });
  return flag(schema, spec);
}

function list(schema, spec) {
  const item = resolved(schema.items || {}, spec.defs);
  const picks = picksOf({ ...item, labels: schema.labels }, spec);
  if (picks && picks.length >= (schema.minItems ?? 0) && !item.anyOf) {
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
  const shown = least || Number([item, ...(item.anyOf ?? [])].some(({ type }) => type === "string"));
  return rows(spec, make, { least: shown, most: schema.maxItems });
}

function record(schema, spec) {
  const { context, defs, value, place } = spec;
  // The example may be of the short way to give it.
  const example = typeof spec.example === "object" ? spec.example : undefined;
  const { element, read } = fields({ schema, example }, context, { draft: value ?? undefined, defs, place });
  return { element: grouped(spec, h("div.nested", {}, element)), read };
}

/** Made only on demand, since a record may hold its own kind. */
function optional(schema, spec) {
  const make = (value) => record(schema, { ...spec, hint: undefined, isBare: true, value });
  const { element, read } = rows({ ...spec, value: spec.value && [spec.value] }, make, { most: 1 });
  return { element, read: () => read()?.[0] };
}

function pairs(schema, spec) {
  const make = ([key, value] = [undefined, undefined]) => {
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
  which.element.addEventListener("input", show);
  show();
  return { element: h("div.form", {}, which.element, slot), read: () => made.get(which.read())?.read() };
}

function either(kinds, spec) {
  const suggestions = spec.picks?.map((pick) => pick.label) ?? spec.suggestions;
  const inner = { ...spec, picks: undefined, suggestions };
  const types = kinds.map((kind) => kind.type);
  if (types.every((type) => SCALARS.includes(type))) return scalar(types, inner);
  const manner = ({ type }) => ({ object: "In detail", array: "As a list" })[type] ?? "In a few words";
  const picks = kinds.map((kind, value) => ({ value, label: manner(kind) }));
  const held = Array.isArray(spec.value) ? "array" : typeof spec.value;
  const first = [types.indexOf(held), types.findIndex((type) => type !== "object"), 0];
  const value = first.find((place) => place >= 0);
  const choice = { label: `${spec.label}: how to give it`, isBare: true, isRequired: true };
  return switched({ ...choice, picks, value }, (place) =>
    control(kinds[place], place === value ? inner : { ...inner, value: undefined }),
  );
}

/**
 * One of several kinds of thing, which a view lists, with the fields of the kind that is chosen.
 * @param {Spec} spec @param {Promise<Json[] | undefined> | undefined} loading  Each with a `type`, `title` and `schema`.
 * @returns {Control}
 */
function ofAnyKind(spec, loading) {
  const { context, example } = spec;
  const value = typeof spec.value === "string" ? { type: spec.value } : spec.value;
  const element = h("div.nested");
  let chosen;
  loading?.then((kinds = []) => {
    const picks = kinds.map(({ type, title }) => ({ value: type, label: title }));
    picks.sort((one, other) => one.label.localeCompare(other.label));
    chosen = switched({ ...spec, picks, value: value?.type ?? example?.type }, (type) => {
      const kind = kinds.find((each) => each.type === type) ?? {};
      const place = spec.place && { ...spec.place, inside: type };
      const hints = { ...kind, example: type === example?.type ? example : {} };
      const own = fields(hints, context, { draft: type === value?.type ? value : {}, defs: kind.schema.$defs, place });
      return { ...own, element: h("div.form", {}, h("small", {}, kind.form.about), own.element) };
    });
    fill(element, chosen.element);
  });
  return { element, read: () => (chosen ? chosen.read() : value) };
}

/** One that is sent later need not be legal now. Whom it is for is the outer command's to say. @param {Spec} spec */
function command(spec) {
  const held = ({ commands }) =>
    commands
      .filter(({ type }) => spec.holds?.includes(type) ?? true)
      .map((verb) => ({ ...verb, form: { ...verb.form, unasked: ["who", "free", ...(verb.form.unasked ?? [])] } }));
  return ofAnyKind(spec, spec.context?.api.view("commands").then(held));
}

/** @param {Spec} spec */
function trait(spec) {
  const usable = ({ traits }) =>
    Object.entries(traits).map(([type, schema]) => ({
      type,
      schema,
      title: schema.title,
      form: { about: schema.hint ?? schema.description },
    }));
  return ofAnyKind(spec, spec.context?.api.view("traits").then(usable));
}
