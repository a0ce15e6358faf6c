"""The two rolls that Action Points can bend: a check, and dice for an amount (D22 to D31)."""

from functools import lru_cache

from msgspec.structs import replace

from domain.aggregates.choices import Option, Question
from domain.burden.encumbrances import INJURIES, count_of, has_slots
from domain.dice.throw import Modifier, Throw
from domain.engine.procedure import Ask
from domain.engine.stakes import Stakes, Verdict
from domain.engine.tx import Tx
from domain.event import REFEREES
from domain.play.attack import Harm, Heal
from domain.play.trials import added, borne
from domain.step import Step, Steps
from domain.story import RuleApplied

BASE = Modifier("base", 5)
FLOOR = "a 1 always fails"
KEEP = Option("keep", "Keep it")
REROLL = Option("reroll", "Reroll for 1 Action Point", "ap")
REROLL_EXTRA = Option("reroll_extra", "Reroll the extra die for 1 Action Point", "ap")
ADD_DIE = Option("add_die", "Add a die for 1 Action Point", "ap")


@lru_cache(maxsize=1024)
def shifts_for(bonuses: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    """A bonus to the roll is the same amount off the target (D27), which is 2 at least (D25)."""
    shifts = (BASE, *(Modifier(bonus.name, -bonus.value) for bonus in bonuses))
    if adverse := [each for each in shifts if each.value > 0 and each.name.startswith("adverse")]:
        # D24: however many things are against a roll, they count once.
        shifts = (*(each for each in shifts if each not in adverse), Modifier(adverse[0].name, 1))
    short = 2 - added(shifts)
    return (*shifts, Modifier(FLOOR, short)) if short > 0 else shifts


class RollCheck(Stakes, frozen=True, tag="desperate.check"):
    who: str
    purpose: str
    shifts: tuple[Modifier, ...]
    success: Steps = ()
    failure: Steps = ()
    against: str | None = None
    label: str = ""
    audience: tuple[str, ...] | None = None
    final: bool = False
    edge: int | None = None
    """Left out, it is whatever the roller's traits give."""

    def run(self, tx: Tx) -> Steps:
        target, audience = added(self.shifts), self.audience
        roller, edge = tx[self.who], self.edge
        if edge is None and roller.hooks:
            _, edge = borne(roller, (), (self.purpose,))
        if target > 6:
            outcome = f"the {self.purpose} needs {target} on a d6, so it fails unrolled"
            tx.emit(RuleApplied("D26", outcome, self.who, audience=audience))
            return self.failure
        draw = tx.draw(self.who, audience)
        throw = Throw(6, (face := draw(6),))
        if edge and not self.final:  # An Action Point rerolls only the kept die.
            faces = (face, draw(6))
            face = max(faces) if edge > 0 else min(faces)
            throw = Throw(6, faces, (1 - faces.index(face),))
        tx.stakes[len(tx.events)] = self, (face,)
        tx.rolled(
            self.purpose,
            (throw,),
            face,
            who=self.who,
            target=target,
            shifts=self.shifts,
            success=face >= target,
            against=self.against,
            label=self.label,
            reroll=self.final,
            audience=audience,
        )
        return self.follow(tx, (face,))

    def verdict(self, faces: tuple[int, ...]) -> Verdict:
        return Verdict(faces[0], added(self.shifts), faces[0] >= added(self.shifts))

    def amended(self, bonus: Modifier) -> Stakes:
        moves = (each for each in self.shifts[1:] if each.name != FLOOR)
        bonuses = (*(Modifier(each.name, -each.value) for each in moves), bonus)
        return replace(self, shifts=shifts_for(bonuses))

    def follow(self, tx: Tx, faces: tuple[int, ...]) -> Steps:
        (face,), target = faces, added(self.shifts)
        if face >= target:
            return self.success
        roller, audience = tx[self.who], self.audience
        # To offer a reroll of a blind check would tell its roller that it failed.
        blind = audience == REFEREES and roller.kind == "character"
        if self.final or blind or target > 6 or roller.numbers.get("ap", 0) < 1:
            return self.failure
        prompt = f"{roller.name} rolled {face} for the {self.purpose} and needed {target}."
        facts = {"face": face, "target": target}
        question = Question(self.purpose, self.who, prompt, (KEEP, REROLL), facts, self.against)
        return (Ask(question, (self.failure, (replace(self, final=True),)), audience),)


class RollAmount(Stakes, frozen=True, tag="desperate.amount"):
    """Roll d6s of damage or healing, then offer whatever could still raise the total."""

    who: str
    effect: Harm | Heal
    faces: tuple[int, ...]
    """Zero for a die that this step is to roll."""
    bonuses: tuple[Modifier, ...] = ()
    doubled: bool = False
    may_add: bool = False
    extra: int | None = None
    """Which of the dice was bought."""
    rerolled: tuple[int, ...] = ()

    def run(self, tx: Tx) -> Steps:
        draw, blank = tx.draw(self.who), [at for at, face in enumerate(self.faces) if not face]
        faces = tuple(face or draw(6) for face in self.faces)
        drawn = tuple(faces[at] for at in blank)
        modifiers = self._modifiers(faces)
        if len(drawn) < len(faces):
            modifiers = (Modifier("dice kept", sum(faces) - sum(drawn)), *modifiers)
        tx.stakes[len(tx.events)] = self, faces
        tx.rolled(
            self.purpose,
            (Throw(6, drawn),),
            self.verdict(faces).total,
            who=self.who,
            modifiers=modifiers,
            against=self.effect.who,
            reroll=blank[0] in self.rerolled,
        )
        return self.follow(tx, faces)

    @property
    def purpose(self) -> str:
        return "damage" if isinstance(self.effect, Harm) else "healing"

    def _modifiers(self, faces: tuple[int, ...]) -> tuple[Modifier, ...]:
        return (Modifier("doubled", faces[0]), *self.bonuses) if self.doubled else self.bonuses

    def verdict(self, faces: tuple[int, ...]) -> Verdict:
        return Verdict(sum(faces) + added(self._modifiers(faces)))

    def amended(self, bonus: Modifier) -> Stakes:
        return replace(self, bonuses=(*self.bonuses, bonus))

    def follow(self, tx: Tx, faces: tuple[int, ...]) -> Steps:
        total, purpose = self.verdict(faces).total, self.purpose
        keep: Steps = (replace(self.effect, amount=total),)
        roller = tx[self.who]
        if roller.numbers.get("ap", 0) < 1 or self._heals_fully(tx, total):
            return keep
        better = replace(self, faces=faces)._improvements()
        if not better:
            return keep
        prompt = f"{roller.name}'s {purpose} stands at {total}."
        facts = {"face": min(faces), "total": total}
        question = Question(purpose, self.who, prompt, (KEEP, *better), facts, self.effect.who)
        return (Ask(question, (keep, *((step,) for step in better.values()))),)

    def _heals_fully(self, tx: Tx, total: int) -> bool:
        shown = tx.public.get(self.effect.who)
        if isinstance(self.effect, Harm) or not shown:
            return False
        if has_slots(tx.rules, shown):
            return total >= count_of(shown, INJURIES)
        if "hp" not in shown.numbers:
            return False
        return shown.numbers["hp"] + total >= shown.numbers.get("max_hp", 0)

    def _improvements(self) -> dict[Option, Step]:
        faces, better = self.faces, dict[Option, Step]()
        fresh = [at for at, face in enumerate(faces) if face < 6 and at not in self.rerolled]
        if own := [at for at in fresh if at != self.extra]:
            better[REROLL] = self._again(min(own, key=faces.__getitem__))
        if self.extra in fresh:
            better[REROLL_EXTRA] = self._again(len(faces) - 1)
        if self.may_add:
            better[ADD_DIE] = replace(self, faces=(*faces, 0), may_add=False, extra=len(faces))
        return better

    def _again(self, at: int) -> Step:
        faces = (*self.faces[:at], 0, *self.faces[at + 1 :])
        return replace(self, faces=faces, rerolled=(*self.rerolled, at))
