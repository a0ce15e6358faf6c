"""Names match here just as they do on the server."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import hardtack
from domain.text import refusal, words

T = TypeVar("T")


def find(typed: str, things: Iterable[T], name: Callable[[T], str], what: str) -> T:
    try:
        return words.find(typed, things, name, what)
    except refusal.Refused as refused:
        raise hardtack.Error(refused.code, refused.detail) from None


def same(one: object, other: object) -> bool:
    """`Magic-User` is `magic_user`."""
    return words.words(str(one)) == words.words(str(other))
