"""How each monster of a paste would be read."""

from msgspec import Struct

from domain.engine.context import NO_PAST
from domain.mechanics.creatures.bestiary import Monster
from domain.mechanics.creatures.stat_lines.several import stat_lines_in
from domain.model.state import State
from domain.model.story import Converted
from domain.model.table import Member
from domain.text.refusal import Refused, require
from domain.text.words import words
from projections.previews.trials import request_for, trials

MAX_PASTE = 20_000
MAX_MONSTERS = 20
_CONVERT = "monster.convert"


class Conversion(Struct):
    command: dict[str, object]
    """The `monster.convert` that would define it."""
    name: str = ""
    read: tuple[str, ...] = ()
    left: tuple[str, ...] = ()
    """What was not understood, and is left to the referee."""
    replaces: bool = False
    """The campaign has a monster of that name."""
    refusal: str | None = None


class Conversions(Struct):
    monsters: list[Conversion]


def conversions(state: State, fields: dict[str, object], referee: Member, at: str) -> Conversions:
    """`fields` are those of `monster.convert`, but its `line` may hold several monsters."""
    fields, pasted = fields | {"type": _CONVERT}, str(fields.get("line") or "")
    request_for(state, fields | {"line": ""})  # A fault in any other field is the whole paste's.
    require(pasted.strip(), "Paste a stat line first.", "malformed", about="line")
    too_long = f"Paste at most {MAX_MONSTERS} monsters, and {MAX_PASTE:,} characters, at once."
    require(len(pasted) <= MAX_PASTE, too_long, "over_limit", about="line")
    lines = stat_lines_in(pasted)
    require(len(lines) <= MAX_MONSTERS, too_long, "over_limit", about="line")
    found: list[Conversion] = []
    for line in lines:
        one = _conversion(state, fields | {"line": line}, referee, at)
        if one.name and any(words(one.name) == words(each.name) for each in found):
            one.refusal = "An earlier monster in the paste has that name. Give it another."
        found.append(one)
    return Conversions(found)


def _conversion(state: State, command: dict[str, object], referee: Member, at: str) -> Conversion:
    try:
        tx = trials(state, request_for(state, command), referee, at, NO_PAST)[0][0]
    except Refused as refusal:
        return Conversion(command, refusal=refusal.detail)
    told = next(each for each in tx.events if type(each) is Converted)
    had = state.game.library.get(Monster, told.name) is not None
    return Conversion(command, told.name, told.read, told.left, had)
