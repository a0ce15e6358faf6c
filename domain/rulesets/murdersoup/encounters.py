"""Surprise and initiative (M71 to M74, M97)."""

from functools import partial
from typing import Annotated

from msgspec import Meta

from domain.engine.context import Context
from domain.engine.procedure import Ask
from domain.engine.tx import Tx
from domain.mechanics.combat import fights
from domain.mechanics.combat.initiative import higher_first, side_die
from domain.mechanics.combat.surprise import Surprise, newest_fight
from domain.mechanics.creatures.deeds import combatants
from domain.model.choices import Option, Question
from domain.model.combat import Fight, Phases, Side
from domain.model.step import Step, Steps

AMBUSH = Option("ambush", "Ambush them: a free round")
AVOID = Option("avoid", "Avoid the meeting")


def _party_lead(tx: Tx, fight: Fight, purpose: str) -> int:
    return side_die(tx, fight, "party", purpose) - side_die(tx, fight, "foes", purpose)


def initiative(tx: Tx, fight: Fight) -> Phases:
    return higher_first(tx, fight, partial(_party_lead, purpose="initiative"))


class RollSurprise(Step, frozen=True, tag="murdersoup.roll_surprise"):
    def run(self, tx: Tx) -> Steps:
        fight = newest_fight(tx)
        lead = _party_lead(tx, fight, "surprise")
        side: Side = "party" if lead > 0 else "foes"
        able = [each for each in combatants(tx.game, fight, side) if each.able]
        if abs(lead) < 3 or not able:
            return ()
        # One speaks for the side: a player who is at the table, if there is one.
        chooser = min(able, key=lambda each: (each.player is None, tx.is_unattended(each)))
        prompt = f"{chooser.name}'s side has seen the other first."
        question = Question("surprise", chooser.id, prompt, (AMBUSH, AVOID), about=fight.id)
        branches = ((Surprise(side, fight.id),), (fights.CloseFight(fight.id, "avoidance"),))
        return (Ask(question, branches),)


class StartFight(fights.StartFight, frozen=True, kw_only=True, tag="fight.start"):
    """Start a fight. Surprise is rolled, unless you settle it."""

    aware: Annotated[bool, Meta(description="Each side has seen the other: no surprise")] = False

    def opening(self, context: Context) -> Steps:
        return super().opening(context) if self.aware or self.surprise else (RollSurprise(),)
