"""Open choices, and the procedures that wait on them."""

from msgspec import Struct

from domain.model.event import Event
from domain.model.mappings import without
from domain.model.step import Steps


class Option(Struct, frozen=True, gc=False, omit_defaults=True):
    name: str
    label: str
    spends: str | None = None
    """A tracked number of the chooser's that it costs one of."""


class Question(Struct, frozen=True, gc=False, omit_defaults=True):
    kind: str
    """Stable, for standing orders and bots to go by."""
    who: str
    prompt: str
    options: tuple[Option, ...]
    """The first is free, and is taken if the question stops mattering."""
    facts: dict[str, int] = {}
    about: str | None = None
    """A second creature, or a fight, without which the question stops mattering."""
    for_referee: bool = False


class Choice(Struct, frozen=True):
    id: str
    question: Question
    audience: tuple[str, ...] | None
    """None if whoever can see its chooser can see it."""


class Paused(Struct, frozen=True, omit_defaults=True):
    branches: tuple[Steps, ...]
    """One for each option, in order."""
    rest: Steps
    whisper: tuple[str, ...] | None = None
    """The readers of the whisper that it rides on."""


class Choices(Struct, frozen=True):
    open: dict[str, Choice] = {}
    paused: dict[str, Paused] = {}

    def held_by(self, who: str) -> Choice | None:
        for choice in self.open.values():
            if choice.question.who == who:
                return choice
        return None


class ChoiceOffered(Event, frozen=True, tag="choice.offered"):
    choice: str
    question: Question


class ProcedurePaused(Event, frozen=True, tag="procedure.paused"):
    choice: str
    paused: Paused


class ChoiceMade(Event, frozen=True, tag="choice.made"):
    choice: str
    who: str
    option: str
    label: str
    by: str = ""
    """What chose, when the sender did not: the `rules`, standing `orders` or a `deadline`."""


ChoiceEvent = ChoiceOffered | ProcedurePaused | ChoiceMade


def apply(choices: Choices, event: ChoiceEvent) -> Choices:
    id = event.choice
    match event:
        case ChoiceOffered():
            is_private = isinstance(event.audience, tuple) and event.within is None
            choice = Choice(id, event.question, tuple(event.audience or ()) if is_private else None)
            return Choices({**choices.open, id: choice}, choices.paused)
        case ProcedurePaused():
            return Choices(choices.open, {**choices.paused, id: event.paused})
        case ChoiceMade():
            return Choices(
                without(choices.open, id),
                without(choices.paused, id),
            )
