/** Pointing at the inputs that a refusal is about. */

const INPUTS = "input, select, textarea";

/** The box of a field such as `monsters[0].hp`, or else the nearest one around it. */
function boxOf(form, field) {
  let box = null;
  for (const step of field.match(/[^.[\]]+/g) ?? []) {
    const inside = [...(box ?? form).querySelectorAll("[data-field]")];
    const isNext = (each) => each.parentElement.closest("[data-field]") === box;
    const found = inside.find((each) => each.dataset.field === step && isNext(each));
    if (!found) break;
    box = found;
  }
  return box;
}

/** @param {HTMLFormElement} form @param {string[]} fields @param {HTMLElement} refusal */
export function mark(form, fields, refusal) {
  const inputs = fields.flatMap((field) => [...(boxOf(form, field)?.querySelectorAll(INPUTS) ?? [])]);
  for (const input of inputs) {
    input.ariaInvalid = "true";
    input.setAttribute("aria-errormessage", refusal.id);
    for (const fold of form.querySelectorAll("details")) fold.open ||= fold.contains(input);
  }
  inputs[0]?.focus();
}

/** @param {HTMLFormElement} form */
export function unmark(form) {
  for (const input of form.querySelectorAll("[aria-invalid]")) {
    input.ariaInvalid = null;
    input.removeAttribute("aria-errormessage");
  }
}
