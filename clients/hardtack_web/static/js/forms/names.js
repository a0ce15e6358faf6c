/** The names at the table, to suggest where the server lists no choices. */

/** @param {string[]} kinds  As a field's `names` lists them. @param {Record<string, any>} views @returns {string[]} */
export function namesOf(kinds, { roster, campaign, forms }) {
  const followed = { creatures: roster?.creatures, members: campaign?.members };
  return kinds.flatMap((kind) => followed[kind]?.map(({ name }) => name) ?? forms?.names[kind] ?? []);
}

/** An id as its owner's name, and anything else as it is. @param {any} value @param {Record<string, any>} views */
export function nameOf(value, views) {
  if (Array.isArray(value)) return value.map((each) => nameOf(each, views));
  const everyone = [...(views.roster?.creatures ?? []), ...(views.campaign?.members ?? [])];
  return everyone.find((each) => each.id === value)?.name ?? value;
}

/** An old campaign may have two members of one name, whom only their ids tell apart. @param {Json} member @param {Json[]} members */
export function toldApart({ id, name }, members) {
  const isSame = (other) =>
    other.id !== id && !other.name.localeCompare(name, "en", { sensitivity: "base", ignorePunctuation: true });
  return members.some(isSame) ? `${name} (${id})` : name;
}
