/** Who reads a page. */

import { h } from "../dom.js";

/** @typedef {string[] | null} To  The members who read it besides the referees. Null is everyone. */

/** A new page is a referee's secret, or that of the private scene that its writer is in. @param {Context} context @returns {To} */
export function usualReaders({ seat, live }) {
  if (seat.role === "referee") return [];
  const mine = live.views.campaign.scenes.filter((scene) => scene.private && scene.members.includes(seat.member));
  return mine.map(({ members }) => members).sort((a, b) => a.length - b.length)[0] ?? null;
}

/** Such as "you, Bob and the referees". @param {To} to @param {Context} context */
export function readersInWords(to, { seat, live }) {
  if (!to) return "everyone";
  const members = live.views.campaign?.members.filter(({ id, role }) => to.includes(id) && role !== "referee") ?? [];
  const others = members.filter(({ id }) => id !== seat.member).map(({ name }) => name);
  const names = [...(seat.role === "referee" ? [] : ["you"]), ...others, "the referees"];
  return `only ${new Intl.ListFormat("en-GB").format(names)}`;
}

/** @param {To} to @param {Context} context @param {() => void} [onchange] */
export function readersField(to, { seat, live }, onchange = () => {}) {
  const others = live.views.campaign.members.filter((each) => each.role !== "referee" && each.id !== seat.member);
  const boxes = others.map(({ id }) => h("input", { type: "checkbox", value: id }));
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
  /** @returns {To} */
  const read = () =>
    kind.value === "all" ? null : boxes.filter((box) => box.checked && kind.value === "some").map((box) => box.value);
  /** @param {To} readers */
  function set(readers) {
    for (const box of boxes) box.checked = Boolean(readers?.includes(box.value));
    kind.value = !readers ? "all" : boxes.some((box) => box.checked) ? "some" : "own";
    some.hidden = kind.value !== "some";
  }
  function changed() {
    some.hidden = kind.value !== "some";
    onchange();
  }
  set(to);
  return {
    element: h("div.stack", { onchange: changed }, h("label.field", {}, "Who reads it", kind), some),
    read,
    set,
  };
}

/** A line that says who will read what is saved. @param {HTMLElement} line @param {To} to @param {Context} context */
export function sayReaders(line, to, context) {
  const words = readersInWords(to, context);
  line.textContent = `${words[0].toUpperCase()}${words.slice(1)} will read this.`;
  line.classList.toggle("private", Boolean(to));
}
