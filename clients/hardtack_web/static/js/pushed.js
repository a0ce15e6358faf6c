/** A `passages` frame, with all that the server leaves out of it put back. */

export const NO_SCENE = "-";
const PASSAGE = { undone: false, threads: ["story"], scenes: [NO_SCENE], is_news: true, revises: [], events: [] };

/**
 * Each is a passage to draw, and also as much of its entry as the page needs: the table's own
 * `events`, and for the member's own entries the `id`, the rolls and the next commitment.
 * @param {{passages: Json[], own?: Json[]}} frame
 */
export function unpacked({ passages, own = [] }) {
  return passages.map((brief) => {
    const passage = { ...PASSAGE, ...brief, lines: brief.lines.map((line) => ({ working: [], ...line })) };
    const mine = own.find(({ seq }) => seq === brief.seq);
    if (!mine) return passage;
    const seeds = mine.commitment ? [{ type: "seed.opened", member: brief.actor, commitment: mine.commitment }] : [];
    return { ...passage, id: mine.id, events: [...mine.rolls, ...seeds, ...passage.events] };
  });
}

/** A part of the log, as a read asks for it. @param {Json} part */
export const asQuery = ({ key, ...filter }) => filter;

/** @param {Json} passage  A pushed one. @param {{thread: string, key?: string}} part  `key` is a scene's. */
export const isIn = ({ threads, scenes }, { thread, key }) =>
  threads.includes(thread) && (!key || scenes.includes(key));
