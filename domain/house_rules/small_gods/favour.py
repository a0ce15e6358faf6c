"""What passes between a god and a character (H-GOD9 to H-GOD14)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.engine.attempt import Attempt
from domain.engine.command import Offer, OpenCommand, RefereeCommand, Setting, called, picks
from domain.engine.context import Context
from domain.engine.several import Recipient
from domain.engine.tx import Tx
from domain.house_rules.small_gods.pantheon import every_god, living_god, told
from domain.house_rules.small_gods.rulings import GodRulings
from domain.mechanics.creatures.conditions import Afflict, Cure
from domain.mechanics.creatures.deeds import act
from domain.mechanics.gods import blessings
from domain.mechanics.gods.patrons import god_named, gods, out_of_favour
from domain.model.creature import Condition, Creature
from domain.model.step import Step, Steps
from domain.model.trait import Trait
from domain.text.refusal import require
from domain.text.words import Line, Name, by_name, find, listed, words

MAX_GIFTS = 30
MIRACLE = "miracle"


class Gift(Trait, frozen=True, tag="small_gods.gift"):
    name: str
    giver: str
    kind: str
    site: str | None = None
    domains: tuple[str, ...] = ()

    def explain(self) -> str:
        domains = f" of {listed(self.domains, 'and')}" if self.domains else ""
        return f"a {self.kind}{domains}" + (f", earned at {self.site}" if self.site else "")

    def forbids(self, me: Creature, deed: str, target: str, weapon: str) -> str | None:
        if words(weapon) == words(self.name) and me.condition(out_of_favour(self.giver)):
            return f"{self.name} will not serve {me.name} until they atone to {self.giver}."
        return None


def bestowed(me: Creature, gift: Gift) -> Step:
    held = me.bearing(Gift)
    require(len(held) < MAX_GIFTS, f"A sheet holds {MAX_GIFTS} gifts.", "over_limit")
    is_new = all(words(each.name) != words(gift.name) for each in held)
    require(is_new, f"{me.name} has been given {gift.name} already.")
    return Afflict(me.id, Condition(f"granted {gift.name} by {gift.giver}", traits=(gift,)))


class Dealing(RefereeCommand, frozen=True, kw_only=True):
    argument: ClassVar[str | None] = "who"

    who: Recipient
    god: Name

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        return (Offer(choices={"who": picks(context.party()), "god": every_god(context)}),)


class Rank(Step, frozen=True, tag="small_gods.rank"):
    who: str
    god: str
    value: int
    reason: str

    def run(self, tx: Tx) -> Steps:
        tx.set(self.who, f"standing with {self.god}", self.value, self.reason)
        return ()


class SetStanding(Dealing, frozen=True, kw_only=True, tag="god.standing"):
    """Set someone's standing with a god. It does nothing by itself."""

    verb: ClassVar = "standing"
    example: ClassVar = {"value": 1}

    value: Annotated[int, Meta(ge=-1000, le=1000)]
    reason: Annotated[Line, Meta(description="Such as converts, money or service")] = "service"

    def plan(self, context: Context) -> Steps:
        god = living_god(context, self.god)
        return (Rank(context.living(self.who).id, god.name, self.value, self.reason),)

    @classmethod
    def settings(cls, context: Context) -> Iterable[Setting]:
        for me in context.controlled():
            for name, value in sorted(me.numbers.items()):
                if (god := name.removeprefix("standing with ")) != name:
                    yield Setting({"value": value}, {"who": called(me), "god": (god,)})


class GiveGift(Dealing, frozen=True, kw_only=True, tag="god.gift"):
    """Record that a weapon, a power, a henchman or a wish is a god's gift."""

    verb: ClassVar = "gift"
    example: ClassVar = {"name": "spear"}

    name: Name
    kind: Literal["weapon", "power", "henchman", "wish"] = "weapon"

    def plan(self, context: Context) -> Steps:
        gift = Gift(self.name, living_god(context, self.god).name, self.kind)
        return (bestowed(context.living(self.who), gift),)


class Displease(Dealing, frozen=True, kw_only=True, tag="god.displease"):
    """A god withdraws or corrupts its gifts, until the offender atones."""

    verb: ClassVar = "displease"
    example: ClassVar = {"offence": "robbed its shrine"}

    offence: Line
    gifts: Literal["withdrawn", "corrupted"] = "withdrawn"

    def plan(self, context: Context) -> Steps:
        me, god = context.living(self.who), living_god(context, self.god)
        note = f"{self.offence}; its gifts are {self.gifts}"
        return (Afflict(me.id, Condition(out_of_favour(god.name), note=note)),)


class Atone(Dealing, frozen=True, kw_only=True, tag="god.atone"):
    """Record an apology and a sacrifice at a god's shrine, which restore its gifts."""

    verb: ClassVar = "atone"
    example: ClassVar = {"apology": "on bended knee", "sacrifice": "a goat"}

    apology: Line
    sacrifice: Line
    shrine: Annotated[Name | None, Meta(description="By default, the first in its record")] = None

    def plan(self, context: Context) -> Steps:
        me, god = context.living(self.who), god_named(context.game.library, self.god)
        name = out_of_favour(god.name)
        require(me.condition(name), f"{me.name} is not {name}.")
        shrine = self.shrine or next(iter(god.shrines), "its shrine")
        if god.shrines:
            shrine = find(shrine, god.shrines, str, f"shrine of {god.name}'s")
        outcome = f"apologises to {god.name} at {shrine} ({self.apology}) and offers"
        return (*told("H-GOD12", f"{outcome} {self.sacrifice}", me.id), Cure(me.id, name, "atoned"))

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        for me in (each for each in context.party() if each.conditions):
            for god in map(by_name, gods(context.game.library)):
                if me.condition(out_of_favour(god)):
                    label = f"{me.name} atones to {god}"
                    yield Offer(label=label, given={"who": me.id, "god": god})


class Curse(Dealing, frozen=True, kw_only=True, tag="god.curse"):
    """A god punishes someone. `cure` lifts it."""

    verb: ClassVar = "curse"
    example: ClassVar = {"curse": "blindness", "until": "they pay homage"}

    curse: Name
    until: Annotated[Line, Meta(description="The way out")]

    def plan(self, context: Context) -> Steps:
        me, god = context.living(self.who), living_god(context, self.god)
        curse = Condition(f"cursed with {self.curse} by {god.name}", note=f"until {self.until}")
        require(not me.condition(curse.name), f"{me.name} is {curse.name} already.")
        return (context.rules.house_rule(GodRulings).curse(me.id, curse),)


class VisitTemple(Dealing, frozen=True, kw_only=True, tag="god.temple"):
    """Record what a temple gives, and the offering or task that pays for it."""

    verb: ClassVar = "temple"
    example: ClassVar = {"price": "a night's vigil"}

    price: Annotated[Line, Meta(description="An offering or a task")]
    service: Literal["advice", "healing", "quest", "spell"] = "advice"

    def plan(self, context: Context) -> Steps:
        me, god = context.living(self.who), god_named(context.game.library, self.god)
        service = f"a {self.service}" if self.service in ("quest", "spell") else self.service
        return told(
            "H-GOD13", f"gets {service} at the temple of {god.name}, for {self.price}", me.id
        )


class Bless(blessings.Bless, frozen=True, tag="blessing.grant"):
    """Give someone a god's blessing, which cancels one hit."""

    def plan(self, context: Context) -> Steps:
        # Spelt as in the god's record, so that its displeasure reaches the blessing.
        known = (god.name for god in gods(context.game.library))
        giver = next((name for name in known if words(name) == words(self.giver)), None)
        spelt = replace(self, giver=living_god(context, giver).name) if giver else self
        return blessings.Bless.plan(spelt, context)


class Worship(Step, frozen=True, tag="small_gods.worship"):
    who: str
    god: str
    label: str

    def run(self, tx: Tx) -> Steps:
        heard = told("", f"is heard by {self.god}", self.who)
        unheard = told("", f"gets no answer from {self.god}", self.who)
        attempt = Attempt(who=self.who, label=self.label, attribute="wisdom", tags=("rite",))
        return tx.rules.house_rule(GodRulings).rite(tx, attempt, heard, unheard)


class PerformRite(OpenCommand, frozen=True, tag="god.rite"):
    """Perform a rite. If the god hears, the referee says what comes of it."""

    verb: ClassVar = "rite"
    argument: ClassVar = "god"

    god: Name
    asking: Line | None = None
    who: Name | None = None

    def plan(self, context: Context) -> Steps:
        me, god = context.ready(self.who), living_god(context, self.god)
        label = f"a rite to {god.name}" + (f", asking {self.asking}" if self.asking else "")
        return act(context, me, "rite", (Worship(me.id, god.name, label),))

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        for me in context.characters():
            choices = {"god": every_god(context)}
            yield Offer.by(me, "perform a rite", choices=choices)
