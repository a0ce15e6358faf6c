"""What is said of one event, and how several such things make sentences."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import Self

from domain.model.state import AnyEvent
from domain.model.story import PostWritten
from domain.text.words import listed
from projections.text.english import for_several, roll_call, some


@dataclass(slots=True)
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
    is_reversed: bool = False
    """Its subject won an exchange or a contest that the other began."""
    quote: str = ""
    """Further lines, each marked as a member's own words."""
    events: list[AnyEvent] = field(default_factory=list)
    """Those that it tells, the chief one first."""
    unsaid: list[AnyEvent] = field(default_factory=list)
    """The bookkeeping that came with those, which is part of its working."""
    tail: str = ""
    """What follows `rest`, and is said once after several things: `from Osk`."""
    topic: tuple[str, ...] = ()
    """What changed, and why. Sentences on one topic that are side by side become one."""

    def aside(self, *more: str) -> Self:
        self.asides += tuple(filter(None, more))
        return self

    def deed(self) -> Self:
        self.opens = True
        return self

    @property
    def is_asking(self) -> bool:
        """It says whom a post awaits, and is not the post itself."""
        return self.is_detail and isinstance(self.events[0], PostWritten)

    @property
    def ending(self) -> str:
        return self.repeated(1)

    def repeated(self, times: int) -> str:
        brackets = f"({'; '.join(self.asides)})" if self.asides else ""
        rest = self.rest
        if times > 1 and self.verb not in _STATES:
            article, _, thing = rest.partition(" ")
            if article in ("a", "an") and not self.opens:
                rest = some(thing, times)
            else:
                rest = ", ".join(filter(None, (rest, "twice" if times == 2 else f"{times} times")))
        return f"{rest} {brackets}" if rest and brackets else rest or brackets


Alike = tuple[str, list[list[Clause]]]
"""Some words, and the clauses of each subject that they are true of."""
MOST_PASSED = 12
_STATES = ("is", "has", "now has", "may", "")
"""To say one of these again adds nothing, but a deed that is done again is another deed."""
_AN_AMOUNT = re.compile(r"(?:^|\bfor )\d")


def said(sentence: str, *asides: str) -> Clause:
    """A sentence that joins no other. It is given its full stop later."""
    return Clause("", "", sentence).aside(*asides)


def _phrase(same: list[Clause], is_plural: bool) -> str:
    """Of clauses that share their verb and their tail."""
    first = same[0]
    if len(same) == 1:
        objects = first.ending
    else:
        told = [(each.ending, each) for each in same]
        times = Counter(ending for ending, _ in told)
        objects = listed((each.repeated(times[end]) for end, each in dict(told).items()), "and")
    return f"{for_several(first.verb) if is_plural else first.verb} {objects} {first.tail}".strip()


def _predicate(clauses: Iterable[Clause], is_plural: bool) -> str:
    alike = groupby(clauses, attrgetter("verb", "tail"))
    parts = [_phrase(list(same), is_plural) for _, same in alike]
    if len(parts) > 1 and any(" and " in each or "," in each.partition("(")[0] for each in parts):
        return f"{', '.join(parts[:-1])}, and {parts[-1]}"
    return listed(parts, "and")


def _of_several(run: list[Clause]) -> str:
    """An amount is what each came to, and not their total."""
    first, words = run[0], _predicate(run, True)
    if first.verb in _STATES or not _AN_AMOUNT.search(first.rest):
        return words
    return words.replace("are ", "are each ", 1) if words.startswith("are ") else f"each {words}"


def _stopped(sentence: str) -> str:
    return sentence if sentence.removesuffix("”").endswith((".", "?", "!", ":")) else f"{sentence}."


def sentences(clauses: Sequence[Clause]) -> list[str]:
    """What one does is one sentence, and so is the same thing done by several."""
    if len(clauses) == 1:
        return [_stopped(f"{clauses[0].subject} {_phrase([*clauses], False)}".strip())]
    runs = [list(run) for _, run in groupby(clauses, lambda each: each.subject or id(each))]
    alike: list[Alike] = []
    for run in runs:
        predicate = _predicate(run, False)
        earlier = _movable(alike, run[0].subject, predicate)
        same = next((theirs for words, theirs in earlier if words == predicate), None)
        if same is None:
            alike.append((predicate, [run]))
        else:
            same.append(run)
    topics = groupby(alike, lambda each: _topic(each[1][0]) or id(each))
    return [_stopped(_joined(list(same))) for _, same in topics]


def _topic(run: list[Clause]) -> tuple[str, ...]:
    return run[0].topic if all(each.topic == run[0].topic for each in run) else ()


def _joined(alike: list[Alike]) -> str:
    """`Mara gains 34 gold, and Osk and Pim each gain 33 gold`, with their one cause at the end."""
    told = []
    for predicate, theirs in alike:
        names = list(dict.fromkeys(run[0].subject for run in theirs))
        words = predicate if len(names) == 1 else _of_several(theirs[0])
        told.append(f"{roll_call(names)} {words}".strip())
    *most, last = told
    if not most:
        return last
    cause = f" ({'; '.join(alike[-1][1][0][0].asides)})"
    if cause in last:
        most, last = [each.replace(cause, "") for each in most], last.replace(cause, "") + cause
    return f"{', '.join(most)}, and {last}"


def _movable(earlier: list[Alike], name: str, predicate: str) -> Iterator[Alike]:
    """The sentences that one may join, without passing anything about those whom it names."""
    for words, theirs in reversed(earlier[-MOST_PASSED:]):
        if not (name and theirs[0][0].subject) or name in words:
            return
        if any(each[0].subject == name or each[0].subject in predicate for each in theirs):
            return
        yield words, theirs
