/** An earlier version kept one unanswered post for each draft. Those move into the outbox. */

import { recall, remember } from "../kept.js";
import { keep } from "./intents.js";

export function adoptSentPosts() {
  for (const name of Object.keys(localStorage)) {
    const [, owner, seat] = name.match(/^hardtack:(?:sent|pledge):(([^:]+:[^:]+).*)$/) ?? [];
    if (!owner) continue;
    const { id, ...command } = recall(`sent:${owner}`, {});
    const { id: pledgedTo, ...pledge } = recall(`pledge:${owner}`, {});
    if (id) {
      const promised = pledgedTo === id && pledge.commitment ? { pledge, seen: pledge.seq } : {};
      const key = `draft:${owner}`;
      // Its age is not known, so it is taken to be old.
      keep({ id, seat, key, command, label: "Post", madeAt: 0, state: "sent", ...promised });
      remember(key, { to: [], ...recall(key), text: "", images: [] });
    }
    remember(`sent:${owner}`, null);
    remember(`pledge:${owner}`, null);
  }
}
