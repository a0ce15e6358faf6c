"""The characters, living and fallen."""

from msgspec import Struct

from domain.model.creature import StatusChanged
from domain.model.restated import CreatureRestated
from domain.model.state import State
from projections.views.lens import Lens, View
from projections.views.routine import Way, fighting, timers
from projections.views.sheets import Sheet


class PartyView(View):
    characters: list[Sheet]
    ranks: tuple[tuple[str, ...], ...] = ()
    """The marching order of the living, by id, front rank first. Empty if none is set."""
    timers: list[str] = []
    """What is rolled as time passes. A secret one is listed only for referees."""
    rows: list[Way] = []
    """For referees, the fights that can start from rows that were rolled."""


def party(lens: Lens) -> PartyView:
    context = lens.context
    characters = context.game.party.everyone()
    return PartyView(
        context.seq,
        [lens.sheet(each) for each in characters],
        ranks=context.game.routine.ranks_of(each.id for each in context.party()),
        timers=timers(context),
        rows=[way for met in context.game.routine.encounters for way in fighting(met)],
    )


class Grave(Struct):
    who: str
    name: str
    status: str
    reason: str
    at: str
    seq: int
    """The `party` view as of this entry has the sheet."""


class FallenView(View):
    fallen: list[Grave]
    """The latest. Ask again with an earlier `at` for those before."""


def fallen(lens: Lens) -> FallenView:
    context = lens.context
    graves: list[Grave] = []
    for entry in (each for each in lens.entries if not context.table.is_undone(each.seq)):
        for e in entry.events:
            if isinstance(e, StatusChanged) and e.name:
                graves.append(Grave(e.who, e.name, e.status, e.reason, entry.at, entry.seq))
            # Of one who fell in a private scene, the rest learn only that they are gone.
            me = e.sheet if isinstance(e, CreatureRestated) else None
            is_fallen = me and me.is_of_party and not me.alive
            if me and is_fallen and all(each.who != me.id for each in graves):
                graves.append(Grave(me.id, me.name, me.status, "", entry.at, entry.seq))
    living = context.game.party.characters
    return FallenView(context.seq, [each for each in graves if each.who not in living])


def party_reads(lens: Lens, state: State) -> object:
    game, shown = lens.context.game, lens.shown
    sheets = shown.party, game.wealth, shown.wealth, game.secrets, game.plans
    names = game.plans.declared and game.combat.monsters
    # Equal dicts may be in another order, so the identity counts too.
    return id(game.party), game.party, sheets, names, game.routine, game.calendar
