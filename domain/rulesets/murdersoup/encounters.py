"""Surprise and initiative (M71 to M74, M97)."""

from typing import Annotated

from msgspec import Meta

from domain.aggregates.choices import Option, Question
from domain.aggregates.combat import SIDES, Fight, Phases, Side
from domain.dice.throw import Throw
from domain.engine.procedure import Ask
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.play import fights
from domain.play.initiative import first
from domain.play.rounds import combatants
from domain.play.surprise import Surprise, newest_fight
from domain.play.trials import added
from domain.step import Step, Steps

AMBUSH = Option("ambush", "Ambush them: a free round")
AVOID = Option("avoid", "Avoid the meeting")


def _side_die(tx: Tx, fight: Fight, side: Side, purpose: str) -> int:
    """A side is as slow as its slowest member who is in sight."""
    members = (
        each for each in combatants(tx.game, fight, side) if each.standing and not tx.lurks(each.id)
    )
    modifiers = min((each.bonuses(purpose) for each in members), key=added, default=())
    face = tx.draw()(6)
    total = face + added(modifiers)
    tx.rolled(purpose, (Throw(6, (face,)),), total, modifiers=modifiers, label=side)
    return total


def _party_lead(tx: Tx, fight: Fight, purpose: str) -> int:
    return _side_die(tx, fight, "party", purpose) - _side_die(tx, fight, "foes", purpose)


def initiative(tx: Tx, fight: Fight) -> Phases:
    lead = _party_lead(tx, fight, "initiative")
    return first("party" if lead > 0 else "foes") if lead else (SIDES,)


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

    def opening(self, scene: Scene) -> Steps:
        return super().opening(scene) if self.aware or self.surprise else (RollSurprise(),)
