"""What is said of one event, and how several such things make sentences."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import Self

from domain.model.state import AnyEvent
from domain.text.words import listed
from projections.text.english import for_several, roll_call


@dataclass
class Clause:
    """`Mara` `hits` `Goblin 1 for 6` `(5 against 4)`."""

    subject: str
    verb: str
    """As it is for one. It may be empty, as may the subject."""
    rest: str = ""
    asides: tuple[str, ...] = ()
    opens: bool = False
    """It is a deed, which starts a line. What follows from a deed stays on that line."""
    alone: bool = False
    """Nothing shares its line."""
    is_detail: bool = False
    """It only enlarges on the clause before it."""
    quote: str = ""
    """Further lines, each marked as a member's own words."""
    events: list[AnyEvent] = field(default_factory=list)
    """Those that it tells, the chief one first."""
    unsaid: list[AnyEvent] = field(default_factory=list)
    """The bookkeeping that came with those, which is part of its working."""

    def aside(self, *more: str) -> Self:
        self.asides += tuple(filter(None, more))
        return self

    def deed(self) -> Self:
        self.opens = True
        return self

    @property
    def ending(self) -> str:
        brackets = f"({'; '.join(self.asides)})" if self.asides else ""
        return " ".join(filter(None, (self.rest, brackets)))


Alike = tuple[str, list[list[Clause]]]
"""Some words, and the clauses of each subject that they are true of."""
MOST_PASSED = 12


def said(sentence: str, *asides: str) -> Clause:
    """A sentence that joins no other. It is given its full stop later."""
    return Clause("", "", sentence).aside(*asides)


def _predicate(clauses: Iterable[Clause], is_plural: bool) -> str:
    parts = []
    for verb, same in groupby(clauses, attrgetter("verb")):
        objects = listed(dict.fromkeys(each.ending for each in same), "and")
        parts.append(f"{for_several(verb) if is_plural else verb} {objects}".strip())
    if len(parts) > 1 and any(" and " in each or "," in each.partition("(")[0] for each in parts):
        return f"{', '.join(parts[:-1])}, and {parts[-1]}"
    return listed(parts, "and")


def _stopped(sentence: str) -> str:
    return sentence if sentence.removesuffix("”").endswith((".", "?", "!", ":")) else f"{sentence}."


def sentences(clauses: Sequence[Clause]) -> list[str]:
    """What one does is one sentence, and so is the same thing done by several."""
    runs = [list(run) for _, run in groupby(clauses, lambda each: each.subject or id(each))]
    alike: list[Alike] = []
    for run in runs:
        predicate = _predicate(run, False)
        same = next((theirs for words, theirs in _movable(alike, run) if words == predicate), None)
        if same is None:
            alike.append((predicate, [run]))
        else:
            same.append(run)
    told = []
    for predicate, theirs in alike:
        names = list(dict.fromkeys(run[0].subject for run in theirs))
        words = predicate if len(names) == 1 else _predicate(theirs[0], True)
        told.append(_stopped(f"{roll_call(names)} {words}".strip()))
    return told


def _movable(earlier: list[Alike], run: list[Clause]) -> Iterator[Alike]:
    """The sentences that a run may join, without passing anything that is about its subject."""
    name = run[0].subject
    for words, theirs in reversed(earlier[-MOST_PASSED:]):
        if not (name and theirs[0][0].subject) or name in words:
            return
        if any(name == each[0].subject for each in theirs):
            return
        yield words, theirs
