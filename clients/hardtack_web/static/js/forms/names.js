/** The names at the table, to suggest where the server lists no choices. */

const FOR_MEMBERS = ["member", "members", "player"];
const FOR_CREATURES = ["who", "target", "targets", "others", "about", "against", "party", "foes"];
const FOR_EITHER = ["to", "of", "among"];

/** Every sheet that the reader can see. @param {Record<string, any>} views */
export function creatures({ party, combat }) {
  const fighting = combat?.fights.flatMap((fight) => fight.combatants.map((each) => each.sheet));
  const all = [party?.characters ?? [], fighting ?? [], combat?.bystanders ?? []].flat();
  return [...new Map(all.map((sheet) => [sheet.id, sheet])).values()];
}

/** @param {string} field @param {Record<string, any>} views @returns {string[] | undefined} */
export function namesFor(field, views) {
  const named = [
    ...([...FOR_CREATURES, ...FOR_EITHER].includes(field) ? (views.roster?.creatures ?? []) : []),
    ...([...FOR_MEMBERS, ...FOR_EITHER].includes(field) ? (views.campaign?.members ?? []) : []),
  ];
  return named.length ? named.map((each) => each.name) : undefined;
}

/** An id as its owner's name, and anything else as it is. */
export function nameOf(value, views) {
  if (Array.isArray(value)) return value.map((each) => nameOf(each, views));
  const everyone = [...(views.roster?.creatures ?? []), ...(views.campaign?.members ?? [])];
  return everyone.find((each) => each.id === value)?.name ?? value;
}

/** An old campaign may have two members of one name, whom only their ids tell apart. */
export function toldApart({ id, name }, members) {
  const isSame = (other) =>
    other.id !== id && !other.name.localeCompare(name, "en", { sensitivity: "base", ignorePunctuation: true });
  return members.some(isSame) ? `${name} (${id})` : name;
}
