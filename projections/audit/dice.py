"""Each die against its seed, and each seed against the commitment that came before it."""

from collections.abc import Iterator

from domain.aggregates.table import SERVER, DiceRekeyed, SeedCommitted, SeedOpened
from domain.dice.sources import commitment_to, face, open_seed, words_from
from domain.engine.tx import one_roll
from domain.entry import Entry
from domain.refusal import Refused
from domain.state import State
from domain.story import Action, DiceRolled, Sealed, SeedUncovered
from projections.audit.report import Report, Tampered


def check_dice(before: State, entry: Entry, report: Report) -> None:
    public, hidden = _seeds(before, entry, report)
    sender = before.table.members.get(entry.actor, SERVER)
    for roll in entry.events:
        if type(roll) is not DiceRolled:
            continue
        _check_total(roll, report)
        words = public if roll.audience is None else hidden
        has_faces = any(throw.faces for throw in roll.dice)  # `0d6` has none, and needs no seed.
        if roll.by_hand:
            if not before.table.options.get("table_dice"):
                raise Tampered("It has dice thrown by hand, which the campaign did not allow.")
            if any(type(e) is Action and "faces" not in e.command for e in entry.events):
                raise Tampered("It has dice thrown by hand, but its command brought no faces.")
            report.unverified.table_dice += 1
        elif words:
            _check_faces(roll, words)
            report.rolls += 1
            report.dice += sum(len(throw.faces) for throw in roll.dice)
            report.unverified.rolls_on_trust += sender.is_referee
        elif has_faces and public is None:
            raise Tampered("It rolls dice without opening a seed.")
        elif has_faces and not any(type(event) is Sealed for event in entry.events):
            raise Tampered("It rolls hidden dice without uncovering their seed.")
        else:
            report.unverified.hidden_rolls += has_faces


def _seeds(
    before: State, entry: Entry, report: Report
) -> tuple[Iterator[int] | None, Iterator[int] | None]:
    standing, open, covered = before.table.seeds, None, None
    for event in entry.events:
        if type(event) is DiceRekeyed:
            standing = {}
            report.unverified.rekeys += entry.seq > 1
        elif type(event) is SeedCommitted and event.member in standing:
            raise Tampered(f"It swaps the standing commitment of {event.member} for another.")
        elif type(event) is SeedOpened:
            seed, is_second = standing.get(entry.actor), open is not None
            open = _bytes(event.open)
            if (
                is_second
                or event.member != entry.actor
                or not seed
                or commitment_to(open) != seed.commitment
            ):
                raise Tampered("The seed that it opens is not the one its sender was committed to.")
        elif type(event) is SeedUncovered:
            covered = _bytes(event.covered)
    if covered is not None and open_seed(covered) != open:
        raise Tampered("The seed of its hidden dice is not the one that was committed.")
    return (
        None if open is None else words_from(open, entry.id),
        None if covered is None else words_from(covered, entry.id),
    )


def _bytes(seed: str) -> bytes:
    try:
        return bytes.fromhex(seed)
    except ValueError:
        raise Tampered("One of its seeds is not hexadecimal.") from None


def _check_faces(roll: DiceRolled, words: Iterator[int]) -> None:
    for throw in roll.dice:
        for shown in throw.faces:
            if shown != (true := face(words, throw.sides)):
                raise Tampered(f"A d{throw.sides} shows {shown}, but its seed gives {true}.")


def _check_total(roll: DiceRolled, report: Report) -> None:
    for throw in roll.dice:
        if not all(1 <= shown <= throw.sides < 2**32 for shown in throw.faces):
            raise Tampered(f"A d{throw.sides} shows a face that it does not have.")
    faces = [shown for throw in roll.dice for shown in throw.faces]
    dropped = sum(t.faces[at] for t in roll.dice for at in t.dropped if 0 <= at < len(t.faces))
    total = sum(faces) - dropped + sum(each.value for each in roll.modifiers)
    if roll.expression:
        drawn = iter(faces)
        try:
            outcome = one_roll(roll.expression).roll(lambda sides: min(sides, next(drawn, 1)))
        except Refused:  # Another version may have read notation that this one does not.
            report.unverified.unread_totals += 1
            return
        if outcome.dice != roll.dice or outcome.success not in (None, roll.success):
            raise Tampered(f"Its dice or its verdict are not those of {roll.expression}.")
        total = outcome.total
    if total != roll.total:
        raise Tampered(f"A roll is given as {roll.total}, but its dice come to {total}.")
