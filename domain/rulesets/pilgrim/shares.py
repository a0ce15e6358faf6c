"""Treasure, deeds, experience and levels (P55, P71, P74 to P79)."""

from typing import Annotated, ClassVar

from msgspec import Meta

from domain.engine.command import RefereeCommand
from domain.engine.context import Context
from domain.engine.procedure import emit
from domain.engine.several import Recipients
from domain.engine.tx import Tx
from domain.mechanics.creatures.health import has_hit_points
from domain.mechanics.gear.coin import Coins, MoveCoin
from domain.mechanics.gear.slots import require_room
from domain.model.creature import Creature, Item
from domain.model.state import Game
from domain.model.step import Step, Steps
from domain.model.table import Options
from domain.model.wealth import POT, ItemStored
from domain.rulesets.pilgrim.scores import AddNumbers, is_a, level, settle
from domain.table import sessions
from domain.text.refusal import require
from domain.text.words import Line, Name

TOP_LEVEL = 10
HELD, HAUL = "held_xp", "haul"

Among = Annotated[Recipients, Meta(description="Who shares, if not the whole party")]


def xp_for(level: int) -> int:
    return 2000 << (level - 2)


def is_throwaway(me: Creature) -> bool:
    return me.facts.get("role") in ("throwaway", "spare")


def main_party(game: Game) -> list[Creature]:
    """A henchman whose leader has died still has a share."""
    return [
        each
        for each in game.party.characters.values()
        if (each.kind == "character" and not is_throwaway(each))
        or (each.facts.get("role") == "henchman" and not serves_throwaway(game, each))
    ]


def serves_throwaway(game: Game, me: Creature) -> bool:
    leader = game.get(me.leader or "")
    return leader is not None and is_throwaway(leader)


def on_side_trip(game: Game) -> list[Creature]:
    """Nobody, once the last throwaway in play is gone."""
    away = [
        each
        for each in game.party.characters.values()
        if each.facts.get("role") == "throwaway"
        or (each.facts.get("role") == "henchman" and serves_throwaway(game, each))
    ]
    return away if any(map(is_throwaway, away)) else []


def split(options: Options, pot: int, sharers: list[Creature]) -> dict[str, int]:
    """P77, P78. With no character among them, followers share alike."""
    hired = sum(each.leader is not None for each in sharers)
    if hired in (0, len(sharers)):
        return {each.id: pot // len(sharers) for each in sharers}
    part = pot // ((3 if options["henchman_share"] == "third" else 2) * len(sharers))
    full = (pot - part * hired) // (len(sharers) - hired)
    return {each.id: part if each.leader else full for each in sharers}


def sharers_named(
    context: Context, among: tuple[str, ...], usual: list[Creature]
) -> list[Creature]:
    sharers = context.party(among) if among else usual
    require(sharers, "There is nobody to share it.")
    for each in sharers:
        require(each.kind != "monster", f"{each.name} is a monster, and has no share.")
    return sharers


def paid_out(context: Context, groats: int, sharers: list[Creature], reason: str) -> Steps:
    """From the party's pot, where the odd groats stay."""
    shares = split(context.options, groats, sharers)
    for each in sharers:
        require_room(context.rules, context.game, each, coins=shares[each.id])
    return tuple(MoveCoin(share, reason, POT, who) for who, share in shares.items() if share)


def held_for(context: Context, xp: int, sharers: list[Creature] | None, reason: str) -> Steps:
    """In the game session's one pot, unless it belongs to only some of the party."""
    is_all = sharers is None or {c.id for c in sharers} == {c.id for c in main_party(context.game)}
    shares = {POT: xp} if is_all else split(context.options, xp, sharers or [])
    return tuple(AddNumbers(who, ((HELD, share),), reason) for who, share in shares.items())


class RecoverTreasure(RefereeCommand, frozen=True, tag="treasure.recover"):
    """Record treasure as recovered. Its coin is shared now, and its XP when the session ends."""

    verb: ClassVar = "treasure"
    heading: ClassVar = "Gear and money"
    argument: ClassVar = "groats"
    example: ClassVar = {"groats": 200}
    pick_from: ClassVar = {"among": Context.party}

    groats: Annotated[Coins, Meta(description="Its worth; 1 gold is 10 groats")]
    what: Name = "treasure"
    among: Among = ()
    kept: Annotated[bool, Meta(description="It goes unsold into the party's store")] = False

    def whole_party(self, context: Context) -> list[Creature]:
        return main_party(context.game)

    def plan(self, context: Context) -> Steps:
        game, worth = context.game, self.groats
        sharers = sharers_named(context, self.among, on_side_trip(game) or main_party(game))
        if self.kept:
            found = emit(ItemStored(POT, Item(self.what, note=f"worth {worth:,} groats")))
        else:
            found = (MoveCoin(worth, self.what, None, POT),)
        if all(is_throwaway(each) or serves_throwaway(game, each) for each in sharers):
            return (*found, AddNumbers(POT, ((HAUL, worth),), self.what))
        paid = () if self.kept else paid_out(context, worth, sharers, f"a share of {self.what}")
        return (*found, *paid, *held_for(context, worth, sharers, self.what))


class RewardDeed(RefereeCommand, frozen=True, tag="deed.reward"):
    """Give XP for a deed: a victory, a mercy, a vow kept, a shrine restored."""

    verb: ClassVar = "deed"
    argument: ClassVar = "deed"
    example: ClassVar = {"deed": "restored the shrine"}
    pick_from: ClassVar = {"among": Context.party}

    deed: Line
    xp: Coins = 100
    among: Among = ()

    def whole_party(self, context: Context) -> list[Creature]:
        return main_party(context.game)

    def plan(self, context: Context) -> Steps:
        sharers = sharers_named(context, self.among, []) if self.among else None
        return held_for(context, self.xp, sharers, self.deed)


class SharePot(Step, frozen=True, tag="pilgrim.share_pot"):
    among: tuple[str, ...]

    def run(self, tx: Tx) -> Steps:
        if self.among and (pot := tx.number(POT, HELD)):
            tx.set(POT, HELD, 0, "shared out")
            for who, xp in split(tx.options, pot, [tx[who] for who in self.among]).items():
                tx.add(who, "xp", xp, "a share of the game session")
        return ()


def gain_hit_die(tx: Tx, who: str, reason: str) -> None:
    hp = tx.roll(who, "hit points", "1d6+1" if is_a(tx[who], "warrior") else "1d6")
    tx.add(who, "max_hp", hp, reason)
    tx.add(who, "hp", hp, reason)


class Advance(Step, frozen=True, tag="pilgrim.advance"):
    who: str

    def run(self, tx: Tx) -> Steps:
        who = self.who
        settle(tx, who)
        if held := tx.number(who, HELD):
            tx.set(who, HELD, 0, "awarded")
            tx.add(who, "xp", held, "their own share")
        before = level(tx[who])
        while (new := max(1, level(tx[who])) + 1) <= TOP_LEVEL and tx.number(who, "xp") >= xp_for(
            new
        ):
            tx.set(who, "level", new, "experience")
            if has_hit_points(tx.rules, tx[who]):
                gain_hit_die(tx, who, f"level {new}")
            gains = {"save_points": 3, "skill_points": 2} if "class" in tx[who].facts else {}
            gains |= {"max_castings": 1, "castings": 1} if is_a(tx[who], "occultist") else {}
            for name, by in gains.items():
                tx.add(who, name, by, f"level {new}")
        me = tx[who]
        healed = (step for trait in me.all_traits for step in trait.on_healed(tx, me))
        return tuple(healed) if level(me) > before else ()


def end_session(tx: Tx) -> Steps:
    everyone = tx.game.party.characters
    return (SharePot(tuple(c.id for c in main_party(tx.game))), *map(Advance, everyone))


class CloseSession(sessions.CloseSession, frozen=True, tag="session.close"):
    """End the game session, share out its XP, and raise whoever has earned a level."""

    pick_from: ClassVar = {"among": Context.party}

    among: Among = ()

    def whole_party(self, context: Context) -> list[Creature]:
        return main_party(context.game)

    def plan(self, context: Context) -> Steps:
        sharers = sharers_named(context, self.among, []) if self.among else []
        return (SharePot(tuple(each.id for each in sharers)), *super().plan(context))
