/** Notes that only referees read. */

import { h } from "../dom.js";
import { fields } from "../forms/fields.js";
import { keptForm } from "../forms/index.js";
import { pageLink } from "../pages/prose.js";
import { when } from "../times.js";
import { panel, reading } from "./panel.js";

const NOTE = {
  schema: {
    properties: {
      text: { type: "string", maxLength: Infinity, title: "A note for referees only" },
      about: { type: "string", title: "About whom or what", names: ["creatures"] },
    },
    required: ["text"],
  },
};

/** @param {Context} context */
export function notes(context) {
  const line = ({ seq, at, text, about }) =>
    h(
      "li",
      {},
      h("div", { dir: "auto" }, h("small", {}, when(at), about && ` · ${about}`), text),
      pageLink(context.seat, `p${seq}`, "Open or edit"),
    );
  const draw = ({ notes }) => h("ul.listing.notes", {}, notes.toSorted((one, other) => other.seq - one.seq).map(line));
  const list = reading(context, "views/notes", draw, { events: ["note.", "page."] });
  const label = "Keep the note";
  const send = (note) => context.api.send({ type: "note.write", ...note }, { label });
  const form = keptForm(context, "note", label, (draft) => fields(NOTE, context, { draft }), send);
  return panel("Notes", form, list.element);
}
