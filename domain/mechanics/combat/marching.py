"""The marching order: who walks in which rank."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar

from msgspec import Meta

from domain.engine.command import Command, Offer
from domain.engine.context import Context
from domain.engine.tx import Tx
from domain.model.creature import Creature
from domain.model.routine import RanksSet
from domain.model.state import Game
from domain.model.step import Step, Steps
from domain.text.refusal import Refused, require
from domain.text.words import Line, words

_ABREAST = re.compile(r" and |[&+,]")
_BEHIND = re.compile(r"[/;|]")


def in_order(game: Game, company: Sequence[Creature]) -> list[Creature]:
    by_id = {each.id: each for each in company}
    return [by_id[who] for rank in game.routine.ranks_of(by_id) for who in rank] or [*company]


class FormUp(Step, frozen=True, tag="form_up"):
    ranks: str
    """A line of ids for each. As a list of ids, it would count as a deed done to those who are
    away in a private scene, and be refused."""

    def run(self, tx: Tx) -> Steps:
        # The whole table is told, so one whom only a private scene has met gets no place yet.
        known = tx.public.party.characters
        ranks = (tuple(filter(known.__contains__, each.split())) for each in self.ranks.split("\n"))
        tx.emit(RanksSet(tuple(filter(None, ranks))))
        return ()


class SetRanks(Command, frozen=True, tag="ranks.set"):
    """Set the marching order, front rank first. Monsters' blows fall on the front."""

    verb: ClassVar = "march"
    heading: ClassVar = "Time and travel"
    argument: ClassVar = "ranks"

    ranks: Annotated[
        tuple[Line, ...],
        Meta(max_length=200, description="Such as: Mara and Osk, Wren. `none` ends it"),
    ]

    def plan(self, context: Context) -> Steps:
        scene = None if context.me.is_referee else context.table.scene_of(context.me.id)
        require(
            scene is None or scene == context.table.scene_of_everyone(),
            "The marching order is the whole party's, so it cannot be set from a private scene.",
        )
        ranks, placed = [], set()
        for rank in self._typed(context):
            ranks.append(" ".join(each.id for each in rank))
            for each in rank:
                name = each.name
                require(each in context.party(), f"{name} is not in the party.", about="ranks")
                require(each.id not in placed, f"{name} is named twice.", "malformed", "ranks")
                placed.add(each.id)
        require(ranks or context.game.routine.ranks, "No marching order is set.", about="ranks")
        return (FormUp("\n".join(ranks)),)

    def _typed(self, context: Context) -> Iterable[list[Creature]]:
        """`Mara and Osk, Wren` and `Mara, Osk / Wren` say the same."""
        whole = ", ".join(self.ranks)
        if words(whole) == ("none",):
            return
        names = {each.name for each in context.party()}
        has_marks = any(_BEHIND.search(each) for each in self.ranks if each not in names)
        for rank in _BEHIND.split(whole) if has_marks else self.ranks:
            typed = [rank] if rank in names else filter(None, map(str.strip, _ABREAST.split(rank)))
            try:
                if abreast := list(map(context.living, typed)):
                    yield abreast
            except Refused as refusal:
                raise Refused(refusal.code, refusal.detail, about="ranks") from None

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        return (Offer(example={"ranks": [each.id for each in context.party()[:2]]}),)
