"""Porters, who fight only if their nerve holds (W37, W38)."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from domain.engine.command import Offer, OpenCommand, picks
from domain.engine.context import Context
from domain.engine.parts import TURN
from domain.engine.procedure import emit
from domain.engine.tx import Tx
from domain.mechanics.burden.encumbrances import INJURIES
from domain.mechanics.combat.fights import STAYS_BACK
from domain.mechanics.combat.morale import USUAL_MORALE, morale_roll
from domain.mechanics.creatures import followers
from domain.mechanics.creatures.characters import enlist
from domain.mechanics.creatures.conditions import Afflict
from domain.mechanics.creatures.deeds import require_free
from domain.model.combat import CombatantJoined
from domain.model.creature import Condition, Creature
from domain.model.step import Step, Steps
from domain.rulesets.wretches.attributes import ALL_ROLLS
from domain.text.refusal import require
from domain.text.words import Name

REFUSING = Condition("refusing to fight", left=TURN, unit="minute")


class TakeOn(Step, frozen=True, tag="wretches.take_on"):
    sheet: Creature

    def run(self, tx: Tx) -> Steps:
        enlist(tx, self.sheet)
        return ()


class Hire(followers.Hire, frozen=True, kw_only=True, tag="follower.hire"):
    """Take on a hireling, who has ten slots and stays out of fights."""

    def most_for(self, leader: Creature) -> int:
        return leader.numbers.get("charisma", 0)

    def outfit(self, context: Context, sheet: Creature) -> Steps:
        numbers = {INJURIES: 0, ALL_ROLLS: 1, "morale": USUAL_MORALE}
        return (TakeOn(replace(sheet, numbers=numbers, facts=sheet.facts | {"duty": STAYS_BACK})),)


class Urge(Step, frozen=True, tag="wretches.urge"):
    who: str
    joins: Steps

    def run(self, tx: Tx) -> Steps:
        return (morale_roll(tx, self.who, self.joins, (Afflict(self.who, REFUSING),)),)


class SendIn(OpenCommand, frozen=True, tag="follower.send_in"):
    """Order a hireling into their leader's fight. It takes a morale roll."""

    verb: ClassVar = "send-in"
    argument: ClassVar = "who"

    who: Name

    def plan(self, context: Context) -> Steps:
        me = context.ready(self.who)
        leader = context.game.get(me.leader or "")
        require(leader, f"{me.name} is nobody's hireling.")
        assert leader
        require_free(context, [me])
        require(not me.condition(REFUSING.name), f"{me.name} has refused, and is not to be moved.")
        fight = context.fight_of(leader)
        return (Urge(me.id, emit(CombatantJoined(fight.id, me.id, fight.sides[leader.id]))),)

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        return (Offer(choices={"who": picks(c for c in context.controlled() if c.leader)}),)
