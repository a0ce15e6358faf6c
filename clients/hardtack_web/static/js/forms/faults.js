/** Pointing at the inputs that a refusal is about. */

const INPUTS = "input, select, textarea";

/**
 * The box of a field such as `monsters[0].hp`, or else the nearest one around it.
 * @param {HTMLElement} form @param {string} field
 */
function boxOf(form, field) {
  let box = form;
  for (const step of field.match(/[^.[\]]+/g) ?? []) {
    const inside = /** @type {NodeListOf<HTMLElement>} */ (box.querySelectorAll("[data-field]"));
    const isNext = (each) => (each.parentElement.closest("[data-field]") ?? form) === box;
    const found = [...inside].find((each) => each.dataset.field === step && isNext(each));
    if (!found) break;
    box = found;
  }
  return box === form ? null : box;
}

/**
 * A refusal calls a field by its name, which the form may have put otherwise.
 * @param {HTMLFormElement} form @param {{message: string, fields: string[]}} problem
 */
export function inFormsWords(form, { message, fields }) {
  const boxes = fields.map((field) => boxOf(form, field)?.dataset);
  return message.replace(/“([^”]+)”/g, (whole, name) => {
    const label = boxes.find((box) => box?.field === name.toLowerCase().replaceAll(" ", "_"))?.label;
    return label ? `“${label}”` : whole;
  });
}

/** @param {HTMLFormElement} form @param {string[]} fields @param {HTMLElement} refusal */
export function mark(form, fields, refusal) {
  const inputs = fields.flatMap((field) => [...(boxOf(form, field)?.querySelectorAll(INPUTS) ?? [])]);
  for (const input of inputs) {
    input.ariaInvalid = "true";
    input.setAttribute("aria-errormessage", refusal.id);
    for (const fold of form.querySelectorAll("details")) fold.open ||= fold.contains(input);
  }
  if (inputs[0] instanceof HTMLElement) inputs[0].focus();
}

/** @param {HTMLFormElement} form */
export function unmark(form) {
  for (const input of form.querySelectorAll("[aria-invalid]")) {
    input.ariaInvalid = null;
    input.removeAttribute("aria-errormessage");
  }
}
