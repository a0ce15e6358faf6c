"""`small_gods`: patrons, cults and pilgrimages."""

from msgspec.structs import replace

from domain.aggregates.creature import Creature
from domain.aggregates.plans import OrdersSet
from domain.engine.house_rule import HouseRule, extended, fit_of
from domain.engine.orders import read_orders
from domain.engine.procedure import emit
from domain.engine.rules import Asked, Rules
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.house_rules.small_gods import favour, miracles, pantheon
from domain.house_rules.small_gods.fit import Fit
from domain.play.attack import TAKE, Harm
from domain.play.gods import TakePatron
from domain.step import Steps
from domain.traits.blessings import USE_BLESSING

_USE_IT = "hit: blessing"
_WORDINGS = {"Use a blessing on any hit": _USE_IT, "Ask me before using a blessing": "hit: ask"}


def _lay_on(rules: Rules, fit: Fit) -> Rules:
    def fall(tx: Tx, me: Creature, harm: Harm) -> Steps:
        steps = rules.fall(tx, me, harm)
        return (*steps, pantheon.Deicide(me.id)) if steps and me.kind == "monster" else steps

    hit = rules.questions.get("hit", Asked((TAKE.name,), ("critical",)))
    has_blessings = USE_BLESSING.name in hit.options
    options = tuple(dict.fromkeys((*hit.options, USE_BLESSING.name)))
    laid = extended(
        rules,
        TakePatron,
        favour.PerformRite,
        *(() if fit.teach else (miracles.WorkMiracle,)),
        miracles.GrantMiracle,
        pantheon.DefineGod,
        pantheon.Ritual,
        pantheon.Sign,
        favour.SetStanding,
        favour.GiveGift,
        favour.Bless,
        favour.Curse,
        favour.Displease,
        favour.Atone,
        favour.VisitTemple,
        fall=fall,
        labels={**rules.labels, "patrons": "patrons"},
        questions={**rules.questions, "hit": Asked(options, hit.facts, hit.names_things)},
        usual_orders=rules.usual_orders if has_blessings else (_USE_IT, *rules.usual_orders),
        order_wordings={**rules.order_wordings, **_WORDINGS},
    )
    return fit.adapt(laid)


def _switch_on(scene: Scene) -> Steps:
    """Those who play by standing orders get the usual one for a blessing, unless they have one."""
    rules, events = scene.rules, []
    if _USE_IT in rules.usual_orders:
        first = read_orders(rules, (_USE_IT,))
        for me in scene.party():
            standing = scene.game.plans.of(me.id, me.player is not None)
            if standing.orders and all(o.option != USE_BLESSING.name for o in standing.orders):
                events.append(OrdersSet(me.id, replace(standing, orders=first + standing.orders)))
    return (*emit(*events), *fit_of(rules, Fit).switch_on(scene))


HOUSE_RULE = HouseRule(
    name="small_gods",
    summary="Petty, mortal gods, with their rites, gifts, curses and miracles for pilgrims.",
    order=10,  # A ruleset may swap its attack for one that knows blessings, which others then wrap.
    lay_on=_lay_on,
    switch_on=_switch_on,
)
