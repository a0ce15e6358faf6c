"""A light is a condition on its bearer, so it burns through any time that passes."""

from collections.abc import Iterable
from typing import ClassVar

from domain.aggregates.creature import Condition, ConditionGained, Creature
from domain.engine.command import Offer, OpenCommand, named
from domain.engine.rules import TURN, Light
from domain.engine.scene import Scene, by_name
from domain.engine.tx import Tx
from domain.gear.items import LoadChanged, use_up
from domain.play.conditions import end
from domain.refusal import require
from domain.step import Step, Steps
from domain.trait import Trait
from domain.words import Count, Name, counted, find


class Lit(Trait, frozen=True, tag="lit"):
    light: Name
    feet: Count

    def explain(self) -> str:
        return f"lights {self.feet} ft"


class Doused(Trait, frozen=True, tag="doused"):
    light: Name
    minutes: int

    def explain(self) -> str:
        return f"good for {counted(self.minutes, 'minute')} more"


def _lit(me: Creature, light: str) -> Condition | None:
    return me.condition(f"carrying a lit {light}")


def _doused(me: Creature, light: str) -> Condition | None:
    return me.condition(f"carrying a doused {light}")


def _light(scene: Scene, typed: str) -> Light:
    assert scene.rules.logistics
    return find(typed, scene.rules.logistics.lights, by_name, "light")


class Kindle(Step, frozen=True, tag="kindle"):
    who: str
    light: str
    fuel: str
    minutes: int
    feet: int

    def run(self, tx: Tx) -> Steps:
        minutes = self.minutes
        if doused := _doused(tx[self.who], self.light):
            minutes = next(each.minutes for each in doused.traits if isinstance(each, Doused))
            end(tx, self.who, doused, "lit again")
        else:
            use_up(tx, self.who, self.fuel, "lit")
        lit = Condition(
            f"carrying a lit {self.light}",
            None,
            minutes,
            "minute",
            traits=(Lit(self.light, self.feet),),
        )
        tx.emit(ConditionGained(self.who, lit))
        return (LoadChanged(self.who),)


class LightUp(OpenCommand, frozen=True, tag="light.kindle"):
    """Light a torch, a candle or a lantern. One that was doused is used first."""

    verb: ClassVar = "light"
    argument: ClassVar = "light"

    light: Name = "torch"
    who: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        me, light, logistics = (
            scene.ready(self.who),
            _light(scene, self.light),
            scene.rules.logistics,
        )
        assert logistics
        require(logistics.counts_light(scene.options), "This campaign takes light for granted.")
        require(not _lit(me, light.name), f"{me.name}'s {light.name} is burning already.")
        tags = {tag for item in me.items for tag in item.tags}
        require(not light.holder or light.holder in tags, f"{me.name} has no {light.holder}.")
        require(light.fuel in tags or _doused(me, light.name), f"{me.name} has no {light.fuel}.")
        return (Kindle(me.id, light.name, light.fuel, light.turns * TURN, light.feet),)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        assert scene.rules.logistics
        lights = {"light": named(map(by_name, scene.rules.logistics.lights))}
        for each in (each for each in scene.party() if scene.controls(each)):
            label = f"{each.name}: {cls.verb}"
            yield Offer(label=label, given={"who": each.id}, choices=lights, needs=("light",))


class Snuff(Step, frozen=True, tag="snuff"):
    who: str
    light: str

    def run(self, tx: Tx) -> Steps:
        if lit := _lit(tx[self.who], self.light):
            end(tx, self.who, lit, "doused")
            kept = Doused(self.light, lit.left or 0)
            tx.emit(
                ConditionGained(
                    self.who, Condition(f"carrying a doused {self.light}", traits=(kept,))
                )
            )
        return ()


class Douse(LightUp, frozen=True, tag="light.douse"):
    """Put out a light, and keep what is left of it."""

    verb: ClassVar = "douse"

    def plan(self, scene: Scene) -> Steps:
        me, light = scene.own(self.who), _light(scene, self.light)
        require(_lit(me, light.name), f"{me.name} has no {light.name} burning.")
        return (Snuff(me.id, light.name),)
