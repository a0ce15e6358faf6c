/**
 * Back closes a dialog, and does not leave the screen: each dialog stands on a step of its own in
 * the history. One that is closed otherwise leaves its step for the next, since going back from here
 * would race with whatever the page does next. Back passes over such a step.
 */

const isOnStep = () => history.state?.dialog === "open";
let leftFrom = isOnStep() && location.href;

/** Call it as a dialog opens. */
export function takeStep() {
  if (!isOnStep()) {
    history.replaceState({ ...history.state, dialog: "next" }, "");
    history.pushState({ ...history.state, dialog: "open" }, "");
  }
  leftFrom = location.href;
}

addEventListener("popstate", () => {
  const isBack = leftFrom === location.href && history.state?.dialog === "next";
  leftFrom = isOnStep() && location.href;
  if (!isBack) return;
  const [top, below] = [...document.querySelectorAll("dialog")].filter((each) => each.open).reverse();
  if (!top) return history.back();
  top.close();
  if (below) takeStep();
});
