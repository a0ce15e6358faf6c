/**
 * Whether a command's entry is what was sent, with dice that the host could not pick.
 * Only the sender can check this, since only they know which id they made, and when.
 */

import { checkFaces } from "./audit/faces.js";
import { canonical, ensure, hashSeed, Tampered } from "./audit/hashing.js";
import { checkRoll } from "./audit/totals.js";
import { warn } from "./dom.js";
import { ask } from "./requests.js";

/** @typedef {{seq: number, commitment: string}} Pledge  The hash of a member's next seed. */
/** @typedef {{pledge?: Pledge, ahead?: Record<string, number>}} Promised  `ahead` has this browser's own entries since, by id. */

/** @type {Map<string, Pledge>} By token. */
const pledges = new Map();
const firstSights = new Map();
const MAX_SIGHTS = 200;

const read = (seat, path, query) => ask(seat, "GET", path, { query, tries: Infinity });

const commitmentIn = ({ events }, member) =>
  events.find((event) => event.member === member && ["seed.opened", "seed.committed"].includes(event.type))?.commitment;

/** Take it before making an id, or it binds nobody. @param {Seat} seat */
export const pledgeTo = (seat) => pledges.get(seat.token);

function moveOn(seat, entry) {
  const pledge = pledgeTo(seat);
  if (!pledge) return;
  const { seq, commitment } = pledge;
  if (entry.seq !== seq + 1 && !(entry.seq > seq && commitmentIn(entry, seat.member))) return;
  pledges.set(seat.token, { seq: entry.seq, commitment: commitmentIn(entry, seat.member) ?? commitment });
}

/** Keep up with a seat's rolls from any device. @param {import("./live.js").Live} live @param {Pledge} first */
export function followPledges(live, first) {
  pledges.set(live.seat.token, first);
  firstSights.clear(); // The history may have changed since the last connection ended.
  live.on("entries", (entries) => {
    for (const entry of entries) {
      moveOn(live.seat, entry);
      if (entry.actor === live.seat.member) compare(live.seat, entry);
    }
  });
}

function alarm(seq, why) {
  warn(
    `Do not trust entry ${seq}. ${why} The host, or something between you and the server, may have chosen its dice.`,
    "alarm",
  );
}

/** An entry of the member's own comes twice, as an answer and in the log, and in either order. */
function compare({ token }, entry) {
  const { seq, id, hash, events } = entry;
  const [key, gist] = [`${token} ${seq}`, canonical([id, hash, events.filter(({ type }) => type === "dice.rolled")])];
  if (!firstSights.has(key)) firstSights.set(key, gist);
  else if (firstSights.get(key) !== gist) alarm(seq, "The log has it otherwise than the answer to your command did.");
  if (firstSights.size > MAX_SIGHTS) firstSights.delete(firstSights.keys().next().value);
}

/**
 * It tells the member itself of any fault, since the command is in the log either way.
 * @param {Seat} seat @param {Json} entry
 * @param {Json} command  With its id.
 * @param {Promised} promised  No pledge is known for a post that an earlier version left unsent.
 */
export async function checkEntry(seat, entry, command, promised) {
  try {
    checkCommand(entry, command, seat.member, promised.pledge);
    const doubt = await checkSeed(seat, entry, promised);
    if (doubt) warn(doubt);
    for (const roll of entry.events.filter(({ type }) => type === "dice.rolled")) checkRoll(roll, {});
    compare(seat, entry);
  } catch (fault) {
    alarm(entry.seq, fault instanceof Tampered ? fault.message : "It could not be checked.");
  }
  moveOn(seat, entry);
}

function checkCommand(entry, whole, member, pledge) {
  const { id, ...sent } = whole;
  ensure(entry.id === id, "It does not hold the id that you sent.");
  ensure(entry.actor === member, "It is not in your name.");
  const { command, spelt } = entry.events[0];
  if (!command && sent.type.startsWith("post.")) return; // A retraction has sealed it since.
  const logged = { ...(!pledge && sent), ...command, ...spelt };
  ensure(
    canonical(logged) === canonical(JSON.parse(JSON.stringify(sent))),
    "It does not hold the command that you sent.",
  );
}

/** @returns {Promise<string | undefined>} A doubt that may have an innocent cause. */
async function checkSeed(seat, entry, promised) {
  const { pledge, ahead = {} } = promised;
  const seed = (type) => entry.events.find((event) => event.type === type);
  const [open, covered] = [seed("seed.opened")?.open, seed("seed.uncovered")?.covered];
  checkFaces(entry, open, covered);
  if (!open || !pledge) return;
  const opened = hashSeed(open);
  if (opened === pledge.commitment) return;

  const doubt = (cause, innocent) =>
    `Entry ${entry.seq} did not use the seed that you were promised, because ${cause}. ` +
    `If that was ${innocent}, all is well. If not, someone may have chosen this roll.`;
  const then = entry.seq > pledge.seq && (await read(seat, "views/commitment", { at: pledge.seq }));
  if (then.commitment !== pledge.commitment) return doubt("the log had lost entries", "a restore or a failover");
  const between = await reseedings(seat, pledge.seq, entry.seq);
  const standing = between.length ? commitmentIn(between.at(-1), entry.actor) : pledge.commitment;
  ensure(opened === standing, "It opens a seed other than the one that you were promised.");
  const rekey = between.find(({ events }) => events.some(({ type }) => type === "seed.committed"));
  if (rekey) return doubt(`entry ${rekey.seq} had replaced every seed`, "a restore or a failover");
  const other = between.find(({ id, seq }) => ahead[id] !== seq);
  return other && doubt(`your seat had just rolled in entry ${other.seq}`, "you, on another device or tab");
}

/** The entries between two that gave this member a new commitment. */
async function reseedings(seat, after, before) {
  const found = [];
  while (after < before - 1) {
    const page = await read(seat, "entries", { after, limit: before - 1 - after, types: "seed" });
    found.push(...page.entries.filter((entry) => commitmentIn(entry, seat.member)));
    after = page.next > after ? page.next : before;
  }
  return found;
}
