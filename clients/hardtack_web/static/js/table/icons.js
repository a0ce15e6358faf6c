/** Drawings for the few controls where a phone has no room for a word. */

import { svg } from "../dom.js";

const PATHS = {
  lens: "M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0M12.5 12.5 18 18",
  die: "M5 2h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H5a3 3 0 0 1-3-3V5a3 3 0 0 1 3-3M6.5 6.5h.1M10 10h.1M13.5 13.5h.1",
  picture: "M2 3h16v14H2zM2 14l5-5 6 8M11 13l3-3 4 4M13.5 6.5h.1",
  lock: "M4 9h12v9H4zM7 9V5a3 3 0 0 1 6 0v4",
};

/** @param {keyof typeof PATHS} name */
export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
