"""Porters, who fight only if their nerve holds (W37, W38)."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from domain.aggregates.combat import CombatantJoined
from domain.aggregates.creature import Condition, Creature
from domain.burden.encumbrances import INJURIES
from domain.engine.command import Offer, OpenCommand, picks
from domain.engine.procedure import emit
from domain.engine.rules import TURN
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.play import followers
from domain.play.characters import enlist
from domain.play.conditions import Afflict
from domain.play.fights import STAYS_BACK, require_free
from domain.play.morale import USUAL_MORALE, morale_roll
from domain.refusal import require
from domain.rulesets.wretches.attributes import ALL_ROLLS
from domain.step import Step, Steps
from domain.words import Name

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

    def outfit(self, scene: Scene, sheet: Creature) -> Steps:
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

    def plan(self, scene: Scene) -> Steps:
        me = scene.ready(self.who)
        leader = scene.game.get(me.leader or "")
        require(leader, f"{me.name} is nobody's hireling.")
        assert leader
        require_free(scene, [me])
        require(not me.condition(REFUSING.name), f"{me.name} has refused, and is not to be moved.")
        fight = scene.fight_of(leader)
        return (Urge(me.id, emit(CombatantJoined(fight.id, me.id, fight.sides[leader.id]))),)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return (Offer(choices={"who": picks(c for c in scene.controlled() if c.leader)}),)
