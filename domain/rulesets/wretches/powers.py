"""Spells and archetypal abilities, each a load of one slot (W4, W34)."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from domain.engine.command import Offer, OpenCommand, RefereeCommand, named, picks
from domain.engine.context import Context
from domain.engine.procedure import emit
from domain.engine.several import Recipient
from domain.engine.tx import Tx
from domain.mechanics.combat.casting import cast, worked_on
from domain.mechanics.creatures.deeds import act, require_allowed
from domain.mechanics.creatures.effects import Spell
from domain.mechanics.gear.items import LoadChanged
from domain.mechanics.gear.slots import require_room
from domain.model.creature import Creature, Item
from domain.model.step import Step, Steps
from domain.model.story import ItemUsed
from domain.text.refusal import require
from domain.text.words import Line, Name, Names, find, words

SPELLS, ABILITIES, SPENT = "spells", "abilities", "cast_since_rest"


def powers(me: Creature) -> list[str]:
    """A spell that has been cast is the least missed."""
    spent = me.listing(SPENT)
    return sorted((*me.listing(SPELLS), *me.listing(ABILITIES)), key=lambda n: n not in spent)


class Amend(Step, frozen=True, tag="wretches.amend"):
    """Add a name to one of the sheet's lists, or strike it off."""

    who: str
    fact: str
    name: str
    listed: bool = True

    def run(self, tx: Tx) -> Steps:
        old = tx[self.who].listing(self.fact)
        others = tuple(each for each in old if each != self.name)
        new = (*others, self.name) if self.listed else others
        if new != old:
            tx.record(self.who, self.fact, new or None)
        return ()


class Cast(OpenCommand, frozen=True, tag="spell.cast"):
    """Cast a spell. It takes no roll, and works once between rests."""

    verb: ClassVar = "cast"
    argument: ClassVar = "spell"

    spell: Name
    targets: Names = ()
    who: Name | None = None

    def plan(self, context: Context) -> Steps:
        me = context.ready(self.who)
        name = find(self.spell, me.listing(SPELLS), str, f"spell of {me.name}'s")
        require(name not in me.listing(SPENT), f"{me.name} must rest before casting {name} again.")
        targets = context.party(self.targets) if self.targets else []
        require_allowed(me, "cast", None, name)
        for target in targets:
            require_allowed(me, "cast", target, name)
        spell = context.game.library.get(Spell, name) or Spell(name)
        worked = cast(me, spell, ((each.id, worked_on(me, spell, each.id)) for each in targets))
        return act(context, me, "cast", (Amend(me.id, SPENT, name), *worked))

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        targets = picks(each for each in context.game.creatures() if each.alive)
        for me in context.controlled():
            for spell in me.listing(SPELLS):
                yield Offer.by(
                    me, f"cast {spell}", given={"spell": spell}, choices={"targets": targets}
                )


class UseAbility(OpenCommand, frozen=True, tag="ability.use"):
    """Use an ability. The referee rules on what it does."""

    verb: ClassVar = "ability"
    argument: ClassVar = "ability"

    ability: Name
    how: Line | None = None
    who: Name | None = None

    def plan(self, context: Context) -> Steps:
        me = context.ready(self.who)
        name = find(self.ability, me.listing(ABILITIES), str, f"ability of {me.name}'s")
        require_allowed(me, "use", None, name)
        return act(context, me, "use", emit(ItemUsed(me.id, name, self.how or "")))

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        for me in context.controlled():
            if known := named(me.listing(ABILITIES)):
                yield Offer.by(me, "use an ability", choices={"ability": known})


class Teach(RefereeCommand, frozen=True, tag="power.grant"):
    """Give someone a spell or an ability. It needs an empty slot."""

    verb: ClassVar = "teach"
    argument: ClassVar = "name"
    example: ClassVar = {"name": "marsh light"}
    pick_from: ClassVar = {"to": Context.party}

    name: Name
    to: Recipient
    kind: Literal["spell", "ability"] = "spell"

    def plan(self, context: Context) -> Steps:
        me = context.living(self.to)
        require(words(self.name) not in map(words, powers(me)), f"{me.name} has that already.")
        require_room(context.rules, context.game, me, [Item(self.name)])
        return (Amend(me.id, SPELLS if self.kind == "spell" else ABILITIES, self.name),)


class Unlearn(OpenCommand, frozen=True, tag="power.forget"):
    """Give up a spell or an ability for good, and free its slot."""

    verb: ClassVar = "unlearn"
    argument: ClassVar = "name"

    name: Name
    who: Name | None = None

    def plan(self, context: Context) -> Steps:
        me = context.ready(self.who)
        name = find(self.name, powers(me), str, f"spell or ability of {me.name}'s")
        struck = (Amend(me.id, fact, name, listed=False) for fact in (SPELLS, ABILITIES, SPENT))
        return (*struck, LoadChanged(me.id))

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        for me in filter(powers, context.characters()):
            choices = {"name": named(powers(me))}
            yield Offer.by(me, "unlearn", choices=choices)
