"""`small_gods`: patrons, cults and pilgrimages."""

from dataclasses import replace
from typing import ClassVar

from msgspec import structs

from domain.engine.command import Command
from domain.engine.context import Context
from domain.engine.orders import read_orders
from domain.engine.parts import OrderRules
from domain.engine.procedure import emit
from domain.engine.rules import Rules
from domain.engine.tx import Tx
from domain.house_rules.small_gods import favour, miracles, pantheon
from domain.house_rules.small_gods.rulings import GodRulings
from domain.mechanics.combat.blows import hit_question
from domain.mechanics.gods.blessings import USE_BLESSING
from domain.mechanics.gods.patrons import TakePatron
from domain.model.creature import Creature
from domain.model.plans import OrdersSet
from domain.model.step import Steps

_USE_IT = "hit: blessing"
_WORDINGS = {"Use a blessing on any hit": _USE_IT, "Ask me before using a blessing": "hit: ask"}


class SmallGods(GodRulings):
    name = "small_gods"
    summary = "Petty, mortal gods, with their rites, gifts, curses and miracles for pilgrims."
    needs = ("checks", "attacks")
    order = 10
    commands: ClassVar[tuple[type[Command], ...]] = (
        *(TakePatron, favour.PerformRite, miracles.WorkMiracle, miracles.GrantMiracle),
        *(pantheon.DefineGod, pantheon.Ritual, pantheon.Sign, favour.SetStanding, favour.GiveGift),
        *(favour.Bless, favour.Curse, favour.Displease, favour.Atone, favour.VisitTemple),
    )
    unspoken = ("done with ",)
    labels = {"patrons": "patrons"}

    def lay_on(self, rules: Rules) -> Rules:
        orders = rules.orders
        hit = orders.questions.get("hit", hit_question())
        if USE_BLESSING.name not in hit.options:
            deeds = {**hit.deeds, USE_BLESSING.name: "Use a blessing on a hit"}
            hit = replace(hit, options=(*hit.options, USE_BLESSING.name), deeds=deeds)
            gists = ("use a blessing on any hit", *orders.gists)
            orders = replace(orders, usual=(_USE_IT, *orders.usual), gists=gists)
        orders += OrderRules(questions={"hit": hit}, wordings=_WORDINGS)
        return replace(super().lay_on(rules), orders=orders)

    def on_death(self, tx: Tx, me: Creature) -> Steps:
        return (pantheon.Deicide(me.id),) if me.kind == "monster" else ()

    def switch_on(self, context: Context) -> Steps:
        """Those who play by standing orders get the usual one for a blessing, if they have none."""
        if _USE_IT not in context.rules.orders.usual:
            return ()
        first, steps = read_orders(context.rules, (_USE_IT,)), emit()
        for me in context.party():
            standing = context.game.plans.of(me.id, me.player is not None)
            if standing.orders and all(o.option != USE_BLESSING.name for o in standing.orders):
                blessed = structs.replace(standing, orders=first + standing.orders)
                steps += emit(OrdersSet(me.id, blessed))
        return steps
