"""Characters and monsters from other old-school games (D132 to D138)."""

import re
from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.dice.notation import one_roll
from domain.engine.command import Offer, RefereeCommand
from domain.engine.context import Context
from domain.engine.procedure import Fork, emit, run
from domain.engine.tx import Tx
from domain.mechanics.creatures.bestiary import Monster, exactly
from domain.mechanics.creatures.stat_lines import StatAttack, StatLine, read_stat_line
from domain.mechanics.traits.afflictions import Paralyses, Petrifies, Poisons
from domain.mechanics.traits.general import Knack
from domain.mechanics.traits.holds import Swallows
from domain.model.creature import Attack, Creature
from domain.model.event import REFEREES
from domain.model.party import CharacterCreated
from domain.model.step import Step, Steps
from domain.model.story import Converted
from domain.model.trait import AnyTrait
from domain.rulesets.desperate.creation import Create, CreateCharacter, race_named
from domain.rulesets.desperate.folk import TITLES, Occupation, races
from domain.rulesets.desperate.growth import Grow, PickMagic
from domain.table.referee.content import defining
from domain.text.refusal import require
from domain.text.words import Name, Names, counted, words

_CLASSES: dict[Occupation, str] = {
    "fighting_man": "fighter fighting warrior paladin ranger barbarian knight cavalier monk dwarf",
    "magic_user": "magic mage wizard sorcerer warlock witch illusionist cleric priest druid elf",
    "rogue": "rogue thief assassin bard acrobat burglar specialist scout halfling",
}
_RIDERS: dict[str, AnyTrait] = {
    "paraly": Paralyses(),
    r"petrif|\b(?:in)?to stone": Petrifies(),
    "poison|venom": Poisons(),
    "swallow": Swallows(),
}


class Season(Step, frozen=True, tag="desperate.season"):
    """D133: the one who has just been made grows once for each level."""

    adventures: tuple[Occupation, ...]

    def run(self, tx: Tx) -> Steps:
        who = [e.character.id for e in tx.events if type(e) is CharacterCreated][-1]
        if "magic_user" in self.adventures and tx[who].facts["occupation"] != "magic_user":
            run(tx, (PickMagic(who), PickMagic(who)))
        for occupation in self.adventures:
            run(tx, (Grow(who, occupation),))
        if tx.number(who, "ap") < tx.number(who, "max_ap"):
            tx.set(who, "ap", tx.number(who, "max_ap"), "conversion")
        return ()


class ConvertCharacter(CreateCharacter, frozen=True, kw_only=True, tag="character.convert"):
    """Bring in a character from another game, by class, race and level."""

    verb: ClassVar = "convert-character"
    roles: ClassVar = ("referee",)

    level: Annotated[int, Meta(ge=0, le=40)]
    source_class: Annotated[Name | None, Meta(description="Such as: cleric, thief")] = None
    fighting_levels: Annotated[int | None, Meta(description="How many of an elf's count so")] = None
    player: Name | None = None

    def plan(self, context: Context) -> Steps:
        race, said = race_named(context, self.race), set(words(self.source_class or ""))
        if race.name == "human":  # In many games, dwarf is a class.
            known = races(context.game.library).values()
            race = next((each for each in known if set(words(each.name)) == said), race)
        nearest = [each for each, names in _CLASSES.items() if said & set(names.split())]
        fitting = [each for each in nearest if each in race.occupations]
        occupation = self.occupation or (fitting[0] if len(fitting) == 1 else None)
        sheet = replace(self, race=race.name, occupation=occupation).sheet(context)
        if self.player:
            player = context.member(self.player).id
            sheet = replace(sheet, kind="character", player=player, outside=False)
        adventures = self._adventures(sheet, race.switches)
        read = [f"race: {race.name}", f"occupation: {TITLES[str(sheet.facts['occupation'])]}"]
        read.append(f"level {self.level}: {counted(self.level, 'completed adventure')}")
        told = Converted(self.name, tuple(read), ("gear, wealth and spells as such",))
        return (
            *emit(told),
            Fork((Create(sheet, self.magic, self.orders == "usual"),)),
            Season(adventures),
        )

    def _adventures(self, sheet: Creature, may_split: bool) -> tuple[Occupation, ...]:
        """D134."""
        fighting = self.fighting_levels
        if fighting is None:
            return (next(o for o in _CLASSES if o == sheet.facts["occupation"]),) * self.level
        require(may_split, "Only an elf's levels are split.")
        require(
            0 <= fighting <= self.level,
            "Fighting levels are from 0 up to the level.",
            about="fighting_levels",
        )
        split: list[Occupation] = ["fighting_man"] * fighting
        split += ["magic_user"] * (self.level - fighting)
        return tuple(split)

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        for offer in super().offers(context):
            label = offer.label.replace("Create", "Convert")
            yield replace(offer, label=label, example=offer.example | {"level": 3})


def _as_d6s(dice: str | None) -> str:
    """The nearest whole number of d6s, by the middle of its range."""
    if dice is None:
        return "1d6"
    expression = one_roll(dice)
    ends = expression.roll(lambda sides: 1).total + expression.roll(lambda sides: sides).total
    return f"{min(20, max(1, (2 * ends + 7) // 14))}d6"


def _converted(attack: StatAttack, damage: str | None, read: list[str], left: list[str]) -> Attack:
    """D137: special attacks stay, in whole d6s, and there are no saves."""
    said = f"{attack.name} {attack.rider}".casefold()
    effects = tuple(effect for pattern, effect in _RIDERS.items() if re.search(pattern, said))
    tags = ("drain",) if "drain" in said else ()
    only_effect = attack.damage is None and effects and damage is None
    made = Attack(
        attack.name, "0" if only_effect else damage or _as_d6s(attack.damage), tags, effects
    )
    read.append(f"here, {made.explain()}")
    if attack.rider and not (effects or tags):
        left.append(f"{attack.name}: {attack.rider} (any save against it is dropped)")
    return made


class ConvertMonster(RefereeCommand, frozen=True, tag="monster.convert"):
    """Define a monster from a pasted old-school stat line."""

    verb: ClassVar = "convert"
    argument: ClassVar = "line"
    example: ClassVar = {"line": "Bog lurker: HD 4+1, AC 5, Att 2 claws 1d4, bite 1d8 + poison"}

    line: Annotated[str, Meta(max_length=4000)]
    name: Name | None = None
    rank: Literal["elite", "solo"] | None = None
    damage: Annotated[Names, Meta(description="In d6s, for each attack in order")] = ()
    replace_book: Annotated[bool, Meta(description="Convert it although the book has one")] = False

    def plan(self, context: Context) -> Steps:
        stats = read_stat_line(self.line)
        name = self.name or stats.name
        require(name, "The line has no name in it. Give a name.", "malformed", about="name")
        read, left = list(stats.read), list(stats.unread)
        if not self.replace_book and (book := exactly(context.rules.content.bestiary, name)):
            read.append(f"the book has a {book.name}, which is used as it stands")
            if rank := "solo" if stats.unique else self.rank:
                left.append(f"its rank: bring it on as “{rank} {book.name}”")
            left.append("send it again with “Replace book” to convert this one instead")
            return emit(Converted(name, tuple(read), tuple(left), audience=REFEREES))
        monster = self._monster(name, stats, read, left)
        played = context.rules.content.fill_in(monster)
        for trait in (each for each in played.traits if each not in monster.traits):
            read.append(f"by a house rule, in place of that attack it {trait.explain()}")
        told = Converted(name, tuple(read), tuple(left), audience=REFEREES)
        return emit(told) + defining(context, [monster])

    def _monster(self, name: str, stats: StatLine, read: list[str], left: list[str]) -> Monster:
        count = len(stats.attacks)
        require(len(self.damage) <= max(1, count), f"The line has {counted(count, 'attack')}.")
        read.append(f"here, hit points are {f'{stats.hit_dice}d6' if stats.hit_dice else '1d3'}")
        damages: list[str | None] = [*self.damage, *[None] * 20]
        given = stats.attacks or (StatAttack("blow", 1, None, ""),)
        attacks = tuple(_converted(a, d, read, left) for a, d in zip(given, damages, strict=False))
        if sum(each.count for each in stats.attacks) > 1:
            read.append("here, it makes one of its attacks each turn")
        if stats.armour_class is not None:
            read.append("here, armour plays no part")
        left += stats.specials
        monster = Monster(name, stats.hit_dice, None, attacks, tuple(map(Knack, stats.specials)))
        if stats.morale is not None:
            monster = replace(monster, numbers={"morale": stats.morale})
        if stats.unique:
            read.append("here, being unique makes it a solo")
            return monster.having(frequency="unique")
        return monster.having(rank=self.rank) if self.rank else monster
