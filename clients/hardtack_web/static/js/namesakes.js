/** Telling apart creatures of one name. */

/**
 * A creature's name, with a number if another on stage has the same. Every part of the page gives it the same one.
 * @param {string} id @param {string} name @param {Context} context
 */
export function toldApart(id, name, { live }) {
  const everyone = live.views.roster?.creatures ?? [];
  // A fallen character leaves its name free, but a dead monster lies among the living until the fight ends.
  const alike = everyone.filter((each) => each.name === name && !(each.status && each.player));
  const place = alike.findIndex((each) => each.id === id);
  return alike.length > 1 && place >= 0 ? `${name} (${place + 1})` : name;
}

/** @param {string} id @param {Context} context */
export function nameOf(id, context) {
  const found = context.live.views.roster?.creatures.find((each) => each.id === id);
  return found ? toldApart(id, found.name, context) : "Someone";
}
