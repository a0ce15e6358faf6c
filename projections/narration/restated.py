"""Statements of how something now stands, for a reader who did not see it change."""

from domain.model import restated
from domain.model.event import REFEREES
from domain.text.words import listed
from projections.narration.voice import SIDES, Voice


def is_news(voice: Voice, event: restated.Restated) -> bool:
    """The rest only keep a fold in step, or repeat what a correction has just told."""
    if event.audience == REFEREES:
        return False
    match event:
        case restated.CreatureRestated():
            return event.sheet is not None and not voice.is_corrected
        case restated.FightRestated():
            return event.state is not None
        case restated.ChoiceRestated():
            return event.question is not None
        case _:
            return False


def tell_restated(voice: Voice, event: restated.Restated) -> str:
    match event:
        case restated.CreatureRestated(sheet=me) if me and not me.alive:
            return f"{me.name} is {me.status}."
        case restated.CreatureRestated(sheet=me) if me and me.kind == "monster":
            return f"{me.name} is on stage."
        case restated.CreatureRestated(sheet=me) if me:
            return f"{me.name}'s sheet is brought up to date."
        case restated.FightRestated(state=fight) if fight:
            round = f"{voice.rules.combat.round_name} {fight.round}"
            acting = listed((SIDES[side] for side in fight.acting), "and")
            return f"{fight.name} stands at {round}" + (
                f", with {acting} to act." if acting else "."
            )
        case restated.ChoiceRestated(question=question) if question:
            return f"{question.prompt} That question is still open."
        case _:
            return "The record is brought up to date."
