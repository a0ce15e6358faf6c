"""Initiative, and the second action (D34 to D38)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from domain.engine.command import Offer, Pick
from domain.engine.context import Context
from domain.engine.procedure import Ask
from domain.engine.tx import Tx
from domain.mechanics.combat import fights
from domain.mechanics.combat.initiative import first
from domain.mechanics.combat.rounds import decided, first_due, is_held_up
from domain.model.choices import Option, Question
from domain.model.combat import SIDES, ActionBought, Fight, Phases, Side, other
from domain.model.creature import Creature
from domain.model.step import Step, Steps
from domain.text.refusal import require


class StartFight(fights.StartFight, frozen=True, kw_only=True, tag="fight.start"):
    """Start a fight. Ties for initiative go against the side that started it."""

    started_by: Annotated[
        Side | None, Meta(description="By default the side with surprise, or else the party")
    ] = None

    def plan(self, context: Context) -> Steps:
        starter = self.started_by or self.surprise or "party"
        return fights.StartFight.plan(replace(self, started_by=starter), context)

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        sides = {"started_by": tuple(Pick(side, side.title()) for side in SIDES)}
        return (replace(each, choices=each.choices | sides) for each in super().offers(context))


def tied(fight: Fight) -> Phases:
    return first(other(fight.started_by or "party"))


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
    pick_from: ClassVar = {"who": Context.controlled}
    needs: ClassVar = ("who",)

    def plan(self, context: Context) -> Steps:
        actor = self.actor(context)
        fight, name = context.fight_of(actor), actor.name
        acting = fight.sides[actor.id] in fight.acting
        require(acting, f"{name} must wait: the other side is acting.", "not_your_turn")
        require(actor.id not in fight.bought, f"{name} cannot have a third action in one turn.")
        require(actor.numbers.get("ap", 0) > 0, f"{name} has no Action Points left.")
        return (GainAction(actor.id),)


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
