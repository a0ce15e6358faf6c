"""What has been taken back: links, roles, seats and posts.

The log says so, but a log can be damaged or replaced. So the vault has a note of each too.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from msgspec import MsgspecError, json
from msgspec.structs import replace

from domain.model.table import Member

MEMBER = "member:"
RETRACTED = "retracted:"
_RANKS = ("spectator", "player", "referee")


def _field(member: Member) -> str:
    """An id is given out again after a restore, so it takes the name too to tell who is meant."""
    return f"{MEMBER}{member.id}:{member.joined_as}"


def notes(members: Iterable[Member], retracted: Mapping[int, str]) -> dict[str, bytes]:
    """`retracted` has the id of each post's command, which is the same in any history."""
    posts = {f"{RETRACTED}{seq}:{id}": b"" for seq, id in retracted.items()}
    return posts | {_field(each): json.encode(replace(each, deputies=())) for each in members}


def outranks(one: Member, other: Member) -> bool:
    return _RANKS.index(one.role) > _RANKS.index(other.role)


def as_player(member: Member) -> Member:
    """What was shared while they were no referee may be in many hands, so it gains nothing."""
    return replace(member, role="player") if member.is_referee else member


def held_to(member: Member, vault: Mapping[str, bytes]) -> Member:
    """With no link, role or seat that the vault knows them to have lost."""
    with suppress(KeyError, MsgspecError, UnicodeError):
        noted = json.decode(vault[_field(member)], type=Member)
        role = noted.role if outranks(member, noted) else member.role
        count = max(member.revocations, noted.revocations)
        is_seated = member.is_seated and noted.is_seated
        return replace(member, role=role, revocations=count, is_seated=is_seated)
    return member


def retractions(vault: Mapping[str, bytes]) -> set[tuple[int, str]]:
    noted = (field.split(":", 2) for field in vault if field.startswith(RETRACTED))
    return {(int(each[1]), each[2]) for each in noted if each[2:] and each[1].isdecimal()}
