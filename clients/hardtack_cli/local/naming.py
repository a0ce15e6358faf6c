"""Names match here just as they do on the server."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec import convert

import hardtack
from domain.model.member_names import member_called
from domain.model.table import Member
from domain.text import refusal, words

T = TypeVar("T")


def find(typed: str, things: Iterable[T], name: Callable[[T], str], what: str) -> T:
    try:
        return words.find(typed, things, name, what)
    except refusal.Refused as refused:
        raise hardtack.Error(refused.code, refused.detail) from None


def find_member(typed: str, members: list[hardtack.Json]) -> str:
    """Their id."""
    try:
        return member_called(typed, {each["id"]: convert(each, Member) for each in members}).id
    except refusal.Refused as refused:
        raise hardtack.Error(refused.code, refused.detail) from None


def same(one: object, other: object) -> bool:
    """`Magic-User` is `magic_user`."""
    return words.words(str(one)) == words.words(str(other))
