"""The one check command. A game adds the fields that its own roll goes by."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta

from domain.engine.attempt import Attempt
from domain.engine.claims import claimed
from domain.engine.command import Command, Offer
from domain.engine.context import Context
from domain.mechanics.checks.attempts import checks_of, swayed
from domain.mechanics.checks.typed_dice import Visibility, audience_for
from domain.mechanics.creatures.deeds import act
from domain.model.creature import Creature
from domain.model.step import Steps
from domain.text.words import Line, Name

Claims = dict[str, str | None]
"""By field, what a player has stated with it, if anything."""


def unvouched(context: Context, stated: Claims) -> list[str]:
    """A field that the referee's terms have fixed is no claim."""
    return [text for field, text in stated.items() if text and field not in context.vouched]


class Rolled(Command, frozen=True, kw_only=True):
    """A roll that a creature makes, perhaps in secret."""

    can_be_called: ClassVar = True

    visibility: Annotated[Visibility, Meta(description="blind: only the referees see it")] = (
        "public"
    )
    who: Name | None = None

    def is_public(self) -> bool:
        return self.visibility == "public"

    def stands_in_for(self, context: Context) -> str | None:
        """To log whom the referee rolled for would tell the table of a secret check."""
        return super().stands_in_for(context) if self.is_public() else None

    def attempt_at(self, label: str, me: Creature) -> Attempt:
        return Attempt(who=me.id, label=label, audience=audience_for(self.visibility, me.player))

    def made(
        self, context: Context, me: Creature, steps: Steps, claims: Claims, is_free: bool
    ) -> Steps:
        secret, stated = not self.is_public(), unvouched(context, claims)
        # An action is spent in the open, so a referee's secret roll takes none.
        if is_free or (secret and context.me.is_referee):
            return claimed(context, me.id, stated, steps, secret=secret)
        return act(context, me, "check", steps, stated, secret=secret)


class MaybeFree(Rolled, frozen=True, kw_only=True):
    """Apart from `Check`, so that a form shows a game's own fields before these."""

    free: Annotated[bool, Meta(description="In a fight, it takes no action")] = False


class Check(MaybeFree, frozen=True, tag="check.roll"):
    """Try something that may fail."""

    verb: ClassVar[str] = "check"
    argument: ClassVar = "task"
    example: ClassVar[dict[str, object]] = {"task": "force the door"}
    takes_terms: ClassVar = True

    task: Line

    def plan(self, context: Context) -> Steps:
        me = context.ready(self.who)
        steps = self.rolled(context, me, swayed(context, self.attempt(context, me)))
        is_free = self.free and context.game.combat.fight_of(me.id) is not None
        claims = self.claims(context, me) | {"free": "a free action" if is_free else None}
        return self.made(context, me, steps, claims, is_free)

    def attempt(self, context: Context, me: Creature) -> Attempt:
        """Extend it with what the game's own fields say. It may refuse."""
        return self.attempt_at(self.task, me)

    def rolled(self, context: Context, me: Creature, attempt: Attempt) -> Steps:
        return (checks_of(context.rules).trial(me, attempt),)

    def claims(self, context: Context, me: Creature) -> Claims:
        return {}

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        return (cls.offer(context, me) for me in context.controlled())

    @classmethod
    def offer(cls, context: Context, me: Creature) -> Offer:
        lacks = tuple(fact for fact in cls.claimable if fact not in me.facts)
        return Offer.by(me, f"make a {cls.verb}", without=lacks)
