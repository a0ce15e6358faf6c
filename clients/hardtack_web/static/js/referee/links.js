/** Links and secrets, to hand over. */

import { fill, h } from "../dom.js";
import { labelled } from "../forms/parts.js";
import { isLoopback, qrCode } from "../qr.js";

/** Text to copy. The clipboard API would need HTTPS. @param {string} label @param {string} text @param {string} hint */
export function copyable(label, text, hint) {
  const input = h("input", { readonly: true, value: text, onfocus: () => input.select() });
  // A dialog would cover a toast.
  const outcome = h("small", { role: "status" });
  const onclick = () => {
    input.focus();
    input.setSelectionRange(0, text.length);
    fill(outcome, document.execCommand("copy") ? "Copied." : "It is selected: copy it yourself.");
  };
  const copy = h("button", { type: "button", onclick }, "Copy");
  return h("div.beside.copyable", {}, labelled(input, { label, hint }), copy, outcome);
}

/** @param {string} link */
export function loopbackWarning(link) {
  const warning =
    "This link works only on the computer that runs the server. For other devices, start the " +
    "server with --host and --public-url, and make a new link.";
  return isLoopback(link) && h("p.problem", {}, warning);
}

/** Besides copying. The code is shown only when asked for, since a screen may be shared. @param {string} url @param {Context["api"]} api */
export function otherWays(url, api) {
  const showCode = () => {
    const code = qrCode(api, url, "QR code of the link");
    code.tabIndex = -1;
    ways.after(code);
    code.focus();
    scan.remove();
  };
  const scan = h("button", { type: "button", onclick: showCode }, "Show a QR code");
  // Closing the sheet without choosing is a rejection too.
  const share = h("button", { type: "button", onclick: () => navigator.share({ url }).catch(() => {}) }, "Share…");
  const ways = h("div.row", {}, "share" in navigator && share, scan);
  return ways;
}

/** A member's link, which the server gives only once. @param {string} name @param {string} link @param {Context["api"]} [api] */
export function invitation(name, link, api) {
  return h(
    "div.stack.notice",
    {},
    copyable(`Link for ${name}`, link, "It is shown only now. Whoever has it has the seat."),
    api && otherWays(link, api),
    loopbackWarning(link),
  );
}
