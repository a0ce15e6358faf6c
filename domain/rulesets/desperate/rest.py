"""Getting hit points and Action Points back (D32, D58, D59)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta

from domain.engine.command import Offer, RefereeCommand, picks
from domain.engine.procedure import Fork
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.play.attack import Heal
from domain.play.chapters import PassTime
from domain.play.fights import free_party, require_free
from domain.refusal import require
from domain.rulesets.desperate.rolls import RollAmount
from domain.step import Step, Steps
from domain.words import Names


def refill_action_points(tx: Tx) -> Steps:
    for character in tx.game.party.characters.values():
        most = character.numbers.get("max_ap", 0)
        if character.numbers.get("ap", 0) < most:
            tx.set(character.id, "ap", most, "end of the game session")
    return ()


class Recover(Step, frozen=True, tag="desperate.recover"):
    who: str
    blocks: int

    def run(self, tx: Tx) -> Steps:
        who = self.who
        if not (self.blocks and tx[who].alive and tx.number(who, "hp") < tx.number(who, "max_hp")):
            return ()
        return (RollAmount(who, Heal(who, "rest"), (0,)), Recover(who, self.blocks - 1))


class Rest(RefereeCommand, frozen=True, tag="party.rest"):
    """Rest. Each unbroken 8 hours heals 1d6."""

    verb: ClassVar = "rest"
    argument: ClassVar = "hours"

    hours: Annotated[int, Meta(ge=1, le=24 * 30)] = 8
    who: Annotated[Names, Meta(description="By default, everyone not in a fight")] = ()

    def plan(self, scene: Scene) -> Steps:
        sleepers = scene.party(self.who) if self.who else free_party(scene)
        require(sleepers, "Nobody is free to rest.")
        require_free(scene, sleepers)
        recoveries = (Fork((Recover(each.id, self.hours // 8),)) for each in sleepers)
        return (PassTime(60 * self.hours, spent="resting"), *recoveries)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return (Offer(choices={"who": picks(free_party(scene))}),)
