/** The room that a phone's keyboard leaves. Safari lays the keyboard over the page, and does not resize it. */

/** A tap that takes the focus must land before anything moves. */
const TAP_MS = 400;

/**
 * Keep `--seen-height` and `--seen-top` for table.css, and mark the screen while something is being typed in it.
 * @param {HTMLElement} screen @param {AbortSignal} signal
 */
export function fitAboveKeyboard(screen, signal) {
  const { style } = document.documentElement;
  function measure() {
    // A pinch narrows what is seen too, and must not lay the page out again.
    const seen = visualViewport?.scale === 1 && visualViewport.height < innerHeight - 1 ? visualViewport : null;
    style.setProperty("--seen-height", seen && `${seen.height}px`);
    style.setProperty("--seen-top", seen && `${seen.offsetTop}px`);
  }
  for (const name of ["resize", "scroll"]) visualViewport?.addEventListener(name, measure, { signal });
  measure();

  const isTyping = () => Boolean(document.activeElement?.matches(".table-screen :is(textarea, input:not([type]))"));
  const mark = () => screen.classList.toggle("is-typing", isTyping());
  screen.addEventListener("focusout", () => setTimeout(mark, TAP_MS));
  screen.addEventListener("focusin", () => isTyping() && mark());
}
