"""`chases`: a flight through city streets, one runner's contest a round."""

from dataclasses import replace

from domain.dice.throw import Modifier
from domain.engine.attempt import Attempt
from domain.engine.context import Context
from domain.engine.house_rule import HouseRule
from domain.engine.parts import Asked, OrderRules
from domain.engine.rules import Rules
from domain.engine.tx import Tx
from domain.house_rules.chases.commands import (
    AcceptHidingPlace,
    EndChase,
    PlayRound,
    Run,
    StartChase,
)
from domain.house_rules.chases.pursuit import IN_PURSUIT, pursuit_in, pursuits, runners_of
from domain.house_rules.chases.rounds import CHASE, WAYS, undecided
from domain.model.chores import Chore
from domain.model.creature import Creature
from domain.model.state import Game
from domain.model.step import Steps
from domain.text.refusal import require

_ORDERS = OrderRules(
    questions={
        CHASE: Asked(
            tuple(way.name for way in WAYS),
            ("steps",),
            topic="where to run",
            deeds={way.name: f"{way.label} in a chase" for way in WAYS},
            fact_names={"steps": "our lead"},
        )
    },
    wordings={"In a chase, just keep up": f"{CHASE}: follow"},
)


class Chases(HouseRule):
    name = "chases"
    summary = "Flee through city streets: three steps ahead is escape, and one behind is a fight."
    needs = ("checks",)
    commands = (StartChase, PlayRound, Run, AcceptHidingPlace, EndChase)

    def lay_on(self, rules: Rules) -> Rules:
        return replace(super().lay_on(rules), orders=rules.orders + _ORDERS)

    def speed(self, me: Creature) -> tuple[Modifier, ...]:
        """What helps someone to run, beside their Dexterity."""
        return ()

    def before_roll(self, now: Context | Tx, attempt: Attempt) -> Attempt:
        me = now.game.get(attempt.who)
        return attempt.helped(*self.speed(me)) if me and CHASE in attempt.tags else attempt

    def to_do(self, game: Game) -> tuple[str, ...]:
        every, lines = pursuits(game), []
        for each in (each for each in every if not undecided(game, each)):
            first = "The pursuers are on the scene, and act. " if each.on_scene else ""
            which = f" of {runners_of(game, each)}" if len(every) > 1 else ""
            text = f"{first}The chase{which} waits for round {each.round + 1}."
            lines.append(Chore(text, ((who, IN_PURSUIT) for who in each.pursuers)))
        return tuple(lines)

    def switch_off(self, context: Context) -> Steps:
        require(not pursuit_in(context.game), "End the chase before switching chases off.")
        return ()
