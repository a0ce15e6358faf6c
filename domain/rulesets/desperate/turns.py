"""Initiative, and the second action (D34 to D38)."""

from collections.abc import Iterable
from typing import ClassVar

from domain.aggregates.choices import Option, Question
from domain.aggregates.combat import ActionBought, Fight, Phases, Side, other
from domain.aggregates.creature import Creature
from domain.engine.command import Offer, picks
from domain.engine.procedure import Ask
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.play import fights
from domain.play.initiative import first, sides_roll
from domain.play.rounds import decided, first_due, is_held_up
from domain.refusal import require
from domain.step import Step, Steps


class StartFight(fights.StartFight, frozen=True, kw_only=True, tag="fight.start"):
    """Start a fight. Ties for initiative go against the side that started it."""

    started_by: Side


def initiative(tx: Tx, fight: Fight) -> Phases:
    return first(sides_roll(tx) or other(fight.started_by or "party"))


class GainAction(Step, frozen=True, tag="desperate.gain_action"):
    who: str
    paid: bool = False

    def run(self, tx: Tx) -> Steps:
        if fight := tx.game.combat.fight_of(self.who):
            if not self.paid:
                tx.add(self.who, "ap", -1, "second action")
            tx.emit(ActionBought(fight.id, self.who))
        return ()


class BuyAction(fights.InTurn, frozen=True, tag="action.buy"):
    """Spend an Action Point on a second action this turn."""

    verb: ClassVar = "again"

    def plan(self, scene: Scene) -> Steps:
        actor = self.actor(scene)
        fight, name = scene.fight_of(actor), actor.name
        acting = fight.sides[actor.id] in fight.acting
        require(acting, f"{name} must wait: the other side is acting.", "not_your_turn")
        require(actor.id not in fight.bought, f"{name} cannot have a third action in one turn.")
        require(actor.numbers.get("ap", 0) > 0, f"{name} has no Action Points left.")
        return (GainAction(actor.id),)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return (Offer(choices={"who": picks(scene.controlled())}, needs=("who",)),)


def offer_second_action(tx: Tx, actor: Creature) -> Steps:
    """Anyone can buy one while the phase lasts, so only the last to act has to be asked."""
    game, fight = tx.game, tx.game.combat.fight_of(actor.id)
    if not (fight and actor.able and actor.numbers.get("ap", 0) > 0) or actor.id in fight.bought:
        return ()
    if first_due(game, fight) or is_held_up(game, fight) or decided(game, fight):
        return ()
    options = (Option("done", "End the phase"), Option("again", "Act for 1 Action Point", "ap"))
    prompt = f"{actor.name} acted last, and may act again."
    question = Question("second action", actor.id, prompt, options, about=fight.id)
    return (Ask(question, ((), (GainAction(actor.id, paid=True),))),)
