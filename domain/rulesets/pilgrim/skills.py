"""Skills, and spending the points that buy them and improve saves (P14, P15, P24 to P48, P56)."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta

from domain.engine.command import Offer, OpenCommand, RefereeCommand, Setting, named
from domain.engine.context import Context
from domain.engine.procedure import emit
from domain.mechanics.checks.rolls import added
from domain.mechanics.creatures.deeds import require_free
from domain.model.creature import Creature
from domain.model.library import Definition, DefinitionAdded, Library
from domain.model.step import Steps
from domain.rulesets.pilgrim.scores import (
    BEST_SAVE,
    SAVES,
    AddNumbers,
    Inscribe,
    for_each_own,
    is_a,
    level,
    save_shifts,
    unspent,
)
from domain.text.refusal import require
from domain.text.words import Count, Name, Names, counted, find, listed, words

GROUPS = ("Blades", "Axes", "Polearms", "Clubs")
BY_SUBJECT = ("Language", "Magic", "Profession")
SPECIALISED = ("Lore", "Perform")
PLAIN = (
    *("Administer", "Alchemy", "Athletics", "Connect", "Craft", "Dharma", "Leadership"),
    *("Marksman", "Mercantile", "Perception", "Ride", "Sail", "Speechcraft", "Stealth"),
    *("Survival", "Technology", "Unarmed", *GROUPS, *SPECIALISED),
)
USUAL_SCHOOLS = ("binding", "dreams", "elements", "flesh", "glamour", "omens", "shades", "ways")

Points = Annotated[
    Names, Meta(description="One for each point, such as: stealth, magic: dreams, blades+axes")
]


class Schools(Definition, frozen=True, tag="schools"):
    is_public: ClassVar = True

    name: Name
    schools: Names

    def explain(self) -> str:
        return listed(self.schools, "and")


def schools(library: Library) -> tuple[str, ...]:
    own = library.get(Schools, "magic")
    return own.schools if own else USUAL_SCHOOLS


class NameSchools(RefereeCommand, frozen=True, tag="schools.name"):
    """Name the eight schools of magic."""

    verb: ClassVar = "schools"
    argument: ClassVar = "schools"
    example: ClassVar = {"schools": list(USUAL_SCHOOLS)}

    schools: Annotated[tuple[Name, ...], Meta(min_length=8, max_length=8)]

    def plan(self, context: Context) -> Steps:
        require(len({words(each) for each in self.schools}) == 8, "Name 8 different schools.")
        return emit(DefinitionAdded(Schools("magic", tuple(map(str.casefold, self.schools)))))

    @classmethod
    def settings(cls, context: Context) -> Iterable[Setting]:
        yield Setting({"schools": schools(context.game.library)})


def magic_in(school: str) -> str:
    return f"Magic ({school})"


def skill_named(library: Library, me: Creature, typed: str) -> str:
    """The name of its number on a sheet, such as `Stealth` or `Language (Tamric)`."""
    head, *rest = re.split(r"[:(\s]+", typed.strip().removesuffix(")"), maxsplit=1)
    subject = "".join(rest).strip()
    skill = find(head, (*PLAIN, *BY_SUBJECT, "Combat"), str, "skill")
    if skill == "Combat":
        require(subject, f"Combat goes by weapon group: say {listed(GROUPS)}.", "malformed")
        return find(subject, GROUPS, str, "weapon group")
    if not subject:
        require(skill in PLAIN, f"{skill} goes by subject: say “{skill}: which”.", "malformed")
        return skill
    require(skill in BY_SUBJECT + SPECIALISED, f"{skill} has no subjects.", "malformed")
    if skill == "Magic":
        return magic_in(find(subject, schools(library), str, "school of magic"))
    name = f"{skill} ({subject.title() if skill == 'Language' else subject.casefold()})"
    return next((held for held in me.numbers if words(held) == words(name)), name)


def levels_bought(library: Library, me: Creature, points: tuple[str, ...]) -> Counter[str]:
    has, bought = me.numbers.get("skill_points", 0), Counter[str]()
    require(len(points) <= has, f"{me.name} has {counted(has, 'skill point')} to spend.")
    for point in points:
        skills = [skill_named(library, me, each) for each in point.split("+")]
        worth = 2 if is_a(me, "warrior") and set(skills) <= set(GROUPS) else 1
        require(len(skills) <= worth, "Only a Warrior splits a point, between two weapon groups.")
        bought.update(skills * (worth // len(skills)))
    cap = min(4, level(me) + 1)
    for skill, more in bought.items():
        can_split = skill in GROUPS and is_a(me, "warrior")
        hint = " A Warrior can split a point: blades+axes." if can_split else ""
        fits = me.numbers.get(skill, 0) + more <= cap
        require(fits, f"At level {level(me)}, {skill} stops at {cap}.{hint}")
    return bought


def training(who: str, bought: Iterable[tuple[str, int]], spent: int, reason: str) -> Steps:
    changes = tuple(bought)
    tongues = (re.fullmatch(r"Language \((.+)\)", skill) for skill, _ in changes)
    return (
        AddNumbers(who, (*changes, ("skill_points", -spent)), reason),
        *(Inscribe(who, "languages", match[1]) for match in tongues if match),
    )


class Train(OpenCommand, frozen=True, tag="skill.train"):
    """Spend skill points."""

    verb: ClassVar = "train"
    argument: ClassVar = "skills"

    skills: Annotated[Points, Meta(min_length=1)]
    who: Name | None = None

    def plan(self, context: Context) -> Steps:
        me = context.own(self.who)
        require_free(context, [me])
        bought = levels_bought(context.game.library, me, self.skills)
        return training(me.id, bought.items(), len(self.skills), "training")

    @staticmethod
    def lacks(me: Creature) -> str | None:
        return unspent(me, "skill_points", "skill point", "spend")

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        skills = named((*PLAIN, *map(magic_in, schools(context.game.library))))
        return for_each_own(context, "spend skill points", choices={"skills": skills})


class ImproveSaves(OpenCommand, frozen=True, tag="saves.improve"):
    """Spend save points. Each lowers a target by 1, for good."""

    verb: ClassVar = "improve"
    example: ClassVar = {"fortitude": 1}

    fortitude: Count = 0
    reflex: Count = 0
    warding: Count = 0
    who: Name | None = None

    def plan(self, context: Context) -> Steps:
        me, spread = context.own(self.who), {save: getattr(self, save) for save in SAVES}
        has, spent = me.numbers.get("save_points", 0), sum(spread.values())
        require_free(context, [me])
        require(spent, f"Say how many points go on {listed(SAVES)}.", "malformed")
        require(spent <= has, f"{me.name} has {counted(has, 'save point')} to spend.")
        for save, points in spread.items():
            fits = added(save_shifts(me, save)) - points >= BEST_SAVE
            require(fits, f"{save.title()} cannot go below {BEST_SAVE}.")
        changes = tuple((f"{save}_points", points) for save, points in spread.items())
        return (AddNumbers(me.id, (*changes, ("save_points", -spent)), "training"),)

    @staticmethod
    def lacks(me: Creature) -> str | None:
        return unspent(me, "save_points", "save point", "spend")

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        return for_each_own(context, "spend save points")
