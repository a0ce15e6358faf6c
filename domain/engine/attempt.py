"""A roll that is asked for in no game's terms. Each game turns it into a roll of its own."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from domain.dice.throw import Modifier


class Attempt(Struct, frozen=True, kw_only=True, omit_defaults=True):
    who: str
    label: str
    attribute: str = ""
    """One of the classic six, in full and in lower case. A game without them ignores it."""
    bonuses: tuple[Modifier, ...] = ()
    """Positive always favours the roller."""
    tags: tuple[str, ...] = ()
    """What kind of thing is tried, such as `attack` or `climb`. Hooks and traits go by them."""
    audience: tuple[str, ...] | None = None
    advantage: bool = False
    disadvantage: bool = False

    @property
    def all_tags(self) -> tuple[str, ...]:
        return (self.attribute, *self.tags)

    @property
    def edge(self) -> int:
        return self.advantage - self.disadvantage

    def helped(self, *bonuses: Modifier) -> Self:
        return replace(self, bonuses=bonuses + self.bonuses)
