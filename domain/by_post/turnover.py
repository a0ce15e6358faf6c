"""People come and go: absence, lending a character, roles and tokens."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from domain.aggregates.creature import PlayerChanged
from domain.aggregates.table import AwayChanged, Member, Role, RoleChanged, TokensRevoked
from domain.by_post.orders import ApplyOrders
from domain.engine.command import Offer, OpenCommand, RefereeCommand, picks
from domain.engine.procedure import emit
from domain.engine.scene import Scene
from domain.refusal import require
from domain.step import Steps
from domain.words import Line, Name, listed


def _self_or_any(scene: Scene, typed: str | None) -> Member:
    member = scene.member(typed) if typed else scene.me
    allowed = scene.me.is_referee or member.id == scene.me.id
    require(allowed, f"Only a referee can do that for {member.name}.", "forbidden")
    return member


def _members(scene: Scene) -> Iterable[Offer]:
    members = scene.table.members.values() if scene.me.is_referee else [scene.me]
    return (Offer(choices={"member": picks(members)}, needs=("member",)),)


class GoAway(OpenCommand, frozen=True, tag="member.away"):
    """Say that you are away. Your characters then follow their orders and wait for nobody."""

    verb: ClassVar = "away"
    argument: ClassVar = "note"

    note: Line | None = None
    member: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        member = _self_or_any(scene, self.member)
        require(member.id not in scene.table.away, f"{member.name} is away already.")
        return (*emit(AwayChanged(member.id, True, self.note or "")), ApplyOrders())

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return _members(scene)


class ComeBack(OpenCommand, frozen=True, tag="member.back"):
    """Say that you are back."""

    verb: ClassVar = "back"
    argument: ClassVar = "member"

    member: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        member = _self_or_any(scene, self.member)
        require(member.id in scene.table.away, f"{member.name} is not away.")
        return emit(AwayChanged(member.id, False))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return _members(scene)


class HandOver(OpenCommand, frozen=True, tag="character.lend"):
    """Lend a character to another member, or hand it over for good."""

    verb: ClassVar = "lend"
    is_personal: ClassVar = True
    argument: ClassVar = "who"

    to: Name
    who: Name | None = None
    for_good: Annotated[bool, Meta(description="It cannot be reclaimed")] = False

    def plan(self, scene: Scene) -> Steps:
        character, to = scene.own(self.who), scene.member(self.to)
        require(character.kind != "monster", "A monster is the referee's to play.")
        require(to.role != "spectator", f"{to.name} is a spectator, and plays nobody.")
        owner = character.lender or character.player
        is_owners = scene.me.is_referee or owner == scene.me.id
        require(is_owners, f"{character.name} is only lent to you.", "forbidden")
        require(to.id != character.player or self.for_good, f"{to.name} plays them already.")
        lender = None if self.for_good or owner == to.id else owner
        return emit(PlayerChanged(character.id, to.id, lender))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        for each in scene.party():
            if scene.controls(each):
                others = (m for m in scene.table.members.values() if m.id != each.player)
                yield Offer(
                    label=f"Lend {each.name}", given={"who": each.id}, choices={"to": picks(others)}
                )


class Reclaim(OpenCommand, frozen=True, tag="character.reclaim"):
    """End a loan. The lender, the borrower or a referee can."""

    verb: ClassVar = "reclaim"
    argument: ClassVar = "who"

    who: Name

    def plan(self, scene: Scene) -> Steps:
        character = scene.living(self.who)
        require(character.lender, f"{character.name} is not on loan.")
        allowed = scene.controls(character) or character.lender == scene.me.id
        require(allowed, f"{character.name} is not yours.", "forbidden")
        return emit(PlayerChanged(character.id, str(character.lender), None))

    def stands_in_for(self, scene: Scene) -> None:
        return None

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return (Offer(choices={"who": picks(scene.party())}),)


class ChangeRole(RefereeCommand, frozen=True, tag="member.role"):
    """Make a member a co-referee, a player or a spectator."""

    verb: ClassVar = "role"
    argument: ClassVar = "member"

    member: Name
    role: Role

    def plan(self, scene: Scene) -> Steps:
        member = scene.member(self.member)
        after = {**scene.table.members, member.id: replace(member, role=self.role)}
        require(any(each.is_referee for each in after.values()), "A campaign needs a referee.")
        played = [each.name for each in scene.party() if each.player == member.id]
        require(
            self.role != "spectator" or not played,
            f"First hand over or retire {listed(played, 'and')}.",
        )
        return emit(RoleChanged(member.id, self.role))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        for role in ("referee", "player", "spectator"):
            others = picks(each for each in scene.table.members.values() if each.role != role)
            yield Offer(
                label=f"Make someone a {role}", given={"role": role}, choices={"member": others}
            )


class Revoke(OpenCommand, frozen=True, tag="tokens.revoke"):
    """Make a member's links stop working, at once."""

    verb: ClassVar = "revoke"
    is_personal: ClassVar = True
    argument: ClassVar = "member"
    roles: ClassVar = ("referee", "player", "spectator")

    member: Name

    def plan(self, scene: Scene) -> Steps:
        member = _self_or_any(scene, self.member)
        return emit(TokensRevoked(member.id, member.revocations + 1))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        others = (each for each in scene.table.members.values() if each.id != scene.me.id)
        return (Offer(choices={"member": picks(others)}),)
