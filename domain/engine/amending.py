"""Changing what a command plans, whichever version of it is in force."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from msgspec import Struct, defstruct, structs

from domain.engine.command import Command
from domain.engine.rules import Rules
from domain.engine.scene import Scene
from domain.step import Steps
from domain.stored import tag_of

S = TypeVar("S", bound=Struct)
Amendment = Callable[[Any, Scene, Steps], Steps]
"""Given a command and the steps that it planned. It may refuse."""
Amendments = Mapping[type[Command], Amendment]


def _amended(base: type[Command], amendment: Amendment) -> Any:
    def plan(self: Command, scene: Scene) -> Steps:
        return amendment(self, scene, base.plan(self, scene))

    namespace = {"plan": plan, "__doc__": base.__doc__}
    return defstruct(
        base.__name__,
        (),
        bases=(base,),
        module=f"{base.__module__}.amended",
        namespace=namespace,
        tag=tag_of(base),
        frozen=True,
    )


def amended(rules: Rules, amendments: Amendments) -> Rules:
    commands = (
        _amended(rules.command_types[tag_of(command)], amendment)
        for command, amendment in amendments.items()
    )
    return replace(rules, commands=(*rules.commands, *commands))


def rewritten(steps: Steps, kind: type[S], change: Callable[[S], S]) -> Steps:
    """With every `kind` in them changed, however deep it lies."""

    def walk(value: Any) -> Any:
        if isinstance(value, kind):
            return change(value)
        if type(value) is tuple:
            return tuple(map(walk, value))
        if isinstance(value, Struct):
            parts = {name: walk(part) for name, part in structs.asdict(value).items()}
            return structs.replace(value, **parts)
        return value

    return tuple(map(walk, steps))
