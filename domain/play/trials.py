"""Rolls with modifiers: against a number, against each other, and for damage."""

from msgspec import Struct
from msgspec.structs import replace

from domain.aggregates.creature import Creature
from domain.dice.throw import Modifier, Throw
from domain.engine.stakes import Stakes, Verdict
from domain.engine.tx import Tx, one_roll
from domain.play.attack import Harm, Heal
from domain.step import Steps
from domain.story import RuleApplied

Faces = tuple[int, ...]

# Verifiers read these among a roll's notes, so they are part of the log's format.
UNDER = "at or under"
EDGES = ("", "advantage", "disadvantage")


def counting(*modifiers: tuple[str, int]) -> tuple[Modifier, ...]:
    """Named modifiers, without those that are zero."""
    return tuple(Modifier(name, value) for name, value in modifiers if value)


def added(modifiers: tuple[Modifier, ...]) -> int:
    total = 0
    for each in modifiers:
        total += each.value
    return total


def borne(
    roller: Creature,
    bonuses: tuple[Modifier, ...],
    kinds: tuple[str, ...],
    tags: tuple[str, ...] = (),
    edges: tuple[int, ...] = (),
) -> tuple[tuple[Modifier, ...], int]:
    """Bonuses and edge, with what the roller's traits, conditions and items do to these rolls."""
    all_edges = {*edges}
    for kind in kinds:
        for trait in roller.hooks:
            bonuses += trait.bonuses(kind, tags)
            all_edges.add(trait.edge(kind, tags))
    # Advantage and disadvantage cancel, and neither stacks.
    return bonuses, sum(all_edges)


class Roll(Struct, frozen=True, omit_defaults=True):
    who: str
    purpose: str
    sides: int
    count: int = 1
    modifiers: tuple[Modifier, ...] = ()
    edge: int = 0
    """1 rolls twice and keeps the better, and -1 the worse."""
    under: bool = False
    """Low is good: it must come at or under its target, and its modifiers move the target."""
    against: str | None = None
    label: str = ""
    audience: tuple[str, ...] | None = None

    def borne_by(
        self, roller: Creature, *kinds: str, tags: tuple[str, ...] = (), edge: int = 0
    ) -> "Roll":
        modifiers, edge = borne(roller, self.modifiers, kinds, tags, (edge, self.edge))
        return replace(self, modifiers=modifiers, edge=edge)

    def throw(self, tx: Tx) -> Faces:
        draw = tx.draw(self.who, self.audience)
        return tuple([draw(self.sides) for _ in range(self.count * (2 if self.edge else 1))])

    def _kept(self, faces: Faces) -> range:
        first, second = sum(faces[: self.count]), sum(faces[self.count :])
        wants_high = (self.edge > 0) != self.under
        takes_second = self.edge and (second > first if wants_high else second < first)
        return range(self.count, 2 * self.count) if takes_second else range(self.count)

    def natural(self, faces: Faces) -> int:
        return sum(faces[at] for at in self._kept(faces)) if self.edge else sum(faces)

    def total(self, faces: Faces) -> int:
        return self.natural(faces) + (0 if self.under else added(self.modifiers))

    def record(
        self,
        tx: Tx,
        faces: Faces,
        shifts: tuple[Modifier, ...] = (),
        success: bool | None = None,
        note: str = "",
    ) -> None:
        dropped = (
            tuple(at for at in range(len(faces)) if at not in self._kept(faces))
            if self.edge
            else ()
        )
        tx.rolled(
            self.purpose,
            (Throw(self.sides, faces, dropped),),
            self.total(faces),
            who=self.who,
            modifiers=() if self.under else self.modifiers,
            target=added(shifts) if shifts else None,
            shifts=shifts,
            success=success,
            against=self.against,
            label=self.label,
            notes=tuple(filter(None, (UNDER if self.under else "", EDGES[self.edge], note))),
            audience=self.audience,
        )

    def helped(self, bonus: Modifier) -> "Roll":
        return replace(self, modifiers=(*self.modifiers, bonus))


class Natural(Struct, frozen=True):
    """What one sum of the faces means, whatever the modifiers and the target."""

    faces: int
    success: bool
    note: str
    steps: Steps


class Trial(Stakes, frozen=True, tag="trial"):
    roll: Roll
    shifts: tuple[Modifier, ...]
    """They add up to the target. The first is its base."""
    success: Steps = ()
    failure: Steps = ()
    naturals: tuple[Natural, ...] = ()

    def leading_to(self, success: Steps, failure: Steps) -> "Trial":
        """With these outcomes, for its naturals too."""
        naturals = tuple(replace(n, steps=success if n.success else failure) for n in self.naturals)
        return replace(self, success=success, failure=failure, naturals=naturals)

    def _shifts(self) -> tuple[Modifier, ...]:
        return self.shifts + self.roll.modifiers if self.roll.under else self.shifts

    def _special(self, faces: Faces) -> Natural | None:
        natural = self.roll.natural(faces)
        return next((each for each in self.naturals if each.faces == natural), None)

    def run(self, tx: Tx) -> Steps:
        faces = self.roll.throw(tx)
        special, success = self._special(faces), self.verdict(faces).success
        tx.stakes[len(tx.events)] = self, faces
        self.roll.record(tx, faces, self._shifts(), success, special.note if special else "")
        return special.steps if special else self.success if success else self.failure

    def verdict(self, faces: Faces) -> Verdict:
        total, target = self.roll.total(faces), added(self._shifts())
        if special := self._special(faces):
            return Verdict(total, target, special.success)
        return Verdict(total, target, total <= target if self.roll.under else total >= target)

    def follow(self, tx: Tx, faces: Faces) -> Steps:
        if special := self._special(faces):
            return special.steps
        return self.success if self.verdict(faces).success else self.failure

    def amended(self, bonus: Modifier) -> Stakes:
        return replace(self, roll=self.roll.helped(bonus))


class Opposed(Stakes, frozen=True):
    """Two roll, and a subclass says what comes of it. The first roll is the one to correct."""

    first: Roll
    second: Roll

    def run(self, tx: Tx) -> Steps:
        place, mine = len(tx.events), self.first.throw(tx)
        self.first.record(tx, mine, self.shifts(0))
        faces = mine + self.second.throw(tx)
        tx.stakes[place] = self, faces
        self.second.record(tx, faces[len(mine) :], self.shifts(1))
        return self.follow(tx, faces)

    def shifts(self, side: int) -> tuple[Modifier, ...]:
        """What adds up to the number that the first (0) or second (1) rolls under, if any."""
        return ()

    def totals(self, faces: Faces) -> tuple[int, int]:
        split = self.first.count * (2 if self.first.edge else 1)
        return self.first.total(faces[:split]), self.second.total(faces[split:])

    def verdict(self, faces: Faces) -> Verdict:
        return Verdict(self.totals(faces)[0])

    def amended(self, bonus: Modifier) -> Stakes:
        return replace(self, first=self.first.helped(bonus))


class Contest(Opposed, frozen=True, tag="contest"):
    """The higher wins. With `limits`, the higher of those that are not over their own."""

    won: Steps = ()
    lost: Steps = ()
    tied: Steps = ()
    limits: tuple[int, int] | None = None

    def shifts(self, side: int) -> tuple[Modifier, ...]:
        roll = (self.first, self.second)[side]
        return (Modifier(roll.purpose, self.limits[side]), *roll.modifiers) if self.limits else ()

    def follow(self, tx: Tx, faces: Faces) -> Steps:
        mine, theirs = self.totals(faces)
        if self.limits:
            mine = mine if mine <= added(self.shifts(0)) else 0
            theirs = theirs if theirs <= added(self.shifts(1)) else 0
        winner = None if mine == theirs else self.first if mine > theirs else self.second
        outcome = "wins the contest" if winner else "Neither wins the contest"
        tx.emit(
            RuleApplied("", outcome, winner.who if winner else None, audience=self.first.audience)
        )
        return self.tied if winner is None else self.won if winner is self.first else self.lost


class Amount(Stakes, frozen=True, tag="amount"):
    """Damage or healing, of any dice."""

    who: str
    dice: str
    effect: Harm | Heal
    modifiers: tuple[Modifier, ...] = ()
    least: int = 0
    doubled: bool = False
    """After the modifiers, and after `least`."""
    edge: int = 0

    def run(self, tx: Tx) -> Steps:
        expression, draw = one_roll(self.dice), tx.draw(self.who)
        outcomes = [expression.roll(draw) for _ in range(2 if self.edge else 1)]
        kept = (max if self.edge > 0 else min)(outcomes, key=lambda each: each.total)
        dice = tuple(
            throw if each is kept else replace(throw, dropped=tuple(range(len(throw.faces))))
            for each in outcomes
            for throw in each.dice
        )
        shown = sum(sum(t.faces) - sum(t.faces[at] for at in t.dropped) for t in kept.dice)
        faces = (kept.total,)
        modifiers = counting((self.effect.reason, kept.total - shown)) + self._modifiers(kept.total)
        if dice:
            tx.stakes[len(tx.events)] = self, faces
            purpose = "damage" if isinstance(self.effect, Harm) else "healing"
            total = shown + added(modifiers)
            tx.rolled(
                purpose, dice, total, who=self.who, modifiers=modifiers, against=self.effect.who
            )
        return self.follow(tx, faces)

    def _modifiers(self, rolled: int) -> tuple[Modifier, ...]:
        total = rolled + added(self.modifiers)
        raised = max(total, self.least)
        return self.modifiers + counting(
            (f"at least {self.least}", raised - total), ("doubled", raised * self.doubled)
        )

    def verdict(self, faces: Faces) -> Verdict:
        return Verdict(faces[0] + added(self._modifiers(faces[0])))

    def follow(self, tx: Tx, faces: Faces) -> Steps:
        return (replace(self.effect, amount=self.verdict(faces).total),)

    def amended(self, bonus: Modifier) -> Stakes:
        return replace(self, modifiers=(*self.modifiers, bonus))
