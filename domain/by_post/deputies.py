"""Letting a bot, or a friend, act in your name."""

from collections.abc import Iterable
from typing import ClassVar

from domain.aggregates.table import DeputiesSet
from domain.engine.command import Offer, OpenCommand, picks
from domain.engine.procedure import emit
from domain.engine.scene import Scene
from domain.refusal import require
from domain.step import Steps
from domain.words import Name


class Allow(OpenCommand, frozen=True, tag="deputy.allow"):
    """Let another member, such as a bot, send commands `as` you. The log says when they do."""

    verb: ClassVar = "deputise"
    argument: ClassVar = "member"
    roles: ClassVar = ("player",)
    is_personal: ClassVar = True

    member: Name

    def plan(self, scene: Scene) -> Steps:
        deputy, me = scene.member(self.member), scene.me
        require(deputy.id not in (me.id, *me.deputies), f"{deputy.name} can act for you already.")
        return emit(DeputiesSet(me.id, (*me.deputies, deputy.id)))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        others = (each for each in scene.table.members.values() if not each.is_referee)
        return (Offer(choices={"member": picks(others)}),)


class Disallow(Allow, frozen=True, tag="deputy.dismiss"):
    """Stop another member from acting for you."""

    verb: ClassVar = "dismiss"

    def plan(self, scene: Scene) -> Steps:
        deputy, me = scene.member(self.member), scene.me
        require(deputy.id in me.deputies, f"{deputy.name} does not act for you.")
        return emit(DeputiesSet(me.id, tuple(each for each in me.deputies if each != deputy.id)))
