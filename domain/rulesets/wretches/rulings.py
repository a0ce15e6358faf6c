"""Where this game takes a house rule in a way of its own."""

from typing import ClassVar

from domain.engine.attempt import Attempt
from domain.engine.context import Context
from domain.engine.parts import Carrying, JourneyRules, Night
from domain.engine.procedure import Ask
from domain.engine.tx import Tx
from domain.house_rules import adjudication, grappling, logistics, small_gods, starving
from domain.house_rules.adjudication import TAG, Judge
from domain.house_rules.grappling.defenceless import exposed, is_defenceless
from domain.house_rules.grappling.holds import Binds
from domain.house_rules.grappling.moves import CastWizlock
from domain.house_rules.grappling.rulings import WIZLOCK
from domain.house_rules.small_gods.miracles import WorkMiracle
from domain.house_rules.starving.rulings import Nourished, Toll
from domain.mechanics.burden.commands import Saddle
from domain.mechanics.burden.encumbrances import (
    HUNGER,
    INJURIES,
    Encumbers,
    Relieve,
    count_of,
    encumbrances,
)
from domain.mechanics.burden.rest import HERBS, Rest
from domain.mechanics.burden.settling import OnceSettled
from domain.mechanics.checks.amounts import Amount
from domain.mechanics.checks.rolls import Roll, counting
from domain.mechanics.combat.blows import TAKE, AfterHit, Strike, harm_of
from domain.mechanics.creatures.conditions import Afflict
from domain.mechanics.creatures.effects import Spell
from domain.mechanics.gear.items import LoadChanged, use_up
from domain.mechanics.gods.blessings import USE_BLESSING, Blessing
from domain.mechanics.gods.patrons import God
from domain.model.choices import Question
from domain.model.creature import Blow, Condition, Creature, Item
from domain.model.step import Step, Steps
from domain.rulesets.wretches import powers
from domain.rulesets.wretches.attributes import Attribute, capacity, modifier
from domain.rulesets.wretches.combat import ExchangeHooks, through_armour
from domain.rulesets.wretches.powers import SPELLS, SPENT, Amend
from domain.text.refusal import require
from domain.text.words import find, words


class Adjudicate(adjudication.Adjudicate, frozen=True, tag=TAG):
    """Try something on a d20 and an attribute, with no target number."""

    example: ClassVar = {**adjudication.Adjudicate.example, "attribute": "dexterity"}

    attribute: Attribute | None = None

    def judged(self, context: Context, me: Creature, attempt: Attempt) -> Steps:
        is_said, attribute = self.attribute or "strength" not in me.numbers, self.attribute or ""
        require(is_said, "Say which attribute it goes by.", "malformed", about="attribute")
        roll = Roll.of(attempt.helped(*modifier(me, attribute)), "check", 20)
        return (OnceSettled((me.id,), (Judge(roll.borne_by(me, "save", tags=(attribute,))),)),)


class Adjudication(adjudication.Adjudication):
    """H-ADJ4."""

    commands = (Adjudicate,)


def _wizlock_of(me: Creature) -> str | None:
    """It may fill a slot like any spell, as well as be granted outright."""
    return next((each for each in me.listing(SPELLS) if words(each) == words(WIZLOCK)), None)


class Cast(powers.Cast, frozen=True, tag="spell.cast"):
    """Cast a spell. It takes no roll, and works once between rests."""

    def plan(self, context: Context) -> Steps:
        steps, me = super().plan(context), context.own(self.who)
        if find(self.spell, me.listing(SPELLS), str, "spell") != _wizlock_of(me):
            return steps
        require(len(self.targets) <= 1, "Wizlock binds one target.")
        return CastWizlock(target=next(iter(self.targets), None), who=me.id).plan(context)


class Grappling(grappling.Grappling, ExchangeHooks):
    """H-GRAP4: a d6 more for an exchange won against the defenceless."""

    commands = (*grappling.Grappling.commands, Cast)

    def won(self, tx: Tx, blow: Blow, margin: int) -> Steps | None:
        if Binds() in blow.attack.effects:
            return (AfterHit(blow),)
        if not is_defenceless(tx[blow.target], blow.by):
            return None
        dealt = counting(("margin", through_armour(tx, blow, margin)))
        return (*exposed(blow.target), Amount(blow.by, "1d6", harm_of(blow), dealt), AfterHit(blow))

    def is_slight(self, tx: Tx, me: Creature) -> bool:
        return me.numbers.get("level", 1) <= 1

    def knows_wizlock(self, me: Creature) -> bool:
        return bool(_wizlock_of(me)) or super().knows_wizlock(me)

    def cast_wizlock(self, context: Context, me: Creature, touch: Blow) -> Steps:
        name = _wizlock_of(me) or WIZLOCK
        require(name not in me.listing(SPENT), f"{me.name} must rest before casting {name} again.")
        return (Amend(me.id, SPENT, name), Strike(touch))


class Logistics(logistics.Logistics):
    """H-LOG3: slots and hunger stay this game's own."""

    commands = ()
    items = tuple(Item(name, tags=(name,)) for name in ("candle", "oil flask", "lantern"))

    def carrying(self, own: Carrying | None) -> Carrying | None:
        return own

    def pass_night(self, own: JourneyRules, tx: Tx, me: Creature, night: Night) -> Steps:
        return own.pass_night(tx, me, night)


def _spending(me: Creature) -> Steps:
    parries = filter(None, (each.parry(me) for each in me.bearing(Blessing)))
    return next((steps for _, steps in parries), ())


class Deflect(Step, frozen=True, tag="wretches.deflect"):
    """Several wounds can wait on one blessing, and it stops only the first."""

    who: str
    otherwise: Steps

    def run(self, tx: Tx) -> Steps:
        return _spending(tx[self.who]) or self.otherwise


class Smite(Step, frozen=True, tag="wretches.smite"):
    who: str
    curse: Condition

    def run(self, tx: Tx) -> Steps:
        if tx[self.who].kind == "monster":
            return (Afflict(self.who, self.curse),)
        return (Saddle(self.who, self.curse, Encumbers(1, "magic")),)


class SmallGods(small_gods.SmallGods, ExchangeHooks):
    """H-GOD4: miracles and curses take slots, and a blessing cancels a lost exchange."""

    withdraws = (WorkMiracle,)

    def averted(self, tx: Tx, blow: Blow, steps: Steps) -> Steps:
        loser = tx[blow.target]
        if not _spending(loser):
            return steps
        prompt = f"{loser.name} has lost the exchange."
        question = Question("hit", loser.id, prompt, (TAKE, USE_BLESSING), {"critical": 0})
        return (Ask(question, (steps, (Deflect(loser.id, steps),))),)

    def teach(self, context: Context, me: Creature, spell: Spell, god: God) -> Steps:
        return powers.Teach(name=spell.name, to=me.id).plan(context)

    def curse(self, who: str, curse: Condition) -> Step:
        return Smite(who, curse)


class Convalesce(Step, frozen=True, tag="wretches.convalesce"):
    """The usual rest, with advantage on the d4 for herbs."""

    who: str
    bed: bool

    def run(self, tx: Tx) -> Steps:
        me = tx[self.who]
        herbalist = next(
            (c for c in (me, *tx.game.party.characters.values()) if c.carries(HERBS)), None
        )
        if not (herbalist and count_of(me, INJURIES)):
            return (Rest(me.id, self.bed, tended=True),)
        use_up(tx, herbalist.id, HERBS, f"used on {me.name}")
        beyond_rest = tx.roll(me.id, "healing", "2d4kh1", label=HERBS) - 1
        herbs = Relieve(me.id, INJURIES, HERBS, beyond_rest)
        return (herbs, Rest(me.id, self.bed), LoadChanged(herbalist.id))


class Starving(starving.Starving):
    """H-FOOD4."""

    needs = ("checks",)
    toll = Toll(
        attributes=("slots",),
        left=lambda me, _: (capacity(me) or 0) - encumbrances(me),
        borne=lambda _, lost: (Encumbers(lost, "disease"),),
        taken=lambda me, *_: (LoadChanged(me.id),),
    )

    def heal(self, me: Creature, night: Night, meal: Nourished) -> Steps:
        dish = Relieve(me.id, INJURIES, "a good dish", meal.bonus)
        if meal.favourite and night.tended:
            return (dish, Convalesce(me.id, night.bed))
        return (dish, Rest(me.id, night.bed, night.tended))

    def forget_hunger(self, me: Creature) -> Steps:
        return (Relieve(me.id, HUNGER, "a change of rules"), LoadChanged(me.id))


RULINGS = (Adjudication, Grappling, Logistics, SmallGods, Starving)
