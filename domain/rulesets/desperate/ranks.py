"""Elites, solos and packs (D77 to D83, D130)."""

from typing import get_args

from msgspec.structs import replace

from domain.aggregates.creature import Creature
from domain.play.monsters import Group, Monster
from domain.refusal import require
from domain.rulesets.desperate.folk import BASIC_MAGIC, Magic
from domain.trait import Trait
from domain.words import find

RANKS = ("baseline", "elite", "solo")
TEMPLATES = RANKS


class Pack(Trait, frozen=True, tag="pack"):
    def explain(self) -> str:
        return "a pack is led by an elite"


def muster(
    groups: list[tuple[Group, Monster]], enemies: list[Creature], allies: list[Creature]
) -> list[Monster]:
    pcs = sum(each.kind == "character" and each.alive for each in enemies)
    monsters = []
    for group, kind in groups:
        ranks = [each for each in group.templates if each in RANKS]
        require(len(ranks) < 2, f"A {kind.name} can be baseline, elite or solo, but only one.")
        rank = ranks[0] if ranks else "baseline"
        leader = "elite" if not ranks and group.count > 1 and Pack() in kind.traits else rank
        monsters.append(_ranked(group, kind, leader, pcs))
        monsters += [_ranked(group, kind, rank, pcs)] * (group.count - 1)
    side: list[Monster | Creature] = [*monsters, *(each for each in allies if each.alive)]
    has_solo = any(each.facts.get("rank") == "solo" for each in side)
    require(len(side) < 2 or not has_solo, "A solo fights alone, with no allies.")
    return monsters


def _ranked(group: Group, kind: Monster, rank: str, pcs: int) -> Monster:
    magic = tuple(dict.fromkeys(find(m, get_args(Magic), str, "magic") for m in group.magic))
    monster = replace(kind, name=group.name or kind.name, hp=group.hp or kind.hp)
    if rank == "baseline":
        require(not magic, "Only an elite or a solo can be given magic.")
        return monster
    if rank == "elite":
        two_basic = len(magic) <= 2 and set(magic) <= set(BASIC_MAGIC)
        require(two_basic, "An elite can have two basic types of magic at most.")
    times, ap = (2, pcs) if rank == "elite" else (max(1, pcs), 2 * pcs)
    return replace(
        monster,
        hp=group.hp or f"({kind.hp})*{times}",
        numbers={**kind.numbers, "ap": ap, "max_ap": ap},
        facts={**kind.facts, "rank": rank, **({"magic": magic} if magic else {})},
    )
