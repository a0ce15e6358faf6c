/** Why a campaign cannot be shown, and the ways on from there. */

import { h } from "../dom.js";
import { address, isLurking } from "../kept.js";

const ADVICE = {
  unauthorized: [
    "This link does not open the campaign",
    "It may have been cut short when it was copied, or replaced by a newer one. Ask your referee for a new link.",
  ],
  revoked: [
    "Your link no longer works",
    "It has been revoked or replaced, or the campaign has been deleted. Ask your referee for a new link.",
  ],
  withdrawn: ["This address has been withdrawn", "The referee no longer publishes the game here."],
  no_seat: [
    "You have no seat at this campaign",
    "Open your own invitation link in this browser first, then this link again.",
  ],
  history_changed: [
    "The campaign's history has changed",
    "The server no longer has entries that it showed you, as happens when a backup is restored. Tell your referee, then reload the page.",
  ],
};

/** @param {Json} problem @param {Seat} [seat] */
function kindOf({ code, fields }, seat) {
  if (code !== "unauthorized") return code;
  if (fields?.includes("address") || (seat && isLurking(seat))) return "withdrawn";
  return seat ? "revoked" : code;
}

/**
 * @param {Json} problem  A `Problem`, or an error frame.
 * @param {Seat | undefined} seat  The kept seat that it befell. None for a link.
 * @param {Seat[]} here  All that this browser has at the campaign.
 */
export function trouble(problem, seat, here) {
  const [title, advice] = ADVICE[kindOf(problem, seat)] ?? [
    "This cannot be shown just now",
    problem.detail ?? problem.message,
  ];
  const spare = problem.code === "unauthorized" ? here.filter((each) => each.token !== seat?.token) : [];
  const goOn = (each) =>
    h("a.button.primary", { href: address(each, "table") }, each.name ? `Go on as ${each.name}` : "Go to my seat");
  return h(
    "div.page.stack.trouble",
    { role: "alert" },
    h("h1", {}, title),
    h("p", {}, advice),
    spare.length > 0 && [
      h("p", {}, "This browser still remembers a seat at this campaign."),
      h("p.row", {}, spare.map(goOn)),
    ],
    h(
      "p.row",
      {},
      h("button", { onclick: () => location.reload() }, "Try again"),
      problem.code === "damaged" && seat && h("a", { href: address(seat, "audit") }, "Audit what remains"),
      h("a", { href: "#/" }, "My campaigns"),
    ),
  );
}
