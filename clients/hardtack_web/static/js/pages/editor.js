/** Writing a page. The draft stays in this browser until the server has it. */

import { h, toast, warn } from "../dom.js";
import { sendingForm } from "../forms/parts.js";
import { PICTURES, upload } from "../images.js";
import { recall, remember } from "../kept.js";

const draftKey = ({ campaign, member }, page) => `page:${campaign}:${member}:${page?.id ?? "new"}`;

export const hasDraft = (seat, page) => recall(draftKey(seat, page)) !== null;

/** @param {string[] | null} to  Null is everyone. */
export function readersField(to, { seat, live }, onchange = () => {}) {
  const others = live.views.campaign.members.filter((each) => each.role !== "referee" && each.id !== seat.member);
  const boxes = others.map(({ id }) => h("input", { type: "checkbox", value: id, checked: Boolean(to?.includes(id)) }));
  const some = h(
    "div.ticks",
    { role: "group", "aria-label": "Readers" },
    others.map(({ name }, place) => h("label.tick", {}, boxes[place], name)),
  );
  const kinds = {
    all: "Everyone",
    own: seat.role === "referee" ? "The referees alone" : "Me and the referees",
    some: "Some members",
  };
  const kind = h(
    "select",
    {},
    Object.entries(kinds).map(([value, words]) => h("option", { value }, words)),
  );
  kind.value = !to ? "all" : boxes.some((box) => box.checked) ? "some" : "own";
  const read = () =>
    kind.value === "all" ? null : boxes.filter((box) => box.checked && kind.value === "some").map((box) => box.value);
  const element = h(
    "div.stack",
    { onchange: () => (show(), onchange()) },
    h("label.field", {}, "Who reads it", kind),
    some,
  );
  const show = () => (some.hidden = kind.value !== "some");
  show();
  return { element, read };
}

/** @param {Json | null} page  Null for a new one. @param {(id?: string) => void} done */
export function editor(page, context, done) {
  const { api, seat } = context;
  const key = draftKey(seat, page);
  const fresh = {
    title: page?.title ?? "",
    text: page?.text ?? "",
    base: page?.version ?? 0,
    to: seat.role === "referee" ? [] : null,
  };
  const draft = recall(key, fresh);
  const title = h("input", { name: "title", required: true, maxlength: 100, value: draft.title, oninput: keep });
  const text = h("textarea", { name: "text", rows: 14, oninput: keep }, draft.text);
  const readers = !page && readersField(draft.to, context, keep);

  function keep() {
    remember(key, Object.assign(draft, { title: title.value, text: text.value, to: readers ? readers.read() : null }));
  }

  async function addImages({ target }) {
    for (const file of target.files) {
      const words = file.name
        .replace(/\.\w+$/, "")
        .replace(/[[\]]/g, "")
        .slice(0, 100);
      text.setRangeText(`![${words}](image:${await upload(api, file)})\n`, text.selectionEnd, text.selectionEnd, "end");
      keep();
    }
  }

  function leave(id) {
    remember(key, null);
    done(id);
  }

  async function save() {
    const which = page ? { page: page.id } : { to: readers.read() ?? ["all"] };
    const answer = await api.send({
      type: "page.write",
      title: title.value,
      text: text.value,
      base: draft.base,
      ...which,
    });
    const written = answer.events.find(({ type }) => type === "page.written");
    if (written.clashes)
      warn(
        `Somebody changed the same words of “${written.page.title}” meanwhile. The page has both wordings: edit it to choose.`,
      );
    else if (written.merged) toast("Somebody else edited it meanwhile. Both edits are kept.");
    leave(written.page.id);
  }

  const pick = () => h("input", { type: "file", accept: PICTURES, multiple: true, onchange: addImages }).click();
  const discard = () => (!hasDraft(seat, page) || confirm("Discard this draft?")) && leave(page?.id);
  const form = sendingForm(
    "Save",
    save,
    h("label.field", {}, "Title", title),
    h("label.field", {}, "Text", text),
    h("p.faint", {}, "Markdown. [The map](page) links to the page of that title."),
    readers?.element,
  );
  form.lastElementChild.append(
    h("button", { type: "button", onclick: pick }, "Add an image"),
    h("button", { type: "button", onclick: discard }, "Discard"),
  );
  return form;
}
