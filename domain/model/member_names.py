"""Which names a member may have, so that a typed name means one thing."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from domain.model.table import LURKER, SERVER, Member, Role
from domain.text.refusal import Refused, require
from domain.text.words import by_name, find, listed, words

_REFEREE = words("referee")
_GROUPS = ("all", "everyone", "nobody", "party", "the party", "players", "referees")
_RESERVED = {_REFEREE, *map(words, (*_GROUPS, SERVER.id, SERVER.name, LURKER.id, LURKER.name))}
_ID = re.compile(r"m[1-9]\d*")


def _as_read(name: str) -> tuple[str, ...]:
    """A letter that nobody can see tells nobody apart."""
    return words("".join(each for each in name if unicodedata.category(each) != "Cf"))


def require_plain(name: str, role: Role, about: str = "name") -> None:
    read = _as_read(name)
    require(read, "A name needs a letter or a number.", "malformed", about)
    is_title = read == _REFEREE and role == "referee"
    require(
        is_title or not (read in _RESERVED or _ID.fullmatch(name.strip())),
        f"“{name}” has a meaning of its own in commands, so it cannot name a {role}.",
        about=about,
    )


def require_free(name: str, role: Role, others: Iterable[Member]) -> None:
    require_plain(name, role)
    read = _as_read(name)
    for each in others:
        is_same = words(each.name) == read if each.name.isascii() else _as_read(each.name) == read
        require(
            not is_same, f"{each.name} is at the table already. Choose another name.", about="name"
        )


def member_called(typed: str, members: Mapping[str, Member]) -> Member:
    """By id or name. An old campaign may have two of one name."""
    if typed in members:
        return members[typed]
    try:
        return find(typed, _answering_to(typed, members.values()), by_name, "member")
    except Refused as refusal:
        namesakes = [each.id for each in members.values() if words(each.name) == words(typed)]
        if len(namesakes) > 1:
            refusal.detail = f"Several members are called {typed}. Say {listed(namesakes)}."
        raise


def _answering_to(typed: str, members: Iterable[Member]) -> Iterable[Member]:
    """Those whom `typed` may mean. `all` is never short for Allan."""
    said = words(typed)
    if said not in _RESERVED:
        return members
    return [m for m in members if words(m.name) == said or (said == _REFEREE and m.is_referee)]
