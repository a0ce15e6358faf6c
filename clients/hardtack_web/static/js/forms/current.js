/** What is set now, from the `forms` view, for the subject that a form has in hand. */

import { WHOLE_PARTY } from "./several.js";

/** @typedef {{type: string, inside?: string}} Place  A command, and the part of it that has these fields. */
/** @typedef {(field: string) => any} Now  What a form's field holds. */

const folded = (value) => (value == null ? null : String(value).trim().toLowerCase());

/** @param {(string | null)[]} spellings */
function isSpelt(spellings, value) {
  const [only, ...more] = [value].flat();
  return !more.length && spellings.map(folded).includes(folded(only));
}

/** @param {Json} views @param {Place} [place] @returns {Json[]} */
export function settingsAt({ forms }, place) {
  return (place && forms?.current[place.type]?.filter(({ inside }) => inside === place.inside)) ?? [];
}

/** @param {Json} setting @param {Now} now @param {string} [aside]  A field that need not fit. */
export const fits = ({ when = {} }, now, aside) =>
  Object.entries(when).every(([name, spellings]) => name === aside || isSpelt(spellings, now(name)));

/** What one field could name that has something set. @param {Json[]} settings @param {string} name @param {Now} now */
export const subjects = (settings, name, now) =>
  settings.filter((each) => fits(each, now, name)).flatMap(({ when }) => when?.[name]?.slice(0, 1) ?? []);

/** Whether other fields are as a field's `when`, or a warning's, requires. @param {Json} when @param {Now} now */
export function holds(when, now) {
  return Object.entries(when).every(([name, wanted]) => {
    const said = [now(name) ?? []].flat().filter((each) => each !== false && each !== "");
    if (wanted === "several") return said.length > 1 || said[0] === WHOLE_PARTY || String(said[0]).includes(",");
    if (typeof wanted === "boolean") return wanted === said.length > 0;
    return said.some((each) => isSpelt(wanted, each));
  });
}
