"""Pilgrimages, and the miracles that they earn (H-GOD15, H-GOD16)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from domain.engine.attempt import Attempt
from domain.engine.command import Offer, OpenCommand, RefereeCommand, picks
from domain.engine.context import Context
from domain.engine.several import Recipient
from domain.engine.tx import Tx
from domain.house_rules.small_gods.favour import MIRACLE, Gift, bestowed
from domain.house_rules.small_gods.pantheon import living_god, told
from domain.house_rules.small_gods.rulings import GodRulings
from domain.mechanics.combat.casting import cast, worked_on
from domain.mechanics.creatures.conditions import Afflict
from domain.mechanics.creatures.deeds import act, require_allowed
from domain.mechanics.creatures.effects import Spell
from domain.mechanics.gods.patrons import God, out_of_favour, patrons_of
from domain.model.creature import Condition, Creature
from domain.model.step import Step, Steps
from domain.text.refusal import require
from domain.text.words import Line, Name, Names, by_name, find, listed, words


def miracles_of(me: Creature) -> list[Gift]:
    return [each for each in me.bearing(Gift) if each.kind == MIRACLE]


class GrantMiracle(RefereeCommand, frozen=True, tag="miracle.grant"):
    """A patron grants a miracle, for a holy site reached and a duty done."""

    verb: ClassVar = "miracle"
    argument: ClassVar = "miracle"
    example: ClassVar = {"miracle": "Wonder", "site": "the wayside shrine", "duty": "swept it"}

    miracle: Name
    to: Recipient
    site: Line
    duty: Annotated[Line, Meta(description="Such as: relit its lamp")]
    domain: Annotated[Name | None, Meta(description="By default, a defined spell's types")] = None
    god: Annotated[Name | None, Meta(description="By default, whichever patron can")] = None

    def plan(self, context: Context) -> Steps:
        me, rulings = context.living(self.to), context.rules.house_rule(GodRulings)
        spell = rulings.spell(context.game.library, self.miracle) or Spell(self.miracle)
        domains = ("healing",) if spell.healing else (self.domain,) if self.domain else spell.types
        require(domains, f"Say which domain {spell.name} lies in.", "malformed", about="domain")
        is_new_site = all(words(each.site or "") != words(self.site) for each in miracles_of(me))
        require(is_new_site, f"{me.name} has had a miracle at {self.site} already.")
        god = self._giver(context, me, spell.name, domains)
        domains = tuple(filter(god.rules_over, domains))
        gift = bestowed(me, Gift(spell.name, god.name, MIRACLE, self.site, domains))
        spell = replace(spell, types=spell.types or domains)
        taught = rulings.teach(context, me, spell, god)
        outcome = f"ends a pilgrimage to {self.site}, having {self.duty}"
        return (*told("H-GOD15", outcome, me.id), gift, *taught)

    def _giver(self, context: Context, me: Creature, name: str, domains: tuple[str, ...]) -> God:
        patrons = patrons_of(context.game.library, me)
        require(patrons, f"{me.name} has no patron.")
        if self.god:
            patrons = [find(self.god, patrons, by_name, f"patron of {me.name}'s")]
        able = [god for god in patrons if any(map(god.rules_over, domains))]
        gods = listed(map(by_name, patrons), "and")
        require(able, f"{name}, a miracle of {listed(domains)}, is outside the domains of {gods}.")
        if not context.rules.house_rule(GodRulings).is_devout(me):
            able = [god for god in able if all(g.giver != god.name for g in miracles_of(me))]
            require(able, f"{me.name} can have only one miracle from each patron.")
        god = min(
            able, key=lambda g: g.presence == "dead" or bool(me.condition(out_of_favour(g.name)))
        )
        require(not me.condition(out_of_favour(god.name)), f"{me.name} must atone to {god.name}.")
        return living_god(context, god.name)

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        for me in context.party():
            for god in patrons_of(context.game.library, me):
                count = len(miracles_of(me)) + 1
                example = {"miracle": f"Wonder {count}", "site": f"shrine {count}"}
                yield Offer(
                    label=f"{god.name} grants {me.name} a miracle",
                    given={"to": me.id, "god": god.name},
                    example=example | {"domain": god.domains[0]},
                )


class Call(Step, frozen=True, tag="small_gods.call"):
    who: str
    miracle: str
    worked: Steps

    def run(self, tx: Tx) -> Steps:
        attempt = Attempt(who=self.who, label=self.miracle, tags=(MIRACLE,))
        return tx.rules.house_rule(GodRulings).casting(tx, attempt, self.worked)


class WorkMiracle(OpenCommand, frozen=True, tag="miracle.work"):
    """Work a miracle. Each can be called on once a day."""

    verb: ClassVar = "work"
    argument: ClassVar = "miracle"

    miracle: Name
    targets: Names = ()
    who: Name | None = None

    def plan(self, context: Context) -> Steps:
        me = context.ready(self.who)
        gift = find(self.miracle, miracles_of(me), by_name, f"miracle of {me.name}'s")
        spent = Condition(f"done with {gift.name} for today", left=1, unit="day")
        require(not me.condition(spent.name), f"{me.name} is {spent.name}.")
        spell = context.game.library.get(Spell, gift.name) or Spell(gift.name, gift.domains)
        require(
            self.targets or not spell.damage,
            "Say which targets it is for.",
            "malformed",
            about="targets",
        )
        targets = context.party(self.targets) if self.targets else [me]
        require_allowed(me, "cast", None, gift.name)
        for target in targets if spell.damage else ():
            require_allowed(me, "cast", target, gift.name)
        worked = cast(me, spell, ((each.id, worked_on(me, spell, each.id)) for each in targets))
        claims = [f"that it reaches {len(targets)}"] if len(targets) > 1 else []
        steps = (Afflict(me.id, spent), Call(me.id, gift.name, worked))
        return act(context, me, "cast", steps, claims)

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        for me in context.controlled():
            for gift in miracles_of(me):
                yield Offer.by(
                    me,
                    f"work {gift.name}",
                    given={"miracle": gift.name},
                    choices={"targets": picks(context.game.creatures())},
                    needs=("targets",),
                )
