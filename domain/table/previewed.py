"""A command that reaches back can be tied to the state of the game that it was previewed in."""

from typing import Annotated

from msgspec import Meta

from domain.engine.context import Context
from domain.text.refusal import require
from domain.text.words import Seq

Latest = Annotated[Seq | None, Meta(description="Refuse it unless this is the latest entry")]


def require_unmoved(context: Context, latest: int | None) -> None:
    require(
        latest in (None, context.seq),
        "The game has moved on since you looked. Nothing was changed.",
        about="latest",
    )
