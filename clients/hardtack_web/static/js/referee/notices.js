/** The bell, where a referee's four tabs leave the masthead no room for it. */

import { h } from "../dom.js";
import { bell } from "../notices/bell.js";

/** The style sheet shows it only then, and only until notices are on. @param {Context} context */
export const notices = ({ seat, signal }) =>
  h("div.spare-bell", {}, h("span.faint", {}, "Hear when the game waits for you."), bell(seat, signal));
