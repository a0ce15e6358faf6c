"""The lines of the server's own that a page draws."""

from msgspec import Struct

from domain.dice.throw import Modifier, Throw

WORKING = "  · "
"""It starts each line of the working."""


class Roll(Struct, tag="roll", tag_field="kind"):
    text: str
    who: str | None
    purpose: str
    dice: tuple[Throw, ...]
    modifiers: tuple[Modifier, ...]
    total: int
    target: int | None
    success: bool | None
    result: str
    """The dice, the sum and the verdict, in words."""
    marker: str
    by_hand: bool
    hidden: bool
    undone: bool = False
    working: list[str] = []
    """Each roll and each change behind the line, in full."""
    turning_point: bool = False
    spoiler: bool = False
    """Its post has it under a spoiler."""
    row: str = ""
    """For a table in a post, the row that it gave."""


class Remark(Struct, tag="remark", tag_field="kind"):
    type: str
    text: str
    quote: str = ""
    """A member's own words that go with it, as plain text."""
    post: int | None = None
    """The entry of a post that this changes, and that a live page should fetch again."""
    turning_point: bool = False
    opens_chapter: bool = False
    hidden: bool = False
    undone: bool = False
    working: list[str] = []
    quote_html: str = ""
    """The same words as `quote`, safe to insert, with their addresses as links."""
    page: str | None = None
    """The id of the page that it tells of."""
