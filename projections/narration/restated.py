"""Statements of how something now stands, for a reader who did not see it change."""

from domain.model import restated
from domain.model.event import REFEREES
from domain.model.story import RollCorrected
from domain.text.words import listed
from projections.narration.clauses import Clause, said
from projections.narration.questions import tell_question
from projections.narration.script import Script
from projections.narration.voice import SIDES


def tell_restated(script: Script, event: restated.Restated) -> Clause | None:
    """Most only keep a fold in step, or repeat what a correction has just told."""
    if event.audience == REFEREES:
        return None
    match event:
        case restated.CreatureRestated(sheet=me) if me and not script.voice.has(RollCorrected):
            if not me.alive:
                return Clause(me.name, "is", me.status)
            if me.kind == "monster":
                return Clause(me.name, "is", "here")
            news = said(f"{me.name}'s sheet is brought up to date")
            return news if script.thorough else None
        case restated.FightRestated(state=fight) if fight:
            round = f"{script.voice.rules.combat.round_name} {fight.round}"
            acting = listed((SIDES[side] for side in fight.acting), "and")
            return said(
                f"“{fight.name}” stands at {round}" + (acting and f", with {acting} to act")
            )
        case restated.ChoiceRestated(question=question) if question:
            return tell_question(script, question)
        case _:
            return None
