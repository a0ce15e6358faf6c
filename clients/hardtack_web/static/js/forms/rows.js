/** A list that grows, shrinks and is put in order. */

import { h } from "../dom.js";
import { focusFirst, grouped } from "./parts.js";

/**
 * @param {import("./inputs.js").Spec} spec
 * @param {(value: any, place: number) => import("./inputs.js").Control} make  One row.
 * @param {{least?: number, most?: number}} [limits]
 * @returns {import("./inputs.js").Control & {add: (value?: any) => HTMLElement}}
 */
export function rows(spec, make, { least = 0, most = Infinity } = {}) {
  const controls = new WeakMap();
  const list = h("ol.rows");
  const button = (text, name, onclick) =>
    h("button.quiet", { type: "button", "aria-label": name, title: name, onclick }, text);
  const more = button("+ Add", `Add to ${spec.label}`, () => focusFirst(add()));
  const changed = () => {
    more.hidden = list.children.length >= most;
    list.dispatchEvent(new Event("change", { bubbles: true }));
  };

  function add(value) {
    const control = make(value, list.children.length);
    // Moving its neighbour leaves the focus where it is.
    const raise = () => {
      if (row.previousSibling) row.after(row.previousSibling);
      changed();
    };
    const remove = () => {
      row.remove();
      changed();
      more.focus();
    };
    const buttons = [button("↑", "Move up", raise), button("✕", "Remove", remove)];
    const row = h("li", {}, control.element, buttons);
    controls.set(row, control);
    list.append(row);
    changed();
    return row;
  }

  for (const value of spec.value ?? []) add(value);
  while (list.children.length < least) add();
  const read = () => {
    const said = [];
    for (const row of /** @type {HTMLCollectionOf<HTMLElement>} */ (list.children)) {
      const { read, key } = controls.get(row);
      const value = read();
      row.dataset.field = value === undefined ? "" : (key?.() ?? said.length);
      if (value !== undefined) said.push(value);
    }
    return said.length ? said : undefined;
  };
  return { element: grouped(spec, list, more), read, add };
}
