/** The fields of a command or a record: which are asked, what they hold, and how they bear on each other. */

import { fill, h } from "../dom.js";
import { whileShown } from "../views.js";
import { fits, holds, settingsAt, subjects } from "./current.js";
import { nameOf, namesOf } from "./names.js";
import { focusFirst, freshen, keptFresh, spoken } from "./parts.js";
import { control } from "./schema.js";

/** @typedef {import("./inputs.js").Control} Control */
/**
 * @typedef {object} Options
 * @property {Json} [values]  To start with.
 * @property {Json} [draft]  What the reader had written. It stays when the subject changes.
 * @property {Record<string, Control>} [controls]  In place of the usual ones.
 * @property {boolean} [isUnfolded]
 * @property {boolean} [isFolded]  Even one field that is not needed is folded away.
 * @property {Json} [defs]
 * @property {import("./current.js").Place} [place]  For fields within another.
 */

const MOST_UNFOLDED = 2;
/** Whom a command is about comes first, since what is set follows from it. */
const rank = (name) => ({ who: -1, member: -1, reason: 1 })[name] ?? 0;
const isSame = (one, other) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);
const isEmpty = (value) => value == null || value === false || value.length === 0;

class Fields {
  element = h("div.form");
  /** @type {Map<string, {box: HTMLFieldSetElement, control: Control, picks: any, shows: any}>} */
  #asked = new Map();
  /** What is set for the subject in hand. @type {Json} */
  #setting = {};
  /** What the reader has changed, the latest last. @type {Set<string>} */
  #touched;

  /** @param {Json} action @param {Context | undefined} context @param {Options} options */
  constructor(action, context, options) {
    this.action = action;
    this.context = context;
    this.options = options;
    this.values = { ...options.values };
    this.place = options.place ?? (action.type && { type: action.type });
    this.fixed = { ...action.form?.sends, ...action.given };
    const { properties } = action.schema;
    for (const [name, field] of Object.entries(properties)) {
      if (field.enum?.length === 1 && this.#isRequired(name)) this.fixed[name] = field.enum[0];
    }
    const { draft = {} } = options;
    const unasked = action.form?.unasked ?? [];
    // What it is opened with goes with it, even where it would not be asked.
    for (const [name, value] of Object.entries({ ...this.values, ...draft })) {
      if (unasked.includes(name) && name in properties) this.fixed[name] ??= value;
    }
    const names = Object.keys(properties).filter((name) => !(name in this.fixed || unasked.includes(name)));
    this.#touched = new Set(Object.keys(draft).filter((name) => names.includes(name)));
    for (const name of names) this.#ask(name, (name in draft ? draft : this.values)[name]);
    keptFresh(this.element, () => this.#settle());
    this.#arrange(names);
  }

  get #views() {
    return this.context?.live.views ?? {};
  }

  #isRequired(name) {
    const { schema, form, only_if: onlyIf } = this.action;
    return Boolean(schema.required?.includes(name) || form?.stated?.includes(name) || onlyIf?.[name]);
  }

  #picks(name) {
    return this.#setting.choices?.[name] ?? this.action.choices?.[name];
  }

  /** Make a field's control, or make it again. */
  #ask(name, value) {
    const { action, context, options, place } = this;
    const field = action.schema.properties[name];
    const label = field.title ?? spoken(name);
    const picks = this.#picks(name);
    const made =
      options.controls?.[name] ??
      control(field, {
        label,
        hint: (field.hint ?? field.description)?.replace(/`([^`]*)`/g, "“$1”"),
        isRequired: this.#isRequired(name),
        picks,
        suggestions: () => [
          ...namesOf(field.names ?? [], this.#views),
          ...subjects(settingsAt(this.#views, place), name, this.now),
        ],
        value,
        example: nameOf(action.example?.[name], this.#views),
        defs: options.defs ?? action.schema.$defs,
        context,
        place: place && { type: place.type, inside: [place.inside, name].filter(Boolean).join(".") },
        holds: action.form?.holds,
      });
    const onEdit = () => this.#edited(name);
    const about = { "data-field": name, "data-label": label, oninput: onEdit, onchange: onEdit };
    const box = this.#asked.get(name)?.box ?? h("fieldset", about);
    const hadFocus = box.contains(document.activeElement);
    fill(box, made.element);
    if (hadFocus) focusFirst(box);
    this.#asked.set(name, { box, control: made, picks, shows: value });
  }

  /** The needed fields come first, and the rest are folded away. */
  #arrange(names) {
    const { action, options } = this;
    const leads = (name) =>
      this.#isRequired(name) ||
      name === action.argument ||
      action.form?.leading?.includes(name) ||
      this.#rivals(name).length > 0 ||
      [action.choices, action.example, options.controls].some((each) => name in (each ?? {})) ||
      [options.values, options.draft].some((each) => each?.[name] != null);
    const boxes = (wanted) => wanted.map((name) => this.#asked.get(name)?.box);
    const rest = names.filter((name) => !leads(name));
    const shown = boxes(rest).filter((box) => !box.hidden);
    const isFlat = options.isUnfolded || shown.length <= (options.isFolded ? 0 : MOST_UNFOLDED);
    const folded = () => h("details", {}, h("summary", {}, "More options"), h("div.form", {}, boxes(rest)));
    fill(
      this.element,
      boxes(names.filter(leads).sort((one, other) => rank(one) - rank(other))),
      isFlat ? boxes(rest) : folded(),
    );
  }

  /** The fields that cannot be given with this one. @returns {string[]} */
  #rivals(name) {
    const groups = this.action.form?.either?.filter((group) => group.includes(name)) ?? [];
    return groups.flat().filter((each) => each !== name && this.#asked.has(each));
  }

  #edited(name) {
    this.#touched.delete(name);
    this.#touched.add(name);
    for (const rival of isEmpty(this.#said(name)) ? [] : this.#rivals(name)) {
      if (this.#touched.delete(rival)) this.#ask(rival, undefined);
    }
    const before = this.#setting;
    // What the form was opened with was meant for its first subject.
    if (!isSame(this.#find().when, before.when)) for (const each in before.values) delete this.values[each];
    freshen(this.element);
  }

  #find() {
    return settingsAt(this.#views, this.place).find((each) => fits(each, this.now)) ?? {};
  }

  /** What an untouched field holds: what is set, unless a rival has been filled in. */
  #unedited(name) {
    const isBeaten = this.#rivals(name).some((each) => this.#touched.has(each) && !isEmpty(this.#said(each)));
    return isBeaten ? undefined : (this.values[name] ?? this.#setting.values?.[name]);
  }

  #settle() {
    this.#setting = this.#find();
    for (const [name, { box, picks, shows }] of this.#asked) {
      if (this.options.controls?.[name]) continue;
      const due = this.#unedited(name);
      if (!this.#touched.has(name) && !isSame(shows, due)) {
        this.#ask(name, due);
        if (!isEmpty(due)) box.closest("details")?.setAttribute("open", "");
      } else if (!isSame(picks, this.#picks(name))) this.#ask(name, this.#touched.has(name) ? this.#said(name) : due);
    }
    // A disabled fieldset keeps what was typed, and the browser does not insist on it.
    for (const [name, { box }] of this.#asked) box.hidden = box.disabled = !this.#applies(name);
  }

  #applies(name) {
    const needs = Object.entries(this.action.only_if?.[name] ?? {});
    const { when = {} } = this.action.schema.properties[name];
    return (
      this.#picks(name)?.length !== 0 &&
      needs.every(([other, value]) => this.now(other) === value) &&
      holds(when, this.now)
    );
  }

  #said(name) {
    return this.#asked.get(name)?.control.read();
  }

  /** @type {import("./current.js").Now} */
  now = (name) => this.fixed[name] ?? this.#said(name) ?? this.action.schema.properties[name]?.default;

  read = () => {
    const said = [...this.#asked.keys()]
      .filter((name) => this.#applies(name))
      .map((name) => {
        const { cleared } = this.action.schema.properties[name];
        return [name, this.#said(name) ?? (isEmpty(this.#setting.values?.[name]) ? undefined : cleared)];
      });
    const given = said.filter(([, value]) => value !== undefined);
    const also = given.map(([name]) => this.action.schema.properties[name].also);
    return { ...Object.fromEntries(given), ...Object.assign({}, ...also), ...this.fixed };
  };

  /** An emptied field is null, or left out if it had nothing to lose. A password is never kept. */
  typed = () => {
    const isKept = (name) => this.action.schema.properties[name].format !== "password";
    const said = [...this.#touched].filter(isKept).map((name) => [name, this.#said(name) ?? null]);
    return Object.fromEntries(said.filter(([name, value]) => value !== null || this.#unedited(name) != null));
  };

  /** Keep level with the game for as long as it is on show. @param {Context} context */
  follow(context) {
    const { type, given, example, choices = {} } = this.action;
    const isOffer = example && Object.keys(choices).length > 0;
    const names = ["campaign", "roster", ...(type ? ["forms"] : []), ...(isOffer ? ["actions"] : [])];
    whileShown(this.element, context, names, ({ actions }) => {
      // Whoever opened it may have settled more than the offer does.
      const isAlike = (each) =>
        each.type === type && Object.keys(each.given).every((name) => isSame(each.given[name], given[name]));
      const alike = isOffer ? actions.actions.filter(isAlike) : [];
      const offer = alike.find(({ label }) => label === this.action.label) ?? (alike.length === 1 && alike[0]);
      if (offer) this.action = { ...this.action, choices: { ...this.action.choices, ...offer.choices } };
      freshen(this.element);
      this.element.dispatchEvent(new Event("settled", { bubbles: true }));
    });
  }
}

/**
 * @param {Json} action  An entry of `actions` or `commands`, or just `{schema}`.
 * @param {Context} [context] @param {Options} [options]
 * @returns {Control & {typed: () => Json, now: import("./current.js").Now}}
 */
export function fields(action, context, options = {}) {
  const made = new Fields(action, context, options);
  if (context && !options.place && !options.defs) made.follow(context);
  return { element: made.element, read: made.read, typed: made.typed, now: made.now };
}
