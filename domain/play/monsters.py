"""Monsters as data, and bringing them on stage."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.aggregates.combat import CombatantJoined, MonsterAppeared, MonsterLeft, Side
from domain.aggregates.creature import Attack, Creature, CreatureDescribed, Fact
from domain.engine.scene import Scene
from domain.engine.tx import Tx, one_roll
from domain.event import REFEREES
from domain.play.conditions import release
from domain.refusal import Refused, require
from domain.step import Step, Steps
from domain.trait import Traits
from domain.words import Name, Names, find, words

MAX_MONSTERS = 200


class Monster(Struct, frozen=True, omit_defaults=True):
    name: str
    hp: str
    """Dice, rolled once for each individual."""
    attacks: tuple[Attack, ...] = (Attack(),)
    traits: Traits = ()
    numbers: dict[str, int] = {}
    facts: dict[str, Fact] = {}


class Group(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Some monsters of one kind. A phrase such as `3 elite orcs` stands for one."""

    monster: Name
    count: Annotated[int, Meta(ge=1, le=MAX_MONSTERS)] = 1
    templates: Names = ()
    name: Name | None = None
    hp: Name | None = None
    magic: Names = ()


Groups = Annotated[tuple[Name | Group, ...], Meta(max_length=MAX_MONSTERS)]

_PHRASE = re.compile(r"(?:(\d+)\s*[x×]?\s+)?(.*?)(?:\s+[x×]\s*(\d+))?", re.IGNORECASE)


def mustered(
    scene: Scene, typed: Groups, enemies: list[Creature], allies: list[Creature]
) -> list[Monster]:
    """One `Monster` for each individual that these groups put on stage."""
    groups = [_resolved(scene, each) for each in typed]
    on_stage = len(scene.game.combat.monsters) + sum(group.count for group, _ in groups)
    require(on_stage <= MAX_MONSTERS, f"At most {MAX_MONSTERS} monsters at once.", "over_limit")
    monsters = scene.rules.muster(groups, enemies, allies)
    for monster in monsters:
        one_roll(monster.hp)
    return monsters


def _resolved(scene: Scene, typed: str | Group) -> tuple[Group, Monster]:
    rules = scene.rules
    group = _group(typed) if isinstance(typed, str) else typed
    kind, *_ = said = [group.monster]
    if words(kind) not in map(words, rules.bestiary):
        said = group.monster.split()
        kind = " ".join(word for word in said if not _template(scene, word)) or said[-1]
    spoken = [_template(scene, word) for word in said if word not in kind.split()]
    templates = [find(each, rules.templates, str, "template") for each in group.templates]
    group = replace(group, templates=tuple(dict.fromkeys(templates + list(filter(None, spoken)))))
    return group, _looked_up(scene, kind)


def _group(phrase: str) -> Group:
    match = _PHRASE.fullmatch(phrase.strip())
    assert match
    count = int(match[1] or match[3] or 1)
    require(count > 0, f"“{phrase}” is nobody at all.", "malformed")
    return Group(match[2], count)


def _singulars(word: str) -> list[str]:
    endings = (("", ""), ("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"))
    word = word.casefold()
    return [word.removesuffix(many) + one for many, one in endings if word.endswith(many)]


def _template(scene: Scene, word: str) -> str | None:
    return next((each for each in _singulars(word) if each in scene.rules.templates), None)


def _looked_up(scene: Scene, kind: str) -> Monster:
    bestiary = scene.rules.bestiary
    exact = {words(name): name for name in bestiary}
    for singular in _singulars(kind):
        if name := exact.get(words(singular)):
            return bestiary[name]
    try:
        return bestiary[find(kind.removesuffix("s"), bestiary, str, "monster")]
    except Refused:
        return bestiary[find(kind, bestiary, str, "monster")]


def spawns(monsters: Sequence[Monster], fight: str | None, side: Side) -> Steps:
    names = [monster.name for monster in monsters]
    return tuple(Spawn(each, fight, side, names.count(each.name) > 1) for each in monsters)


class Spawn(Step, frozen=True, tag="spawn"):
    monster: Monster
    fight: str | None
    side: Side
    numbered: bool = False

    def run(self, tx: Tx) -> Steps:
        monster, id = self.monster, tx.new_id("c")
        name = free_name(tx.public.creatures(), monster.name, self.numbered)
        tx.emit(MonsterAppeared(id, name))
        hp = max(1, tx.roll(id, "hit points", monster.hp, REFEREES))
        numbers = {"hp": hp, "max_hp": hp, **monster.numbers}
        tx.emit(
            CreatureDescribed(
                id, name, numbers, monster.facts, monster.attacks, monster.traits, audience=REFEREES
            )
        )
        if self.fight:
            tx.emit(CombatantJoined(self.fight, id, self.side))
        return ()


def free_name(others: Iterable[Creature], kind: str, numbered: bool) -> str:
    name = kind[:1].upper() + kind[1:]
    taken = {each.name for each in others if each.alive or each.kind == "monster"}
    if not numbered and name not in taken and f"{name} 1" not in taken:
        return name
    first = 2 if name in taken else 1
    return next(n for number in range(first, 10**6) if (n := f"{name} {number}") not in taken)


def dismiss(tx: Tx, who: str) -> None:
    release(tx, who, "they parted")
    tx.emit(MonsterLeft(who))
