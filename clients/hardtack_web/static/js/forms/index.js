/** Forms for any command of any ruleset, made from the `actions` and `commands` views. */

export { openAction } from "./action.js";
export { createCharacter } from "./character.js";
export { keptForm } from "./drafts.js";
export { editRanks } from "./marching.js";
export { actionMenu } from "./menu.js";
export { editOrders } from "./orders.js";
