"""What a newcomer needs to know of a game session: who, where, and what mattered."""

from collections.abc import Iterator

from domain.model.story import Highlight, SessionRecapped
from domain.text.words import listed
from projections.narration.clauses import Clause, said
from projections.narration.fights import outcome
from projections.narration.script import Script
from projections.text.english import roll_call, some

MOST_OF_A_KIND = 4

_FATES = {"joined": "joined", "dead": "died", "alive": "came back to life", "retired": "retired"}


def _latest(things: list[str], others: str) -> str:
    distinct = list(dict.fromkeys(things))
    rest = [others] if len(distinct) > MOST_OF_A_KIND else []
    return listed([*distinct[-MOST_OF_A_KIND:], *rest], "and")


def _without_kit(highlights: tuple[Highlight, ...]) -> Iterator[Highlight]:
    """0.1.0 counted a new character's gear among the gains."""
    newcomer = None
    for each in highlights:
        if each.kind != "gained" or each.name != newcomer:
            newcomer = each.name if each.kind == "joined" else None
            yield each


def _happenings(highlights: list[Highlight]) -> Iterator[str]:
    def of(kind: str) -> list[Highlight]:
        return [each for each in highlights if each.kind == kind]

    if ended := of("ended"):
        yield f"{roll_call([each.name for each in ended])} ended"
    if fights := of("fight"):
        told = [f"“{each.name}” ({outcome(each.detail, each.beaten)})" for each in fights]
        yield f"Fought: {_latest(told, 'others')}"
    for kind, fate in _FATES.items():
        if names := [each.name for each in of(kind)]:
            yield f"{_latest(names, 'others')} {fate}"
    if gains := [some(each.detail) for each in of("gained")]:
        yield f"Gained: {_latest(gains, 'more')}"


def tell_recap(script: Script, recap: SessionRecapped) -> Clause:
    highlights = list(recap.highlights if recap.party else _without_kit(recap.highlights))
    if {each.name for each in highlights if each.kind == "joined"} == set(recap.party):
        highlights = [each for each in highlights if each.kind != "joined"]
    first, *more = list(_happenings(highlights)) or ["There is little to tell"]
    script.more += map(said, more)
    if recap.party:
        where = f", in “{recap.adventure}”" if recap.adventure else ""
        script.more.append(said(f"The party is now {roll_call([*recap.party])}{where}").deed())
    return said(f"Recap of game session {recap.number}. {first}").deed()
