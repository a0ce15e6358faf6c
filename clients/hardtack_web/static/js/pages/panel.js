/** The Pages panel: the list, one page, its editor, its history and its readers. */

import { fill, h } from "../dom.js";
import { sendingForm } from "../forms/parts.js";
import { moment } from "../times.js";
import { editor, hasDraft, readersField } from "./editor.js";
import { completed, marked } from "./prose.js";

const CHANGES = {
  new: "wrote it",
  text: "edited it",
  title: "renamed it",
  readers: "changed its readers",
  pinned: "pinned or unpinned it",
  locked: "locked or unlocked it",
};

const button = (label, onclick) => h("button", { type: "button", onclick }, label);

/** @param {Context} context */
export function pagesPanel(context) {
  const { api, seat, live, signal } = context;
  const element = h("div.stack.pages");
  /** Draws what is open again. It is null while something is being typed or chosen. */
  let refresh = null;
  let turn = 0;
  const nameOf = (id) => live.views.campaign?.members.find((each) => each.id === id)?.name ?? "Someone";
  const back = () => button("‹ All pages", () => go(list));

  async function go(draw, { stays = false, quietly = false } = {}) {
    const mine = ++turn;
    refresh = stays ? null : () => go(draw, { quietly: true });
    const parts = await Promise.resolve(draw()).catch((problem) => [
      h("div.row", {}, back()),
      h("p", { role: "alert" }, problem.message),
    ]);
    if (mine !== turn) return;
    fill(element, parts);
    if (!quietly) element.querySelector("h2")?.focus();
  }

  const heading = (words) => h("h2", { tabindex: -1, dir: "auto" }, words);

  function tags(page) {
    const readers = page.to && (page.to.map(nameOf).join(", ") || "referees only");
    return [
      page.pinned && h("span.tag", {}, "pinned"),
      readers && h("span.tag.secret", {}, readers),
      page.locked && h("span.tag", {}, "locked"),
      hasDraft(seat, page) && h("span.tag", {}, "draft"),
    ];
  }

  async function list() {
    const { pages } = await api.view("pages");
    const row = (page) =>
      h("li", {}, h("button", { onclick: () => open(page.id) }, h("b", { dir: "auto" }, page.title), tags(page)));
    const add =
      seat.role !== "spectator" &&
      button(hasDraft(seat, null) ? "Go on with the new page" : "New page", () => edit(null));
    return [
      h("div.row", {}, heading("Pages"), add),
      pages.length
        ? h("ul.page-list", {}, pages.map(row))
        : h("p.faint", {}, "No pages yet. Keep the map, the rumours or the loot list here."),
    ];
  }

  const open = (page, version) => go(() => one(page, version));

  async function one(which, version) {
    const { page, html, is_present } = await api.get("page", { page: which, version });
    const set = (changes) => api.send({ type: "page.set", page: page.id, ...changes }).then(() => open(page.id));
    const remove = () =>
      confirm(`Delete “${page.title}”?`) && api.send({ type: "page.delete", page: page.id }).then(() => go(list));
    const tools = is_present
      ? [
          page.may_edit && [
            button("Edit", () => edit(page)),
            button(page.pinned ? "Unpin" : "Pin", () => set({ pinned: !page.pinned })),
          ],
          button("History", () => go(() => history(page))),
          page.may_share && [
            button("Share", () => share(page)),
            button(page.locked ? "Unlock" : "Lock", () => set({ locked: !page.locked })),
            button("Delete", remove),
          ],
        ]
      : [
          button("The present version", () => open(page.id)),
          page.may_edit && button("Bring this version back", () => set({ restore: page.version })),
        ];
    return [
      h("div.row", {}, back()),
      heading(page.title),
      h(
        "p.faint",
        {},
        !is_present && "An earlier version. ",
        `${page.author_name || "Someone"}, `,
        moment(page.at),
        " ",
        is_present && tags(page),
      ),
      completed(marked(h("div.prose"), html), api),
      h("div.row", {}, tools),
    ];
  }

  function edit(page) {
    const done = (id) => (id ? open(id) : go(list));
    return go(
      () => [h("div.row", {}, back()), heading(page ? "Edit the page" : "New page"), editor(page, context, done)],
      { stays: true },
    );
  }

  function share(page) {
    const { element: field, read } = readersField(page.to, context);
    const submit = () =>
      api.send({ type: "page.share", page: page.id, to: read() ?? ["all"] }).then(() => open(page.id));
    const form = sendingForm(
      "Share",
      submit,
      field,
      h("p.faint", {}, "New readers get its present text, and no earlier version."),
    );
    form.lastElementChild.append(button("Cancel", () => open(page.id)));
    return go(() => [heading(page.title), form], { stays: true });
  }

  async function history(page, from) {
    const { versions, before } = await api.get("page-history", { page: page.id, before: from });
    const deed = ({ changes, clashes }) =>
      (changes.map((each) => CHANGES[each]).join(", ") || "saved it") + (clashes ? ", with a clash" : "");
    const row = (each) =>
      h(
        "li",
        {},
        h(
          "button",
          { onclick: () => open(page.id, each.version) },
          `${each.author_name} ${deed(each)}`,
          h("span.faint", {}, moment(each.at)),
        ),
      );
    const more = before && button("Earlier versions", () => go(() => history(page, before)));
    return [
      h(
        "div.row",
        {},
        button("‹ The page", () => open(page.id)),
      ),
      heading(`History of ${page.title}`),
      h("ul.page-list", {}, versions.map(row)),
      more,
    ];
  }

  const isOfPages = ({ events }) => events.some(({ type }) => type.startsWith("page."));
  live.on("entries", (entries) => entries.some(isOfPages) && refresh?.(), signal);
  /** Nothing is fetched until the panel is first shown. */
  const wake = () => turn || go(list, { quietly: true });
  return { element, open, wake };
}
