"""What moves a target, and the plain check (D21 to D27, D142)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from domain.aggregates.creature import Creature, Item
from domain.dice.throw import Modifier
from domain.engine.command import Offer, OpenCommand, named
from domain.engine.scene import Scene
from domain.gear.items import carried
from domain.play.choosing import claimed
from domain.play.deeds import act
from domain.play.rolls import Visibility, audience_for
from domain.refusal import require
from domain.rulesets.desperate.folk import TITLES
from domain.rulesets.desperate.rolls import RollCheck, shifts_for
from domain.step import Steps
from domain.trait import Trait
from domain.words import Line, Name, Names

Roll = Literal["attack", "check", "casting", "purchase"]


class Favours(Trait, frozen=True, tag="favours"):
    """D142: what makes an item magic."""

    roll: Roll
    when: Line | None = None

    def explain(self) -> str:
        return f"favourable on the {self.roll} roll" + (f" {self.when}" if self.when else "")


def _charms(item: Item) -> list[Favours]:
    return [trait for trait in item.traits if isinstance(trait, Favours)]


def claimable(actor: Creature, *rolls: Roll) -> list[str]:
    return [i.name for i in actor.items if any(c.roll in rolls for c in _charms(i))]


class Circumstances(OpenCommand, frozen=True, kw_only=True):
    who: Name | None = None
    favour: Annotated[bool, Meta(description="The situation helps")] = False
    adverse: Annotated[bool, Meta(description="Conditions are against it")] = False
    items: Annotated[Names, Meta(description="Magic items whose condition is met")] = ()

    def bonuses(
        self,
        scene: Scene,
        actor: Creature,
        rolls: tuple[Roll, ...],
        innate: Iterable[str],
        weapon: str = "",
    ) -> tuple[Modifier, ...]:
        """D23, D24: favours stack, unless the campaign says not; adversity counts once."""
        favours = list(innate)
        if actor.items or self.items:
            favours += self._charmed(actor, rolls, weapon)
        if self.favour:
            favours.append("the situation")
        if scene.options["favour_stacking"] == "single":
            favours = favours[:1]
        bonuses = [Modifier(name, 1) for name in favours]
        if self.adverse:
            bonuses.append(Modifier("adverse conditions", -1))
        return tuple(bonuses)

    def _charmed(self, actor: Creature, rolls: tuple[Roll, ...], weapon: str) -> list[str]:
        helping = [
            (item.name, charm)
            for item in actor.items
            for charm in _charms(item)
            if charm.roll in rolls
            if charm.roll != "attack" or "weapon" not in item.tags or item.name == weapon
        ]
        stated = [carried(actor, typed).name for typed in self.items]
        for name in stated:
            require(name in dict(helping), f"{name} does not help this roll.")
        always = [name for name, charm in helping if not charm.when]
        return list(dict.fromkeys(always + stated))

    def claims(self, scene: Scene, actor: Creature) -> list[str]:
        items = [f"the help of {carried(actor, typed).name}" for typed in self.items]
        return (
            ["a favourable situation", *items]
            if self.favour and "favour" not in scene.vouched
            else items
        )


def circumstances_offer(
    actor: Creature, label: str, rolls: tuple[Roll, ...], *without: str, **choices: object
) -> Offer:
    return Offer(
        label=f"{actor.name}: {label}",
        given={"who": actor.id},
        choices={**choices, "items": named(claimable(actor, *rolls))},  # type: ignore[dict-item]
        without=without,
    )


def background(actor: Creature, fact: Literal["culture", "occupation"]) -> str:
    values = actor.listing(fact)
    require(values, f"{actor.name} has no {fact} to be favoured by.")
    return TITLES.get(values[0], values[0].title())


class MakeCheck(Circumstances, frozen=True, tag="check.roll"):
    """Try something under duress."""

    verb: ClassVar = "check"
    argument: ClassVar = "task"
    example: ClassVar = {"task": "force the door"}
    can_be_called: ClassVar = True
    claimable: ClassVar = ("culture", "occupation")
    takes_terms: ClassVar = True

    task: Line
    culture: Annotated[bool, Meta(description="Your culture or craft fits the task")] = False
    occupation: Annotated[bool, Meta(description="Your occupation fits the task")] = False
    free: Annotated[bool, Meta(description="In a fight, it takes no action")] = False
    visibility: Visibility = "public"

    def plan(self, scene: Scene) -> Steps:
        actor = scene.ready(self.who)
        innate = [background(actor, "culture")] if self.culture else []
        innate += [background(actor, "occupation")] if self.occupation else []
        bonuses = self.bonuses(scene, actor, ("check",), innate) + actor.bonuses("check")
        audience = audience_for(self.visibility, actor.player)
        steps = (
            RollCheck(actor.id, "check", shifts_for(bonuses), label=self.task, audience=audience),
        )
        claims = [
            f"the {name}'s favour"
            for name in innate
            if not {"culture", "occupation"} & {*scene.vouched}
        ] + self.claims(scene, actor)
        secret = not self.is_public()
        if self.free and scene.game.combat.fight_of(actor.id):
            return claimed(
                scene,
                actor.id,
                claims + ["a free action"] * ("free" not in scene.vouched),
                steps,
                secret=secret,
            )
        return act(scene, actor, "check", steps, claims, secret=secret)

    def is_public(self) -> bool:
        return self.visibility == "public"

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        for actor in scene.controlled():
            lacks = [fact for fact in ("culture", "occupation") if fact not in actor.facts]
            yield circumstances_offer(actor, "make a check", ("check",), *lacks)
