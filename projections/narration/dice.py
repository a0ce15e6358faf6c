"""A roll in words: its faces, how they came to the total, and why its target was what it was."""

from domain.dice.throw import Modifier, Throw
from domain.model.story import DiceRolled

MAX_FACES_SHOWN = 30


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def reasons(modifiers: tuple[Modifier, ...]) -> str:
    return ", ".join(f"{each.name} {signed(each.value)}".strip() for each in modifiers)


def _faces(throw: Throw) -> str:
    shown = [
        f"({face})" if place in throw.dropped else str(face)
        for place, face in enumerate(throw.faces[:MAX_FACES_SHOWN])
    ]
    more = len(throw.faces) - len(shown)
    return f"[{', '.join(shown)}{f' and {more} more' if more else ''}]"


def result(roll: DiceRolled) -> str:
    dice = roll.expression or " + ".join(f"{len(t.faces)}d{t.sides}" for t in roll.dice)
    text = " ".join([dice, *map(_faces, roll.dice)])
    if roll.modifiers and not roll.expression:
        text += f", {reasons(roll.modifiers)}"
    text += f" = {roll.total}"
    if roll.shifts:
        base, *moves = roll.shifts
        why = f" ({base.name} {base.value}, {reasons(tuple(moves))})" if moves else ""
        text += f", needing {roll.target}{why}"
    if roll.success is not None:
        verdicts = ("a miss", "a hit") if roll.purpose == "attack" else ("failure", "success")
        text += f": {verdicts[roll.success]}"
    notes = (*roll.notes, *(["thrown by hand"] if roll.by_hand else []))
    return text + "".join(f" ({note})" for note in notes)
