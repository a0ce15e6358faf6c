"""Events that belong to the record alone. They change no state, so state holds no history."""

from typing import Any, Literal

from msgspec import Struct

from domain.dice.throw import Modifier, Throw
from domain.model.combat import Side
from domain.model.event import Event, Exact

RULING = "the referee's ruling"
"""The reason for what a referee does and gives none for."""
IN_A_POSTS_ROW = "a row"
"""The purpose of dice within the row of a table that a post rolls on."""
Voice = Literal["in_character", "out_of_character", "narration"]


class Action(Event, frozen=True, tag="action"):
    """The command as it was understood. Replay never reads it; an audit decides it again."""

    command: dict[str, Any]
    spelt: dict[str, Any] = {}
    """Fields that were sent otherwise, such as a default. With these, it is exactly as sent."""


class DiceRolled(Event, frozen=True, tag="dice.rolled"):
    """The one shape of every roll. `total` is the dice that count plus `modifiers`."""

    purpose: str
    dice: tuple[Throw, ...]
    total: Exact
    who: str | None = None
    modifiers: tuple[Modifier, ...] = ()
    target: Exact | None = None
    shifts: tuple[Modifier, ...] = ()
    """Why the target is what it is: they add up to it."""
    success: bool | None = None
    against: str | None = None
    label: str = ""
    expression: str = ""
    """How typed dice were read. Their total follows the expression."""
    notes: tuple[str, ...] = ()
    reroll: bool = False
    by_hand: bool = False
    marker: str = ""
    """For a roll in a post, what stood between its brackets."""


class SeedUncovered(Event, frozen=True, tag="seed.uncovered"):
    """The seed of this entry's hidden dice, for those who may see them all."""

    covered: str


class PostWritten(Event, frozen=True, tag="post.written"):
    author: str
    text: str
    voice: Voice
    to: tuple[str, ...] | None = None
    speaker: str | None = None
    scene: str | None = None
    images: tuple[str, ...] = ()
    awaits: tuple[str, ...] = ()
    """The members whose answers or votes it waits for."""
    options: tuple[str, ...] = ()
    mentions: tuple[str, ...] = ()
    speaker_name: str | None = None
    """In place of `speaker`, a name that a referee speaks as. With it, that of an unseen sheet."""
    portrait: str | None = None
    """That name's."""
    unvoiced: bool | None = None
    """It is out of character only because its player has no character to speak as."""


class PostEdited(Event, frozen=True, tag="post.edited"):
    post: int
    author: str
    text: str
    changes: tuple[tuple[str, str], ...] = ()
    """A few words of the post as it was first written, and those that now stand for them."""
    mentions: tuple[str, ...] = ()
    """The members whom it names for the first time."""


class DeedDone(Event, frozen=True, tag="deed.done"):
    who: str
    text: str


class ItemUsed(Event, frozen=True, tag="item.used"):
    who: str
    item: str
    how: str = ""


class DefaultTaken(Event, frozen=True, tag="default.taken"):
    who: str
    deed: str


class Highlight(Struct, frozen=True, omit_defaults=True):
    kind: Literal["fight", "joined", "alive", "dead", "retired", "gained", "began", "ended"]
    name: str
    detail: str = ""
    beaten: Side | None = None


class SessionRecapped(Event, frozen=True, tag="session.recapped"):
    number: int
    highlights: tuple[Highlight, ...]
    party: tuple[str, ...] = ()
    """The names of the living."""
    adventure: str = ""
    """The one that is under way."""


class MemberRepresented(Event, frozen=True, tag="member.represented"):
    """The sender acted in this member's name."""

    member: str


class ClaimMade(Event, frozen=True, tag="claim.made"):
    """A player stated what is the referee's to judge, and play went on."""

    who: str
    claims: tuple[str, ...]


class RulingRecorded(Event, frozen=True, tag="ruling.recorded"):
    text: str
    who: str | None = None


class RuleApplied(Event, frozen=True, tag="rule.applied"):
    """An outcome that has no number to show for it."""

    rule: str
    outcome: str
    who: str | None = None
    dealt: int | None = None
    """The harm that they do by it."""


class SpellCast(Event, frozen=True, tag="spell.cast"):
    who: str
    effect: str
    types: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()


class Overruled(Event, frozen=True, tag="referee.overruled"):
    """What follows in this entry is the referee's doing, and not the rules'."""

    reason: str
    who: str | None = None


class RollCorrected(Event, frozen=True, tag="roll.corrected"):
    entry: int
    event: int
    """The roll's place among that entry's events, from 0."""
    purpose: str
    by: int
    reason: str
    total: Exact
    target: int | None
    success: bool | None
    who: str | None = None
    undone: tuple[int, ...] = ()
    """Later entries that hung on the old result, such as a reroll, and no longer count."""
    made_in: int = 0
    """The entry that holds this event."""


class RollRevealed(Event, frozen=True, tag="roll.revealed"):
    entry: int
    event: int
    roll: dict[str, Any]
    """The hidden event whole, salt and all, so that anyone can check it against its digest."""


class NoteWritten(Event, frozen=True, tag="note.written"):
    text: str
    about: str | None = None
    subject: str | None = None
    """What it is about, if that is no creature."""


class TableConsulted(Event, frozen=True, tag="table.consulted"):
    table: str
    text: str
    marker: str = ""
    """For a table in a post, what stood between its brackets."""


class Converted(Event, frozen=True, tag="material.converted"):
    """How something from another game was read, and what is left for the referee."""

    name: str
    read: tuple[str, ...]
    left: tuple[str, ...]


class EntryMended(Event, frozen=True, tag="entry.mended"):
    """The entry was found damaged, with no good copy. What follows is what was left of it."""


class Padding(Event, frozen=True, tag="padding"):
    """Nothing. It keeps the number of an entry's sealed events from telling what they are."""


class Sealed(Event, frozen=True, tag="sealed"):
    digest: str


StoryEvent = (
    Action
    | DiceRolled
    | SeedUncovered
    | PostWritten
    | PostEdited
    | DeedDone
    | DefaultTaken
    | ItemUsed
    | SessionRecapped
    | MemberRepresented
    | ClaimMade
    | RulingRecorded
    | RuleApplied
    | SpellCast
    | Overruled
    | RollCorrected
    | RollRevealed
    | NoteWritten
    | TableConsulted
    | Converted
    | EntryMended
    | Padding
    | Sealed
)
