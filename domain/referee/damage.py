"""Damage from no attack: a trap, a fall, a gaze, a splash of blood."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta

from domain.aggregates.creature import Attack, Creature
from domain.engine.command import Offer, RefereeCommand, named, picks
from domain.engine.procedure import Fork
from domain.engine.scene import Scene, by_name
from domain.engine.tx import one_roll
from domain.play.attack import AfterHit, Blow, Harm, RollHarm
from domain.play.bestiary import Bestiary, Monster, looked_up
from domain.referee.overrides import RULING
from domain.refusal import Refused
from domain.step import Step, Steps
from domain.traits.general import Hazard
from domain.words import Line, Name, Names, find

Targets = Annotated[Names, Meta(min_length=1)]


class DealDamage(RefereeCommand, frozen=True, tag="damage.deal"):
    """Deal damage with no attack roll."""

    verb: ClassVar = "hurt"
    argument: ClassVar = "targets"

    targets: Targets
    dice: Name = "1d6"
    reason: Line = RULING
    tags: Annotated[Names, Meta(description="Such as: fire, spell, drain")] = ()

    def plan(self, scene: Scene) -> Steps:
        one_roll(self.dice)
        tags = tuple(tag.casefold() for tag in self.tags)
        harms = (Harm(each.id, self.reason, tags=tags) for each in scene.party(self.targets))
        return tuple(Fork((self.dealt(harm),)) for harm in harms)

    def dealt(self, harm: Harm) -> Step:
        return RollHarm(self.dice, harm)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return (Offer(choices={"targets": picks(scene.controlled())}),)


class Expose(RefereeCommand, frozen=True, tag="hazard.apply"):
    """Expose someone to a monster's gaze, touch or blood. A mirror exposes it to its own."""

    verb: ClassVar = "expose"
    argument: ClassVar = "targets"

    targets: Targets
    source: Name
    hazard: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        source = self._source(scene)
        hazards = [each for each in source.traits if isinstance(each, Hazard)]
        typed = self.hazard or next(map(by_name, hazards), "hazard")
        hazard = find(typed, hazards, by_name, f"hazard of {source.name}'s")
        contact = Attack(hazard.name, "0", ("hazard",), hazard.effects)
        steps = []
        for victim in scene.party(self.targets):
            harm = RollHarm(hazard.damage, Harm(victim.id, hazard.name))
            effects = AfterHit(Blow(victim.id, victim.id, contact))
            steps.append(Fork((effects,) if hazard.damage == "0" else (harm, effects)))
        return tuple(steps)

    def _source(self, scene: Scene) -> Creature | Monster:
        """The slain leave the stage with their fight, but their blood stays."""
        try:
            return scene.creature(self.source)
        except Refused as refusal:
            if refusal.code == "ambiguous":
                raise
            return looked_up(Bestiary(scene.rules, scene.game.library), self.source)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        for source in scene.game.creatures():
            if hazards := named(map(by_name, source.bearing(Hazard))):
                yield Offer(
                    label=f"Expose someone to {source.name}",
                    given={"source": source.id},
                    choices={"targets": picks(scene.controlled()), "hazard": hazards},
                )
