/** Asking before what cannot be undone. */

import { h } from "../dom.js";
import { openDialog, sendingForm } from "./parts.js";

/**
 * @param {{signal: AbortSignal}} context
 * @param {{title: string, label: string, warning: string, send: () => Promise<unknown>}} deed
 * @param {...Child} children  Shown above the warning.
 */
export function confirm({ signal }, { title, label, warning, send }, ...children) {
  openDialog(title, signal, (close) =>
    sendingForm(label, () => send().then(close), children, h("p.caution", {}, warning)),
  );
}
