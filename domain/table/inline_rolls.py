"""The dice that a post rolls."""

from domain.dice.notation import parse
from domain.mechanics.checks.typed_dice import RollTyped, Visibility, audience_for
from domain.mechanics.creatures.vetting import within
from domain.model.step import Steps
from domain.text.prose.reading import read
from domain.text.prose.syntax import MAX_DEPTH, MAX_STEPS
from domain.text.refusal import require

MAX_INLINE_ROLLS = 20

_VEILS: dict[str, Visibility] = {"private": "private", "blind": "blind"}


def unveiled(marker: str) -> tuple[Visibility | None, str]:
    """Who may see it, if it says, and its dice."""
    veil, colon, dice = marker.partition(":")
    asked = _VEILS.get(veil.strip().lower()) if colon else None
    return asked, dice if asked else marker


def inline_rolls(text: str, me: str, visibility: Visibility) -> Steps:
    if "[[" not in text or "]]" not in text:
        return ()
    prose = read(text)
    require(
        prose.is_sure,
        "This post has too much formatting to tell which dice are quoted: "
        f"over {MAX_STEPS:,} marks and lines, or nested over {MAX_DEPTH} deep. Send it in parts.",
        "over_limit",
    )
    markers = [each.text for each in prose.markers() if not each.is_quoted]
    require(
        len(markers) <= MAX_INLINE_ROLLS, f"A post holds {MAX_INLINE_ROLLS} rolls.", "over_limit"
    )
    steps = []
    for marker in markers:
        asked, dice = unveiled(marker)
        with within(f"[[{marker[:100]}]]"):
            parse(dice)
        steps.append(RollTyped(me, dice, audience_for(asked or visibility, me), marker))
    return tuple(steps)
