"""Whom a member speaks as, when their post does not say."""

from domain.engine.context import Context
from domain.model.creature import Creature


def usual_speaker(context: Context) -> Creature | None:
    """The last that they spoke as and still play, or else their newest character.

    A referee narrates, and a player with nobody living is out of character.
    """
    me = context.me
    if me.role != "player":
        return None
    mine = {each.id: each for each in context.party() if each.player == me.id}
    for _, speaker in reversed(context.table.voices.get(me.id, ())):
        if speaker in mine:
            return mine[speaker]
    return min(reversed(mine.values()), key=_distance, default=None)


def _distance(creature: Creature) -> tuple[bool, bool]:
    """One's own character comes before a borrowed one, and either before a follower."""
    return creature.kind != "character", creature.lender is not None
