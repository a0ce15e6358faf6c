/** What can be done with one's own seat: taking it to a phone, and leaving it. */

import { fill, h } from "./dom.js";
import { openDialog } from "./forms/parts.js";
import { address, isLurking, isReadOnly } from "./kept.js";
import { bell } from "./notices/bell.js";
import { isLoopback, qrCode } from "./qr.js";
import { copyable, loopbackWarning } from "./referee/links.js";
import { leaveSeat, lookUp, seatsAt } from "./seating.js";

/** @param {Seat} seat */
export function describe(seat) {
  if (isLurking(seat)) return "Reading along, with no seat";
  const { name, role } = seat;
  return `${name.toLowerCase() === role ? name : `${name}, ${role}`}${seat.isReadOnly ? " (read-only)" : ""}`;
}

/** The address that this page came from is known to work, unless it is one that a phone cannot reach. */
async function linkTo(seat, api) {
  const base = isLoopback(location.href) ? `${(await api.get("seat")).public_url}/` : location.href;
  return new URL(`#campaign=${seat.campaign}&token=${seat.token}`, base).href;
}

/** The code is shown only when asked for, since a shared screen would give the seat away. @param {Context} context */
function moving({ seat, api }) {
  const onclick = async () => {
    const link = await linkTo(seat, api);
    const code = !isReadOnly(seat) && [
      h("p", { tabindex: -1 }, "Point the phone's camera at this. Your seat stays here too."),
      qrCode(api, link, "QR code of your link"),
    ];
    fill(stage, loopbackWarning(link), code, copyable("Your link", link, "Whoever has it has your seat."));
    stage.querySelector("p")?.focus();
  };
  const stage = h("div.stack", {}, h("button.primary", { onclick }, "Move to a phone"));
  return stage;
}

/** @param {Context} context */
export async function openSeatMenu(context) {
  const { seat, signal } = context;
  // One that has just come back from the cookie has no name yet.
  const nameless = seatsAt(seat.campaign).filter(({ name }) => !name);
  await Promise.allSettled(nameless.map((each) => lookUp(each, signal)));
  signal.throwIfAborted();
  const forget = () => leaveSeat(seat) && location.assign("#/");
  const switches = seatsAt(seat.campaign)
    .filter((each) => each.member !== seat.member && each.name)
    .map((each) => h("a.button", { href: address(each, "table") }, `Switch to ${each.name}`));
  openDialog(seat.title, signal, () =>
    h(
      "div.stack.seat-menu",
      {},
      h("p.faint", {}, describe(seat)),
      moving(context),
      bell(seat, signal),
      switches,
      h("a.button", { href: "#/" }, "My campaigns"),
      h("button", { onclick: forget }, "Forget this seat"),
    ),
  );
}
