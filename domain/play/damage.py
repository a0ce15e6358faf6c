"""Damage from no attack: a trap, a fall, a splash of venom."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from domain.engine.command import Offer, RefereeCommand, picks
from domain.engine.procedure import Fork
from domain.engine.scene import Scene
from domain.engine.tx import Tx, one_roll
from domain.play.attack import Harm
from domain.step import Step, Steps
from domain.words import Line, Name, Names


class RollHarm(Step, frozen=True, tag="roll_harm"):
    dice: str
    harm: Harm

    def run(self, tx: Tx) -> Steps:
        harm = self.harm
        if not tx[harm.who].alive:
            return ()
        amount = tx.roll(harm.who, "damage taken", self.dice, label=harm.reason)
        return (replace(harm, amount=amount),)


class DealDamage(RefereeCommand, frozen=True, tag="damage.deal"):
    """Deal damage with no attack roll."""

    verb: ClassVar = "hurt"
    argument: ClassVar = "targets"

    targets: Annotated[Names, Meta(min_length=1)]
    dice: Name = "1d6"
    reason: Line = "the referee's ruling"
    tags: Annotated[Names, Meta(description="Such as: fire, spell, drain")] = ()

    def plan(self, scene: Scene) -> Steps:
        one_roll(self.dice)
        tags = tuple(tag.casefold() for tag in self.tags)
        harms = (Harm(each.id, self.reason, tags=tags) for each in scene.party(self.targets))
        return tuple(Fork((RollHarm(self.dice, harm),)) for harm in harms)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return (Offer(choices={"targets": picks(scene.controlled())}),)
