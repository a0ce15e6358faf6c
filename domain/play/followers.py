"""Hirelings and henchmen: NPCs of the party who follow one character, and whose player steers."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from domain.aggregates.creature import Creature, StatusChanged
from domain.engine.command import Offer, OpenCommand, picks
from domain.engine.procedure import emit
from domain.engine.scene import Scene
from domain.play.characters import newcomer, spare_name
from domain.play.choosing import claimed
from domain.play.fights import require_free
from domain.refusal import require
from domain.state import Game
from domain.step import Steps
from domain.words import Line, Name, counted


def followers_of(game: Game, leader: str) -> list[Creature]:
    return [each for each in game.party.characters.values() if each.leader == leader]


class Hire(OpenCommand, frozen=True, kw_only=True, tag="follower.hire"):
    """Take on a follower."""

    verb: ClassVar = "hire"
    argument: ClassVar = "name"

    name: Name
    who: Annotated[Name | None, Meta(description="Their leader")] = None
    wage: Line | None = None

    def plan(self, scene: Scene) -> Steps:
        leader = scene.own(self.who)
        require(leader.kind == "character", f"{leader.name} cannot lead followers.")
        require_free(scene, [leader])
        most = self.most_for(leader)
        has_room = len(followers_of(scene.game, leader.id)) < most
        require(has_room, f"{leader.name} can lead {counted(most, 'follower')}, and no more.")
        facts = {"wage": self.wage} if self.wage else {}
        sheet = replace(
            newcomer(scene, self.name),
            kind="npc",
            player=leader.player,
            leader=leader.id,
            facts=facts,
        )
        return claimed(
            scene, leader.id, [f"that {self.name} will serve"], self.outfit(scene, sheet)
        )

    def most_for(self, leader: Creature) -> int:
        raise NotImplementedError

    def outfit(self, scene: Scene, sheet: Creature) -> Steps:
        """The steps that fill in the sheet and `enlist` it."""
        raise NotImplementedError

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        choices = {"who": picks(scene.controlled())}
        return (Offer(choices=choices, needs=("who",), example={"name": spare_name(scene)}),)


class Discharge(OpenCommand, frozen=True, tag="follower.discharge"):
    """Let a follower go."""

    verb: ClassVar = "discharge"
    argument: ClassVar = "who"

    who: Name

    def plan(self, scene: Scene) -> Steps:
        follower = scene.own(self.who)
        require(follower.leader, f"{follower.name} is nobody's follower.")
        require_free(scene, [follower])
        return emit(StatusChanged(follower.id, "retired", "discharged"))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return (Offer(choices={"who": picks(scene.controlled())}),)
