"""The fights, and who stands by."""

from msgspec import Struct

from domain.mechanics.creatures.deeds import combatants
from domain.model.combat import Fight, Side
from projections.views.lens import Lens, View
from projections.views.sheets import Sheet


class Combatant(Struct):
    side: Side
    due: bool
    acted: bool
    sheet: Sheet


class FightView(Struct):
    id: str
    name: str
    round: int
    round_name: str
    acting: tuple[Side, ...]
    started_by: Side | None
    ground: tuple[str, ...]
    combatants: list[Combatant]
    title: str
    """Its name. While there are several fights, also where it is and who is in it."""


class CombatView(View):
    fights: list[FightView]
    bystanders: list[Sheet]
    """Monsters on stage, and NPCs outside the party, that are in no fight."""


def combat(lens: Lens) -> CombatView:
    context, now = lens.context, lens.context.game.combat
    others = (*context.game.party.outsiders.values(), *now.monsters.values())
    idle = (each for each in others if not now.fight_of(each.id))
    return CombatView(
        context.seq,
        [_fight(lens, each) for each in now.fights.values()],
        [lens.sheet(each) for each in idle],
    )


def _fight(lens: Lens, fight: Fight) -> FightView:
    context = lens.context
    everyone = [
        Combatant(
            fight.sides[each.id],
            fight.waits_for(each),
            each.id in fight.actions,
            lens.sheet(each),
        )
        for each in combatants(context.game, fight)
    ]
    return FightView(
        fight.id,
        fight.name,
        fight.round,
        context.rules.combat.round_name,
        fight.acting,
        fight.started_by,
        fight.tags,
        everyone,
        context.fight_title(fight),
    )
