/** Where the reader was on this screen, kept with its step of the history, so that Back finds it as it was left. */

/** @param {string} name */
export const placeOf = (name) => history.state?.place?.[name];

/** @param {string} name @param {unknown} value */
export function notePlace(name, value) {
  if (placeOf(name) === value) return;
  history.replaceState({ ...history.state, place: { ...history.state?.place, [name]: value } }, "");
}
