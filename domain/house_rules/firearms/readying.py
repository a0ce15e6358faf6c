"""How many guns can be kept to hand (H-GUN10)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from domain.engine.command import Offer, OpenCommand
from domain.engine.context import Context
from domain.engine.rules import Rules
from domain.engine.tx import Tx
from domain.house_rules.firearms.guns import Piece, altered, gun_named, gun_picks, guns
from domain.mechanics.creatures.deeds import act
from domain.model.creature import BARE_HANDS, Creature
from domain.model.step import Step, Steps
from domain.text.refusal import require
from domain.text.words import Name, counted


def _stacks(me: Creature, stowed: bool) -> list[Piece]:
    return [each for each in guns(me) if each.gun.stowed == stowed]


def readied(me: Creature) -> int:
    return sum(each.item.count for each in _stacks(me, stowed=False))


def most_readied(rules: Rules, me: Creature) -> int:
    """Of guns. Whoever has a melee weapon keeps one place for it."""
    arms = (arm for arm in rules.combat.weapons(replace(me, attacks=())) if arm.name != BARE_HANDS)
    has_melee = any(rules.combat.missile not in arm.tags for arm in arms)
    return max(0, rules.sheet.score(me, "strength") // 2 - has_melee)


class StowExcess(Step, frozen=True, tag="firearms.stow_excess"):
    who: str

    def run(self, tx: Tx) -> Steps:
        me = tx[self.who]
        if (over := readied(me) - most_readied(tx.rules, me)) <= 0:
            return ()
        piece = _stacks(me, stowed=False)[-1]
        count = min(over, piece.item.count)
        outcome = f"can keep no more guns readied, and stows {counted(count, piece.name)}"
        gun = replace(piece.gun, stowed=True)
        return (altered(me.id, piece, gun, "H-GUN10", outcome, count), self)


class Holster(OpenCommand, frozen=True, tag="gun.ready"):
    """Ready a stowed gun, so that it can be drawn for free. In a fight this is an action."""

    verb: ClassVar = "holster"
    argument: ClassVar = "gun"

    gun: Name | None = None
    off: Annotated[bool, Meta(description="Stow a readied gun instead")] = False
    who: Name | None = None

    def plan(self, context: Context) -> Steps:
        me = context.ready(self.who)
        whose = f"with {me.name} that is {'readied' if self.off else 'stowed'}"
        piece = gun_named(_stacks(me, stowed=not self.off), self.gun, whose)
        most = most_readied(context.rules, me)
        has_room = self.off or readied(me) < most
        require(has_room, f"{me.name} can keep only {counted(most, 'gun')} readied.")
        outcome = f"{'stows' if self.off else 'readies'} the {piece.name}"
        moved = altered(me.id, piece, replace(piece.gun, stowed=self.off), "H-GUN10", outcome)
        return act(context, me, "holster", (moved,))

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        for me in context.controlled():
            for off, deed in ((False, "ready"), (True, "stow")):
                if pieces := _stacks(me, stowed=not off):
                    yield Offer.by(
                        me, f"{deed} a gun", given={"off": off}, choices={"gun": gun_picks(pieces)}
                    )
