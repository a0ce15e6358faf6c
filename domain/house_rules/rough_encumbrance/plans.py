"""What a load adds to the plans of other commands (H-ENC15, H-ENC18)."""

from collections.abc import Callable
from functools import cache
from typing import Any

from msgspec.structs import replace

from domain.engine.command import Command
from domain.engine.house_rule import fit_of
from domain.engine.procedure import emit
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.gear.items import carried
from domain.house_rules.rough_encumbrance.fit import Fit
from domain.house_rules.rough_encumbrance.lights import Gutter
from domain.house_rules.rough_encumbrance.packs import Reweigh
from domain.house_rules.rough_encumbrance.tiers import LIGHT, tier_of
from domain.house_rules.rough_encumbrance.weighing import is_a, plate_on
from domain.journey.days import EndDay
from domain.journey.exploring import SpendTurn
from domain.play.chapters import PassTime
from domain.refusal import require
from domain.step import Step, Steps
from domain.stored import tag_of
from domain.story import RuleApplied

_CAN_STRIP = ("armour.wear", "item.drop", "item.give", "item.pool")
MINUTES_OUT_OF_PLATE = 20


def rewritten(steps: tuple[Any, ...], change: Callable[[Step], Step]) -> Steps:
    """With every step changed, even those that wait on an action or on the referee's consent."""

    def visit(part: Any) -> Any:
        if isinstance(part, tuple):
            return rewritten(part, change)
        if not isinstance(part, Step):
            return part
        fields = ((name, getattr(part, name)) for name in part.__struct_fields__)
        return change(replace(part, **{k: visit(v) for k, v in fields if type(v) is tuple}))

    return tuple(map(visit, steps))


class Unbuckle(Step, frozen=True, tag="rough_encumbrance.unbuckle"):
    who: str

    def run(self, tx: Tx) -> Steps:
        if plate_on(fit_of(tx.rules, Fit), tx[self.who]):
            return ()
        return (PassTime(MINUTES_OUT_OF_PLATE, spent="getting out of plate"),)


def _stripping(scene: Scene, fit: Fit, command: Any) -> Steps:
    me = scene.own(command.who)
    if not (plate := plate_on(fit, me)):
        return ()
    require(
        carried(me, command.item).name != plate.name or not scene.game.combat.fight_of(me.id),
        f"Getting out of plate takes {MINUTES_OUT_OF_PLATE} minutes: not in a fight.",
    )
    return (Unbuckle(me.id),)


def _setting_out(scene: Scene, fit: Fit) -> Steps:
    walkers = [me for me in scene.party() if not any(is_a(item, "mount") for item in me.items)]
    for me in walkers:
        require(not plate_on(fit, me), f"{me.name} needs a mount to travel in plate.")
    warning = "carries more than a walker should"
    return emit(*(RuleApplied("H-ENC15", warning, me.id) for me in walkers if tier_of(me) > LIGHT))


def _under_load(scene: Scene, command: Command, planned: Steps) -> Steps:
    fit, steps = fit_of(scene.rules, Fit), list[Any]()
    if isinstance(command, EndDay) and command.spent == "travel":
        steps += _setting_out(scene, fit)
    for step in planned:
        steps += (step, Gutter()) if isinstance(step, SpendTurn) else (step,)
    if tag_of(type(command)) in _CAN_STRIP:
        steps += _stripping(scene, fit, command)
    return (*steps, Reweigh())


@cache
def weighed(command: type[Command]) -> type[Command]:
    """The same command, mindful of loads. Almost any can change one, if only by a coin."""
    if command.is_internal:
        return command

    def plan(self: Command, scene: Scene) -> Steps:
        return _under_load(scene, self, command.plan(self, scene))

    body = {"plan": plan, "__doc__": command.__doc__, "__module__": command.__module__}
    make: Callable[..., type[Command]] = type(command)
    return make(command.__name__, (command,), body, tag=tag_of(command))
