"""What has come of a roll, read from the log, and taking it back."""

from msgspec import Struct
from msgspec.structs import replace

from domain.engine.tx import Tx
from domain.mechanics.creatures.conditions import end
from domain.mechanics.creatures.health import Harm, fall
from domain.model.choices import ChoiceMade, ChoiceOffered
from domain.model.combat import ActionTaken, FightEnded, PhaseEnded, RoundBegan
from domain.model.creature import (
    ConditionEnded,
    ConditionGained,
    ItemGained,
    ItemLost,
    StatusChanged,
)
from domain.model.entry import Entry
from domain.model.event import Change, Event
from domain.model.state import AnyEvent, Game
from domain.model.step import Step, Steps
from domain.model.story import DiceRolled, RollCorrected
from domain.model.wealth import PurchaseFailed, PurchasesAllowed

Place = tuple[int, int]
"""An entry's `seq`, and an event's place in it."""

_WHY = "corrected"
_OF_AN_AMOUNT = (Change, StatusChanged, ConditionEnded)
_OF_A_CHECK = (*_OF_AN_AMOUNT, ConditionGained, ItemGained, ItemLost, PurchaseFailed)


class Aftermath(Struct):
    """What still stands of one roll, through any choices and earlier corrections."""

    verdicts: dict[Place, bool | None]
    """The roll and those that it led to, each with its verdict as last corrected."""
    effects: dict[Place, AnyEvent] = {}
    choices: list[str] = []
    corrected_by: int = 0
    rolled_again_in: int | None = None


def aftermath(log: tuple[Entry, ...], origin: Place) -> Aftermath:
    seq, start = origin
    entries = log[seq - log[0].seq :]
    roll = entries[0].events[start]
    assert isinstance(roll, DiceRolled)
    found, is_amount = Aftermath({origin: roll.success}), roll.success is None
    offered = {e.choice for entry in log for e in entry.events if isinstance(e, ChoiceOffered)}
    undoable = _OF_AN_AMOUNT if is_amount else _OF_A_CHECK
    for entry in entries:
        ours, just_chosen = entry.seq == seq, False
        for place, event in enumerate(entry.events):
            if (here := (entry.seq, place)) <= origin:
                continue
            match event:
                case ChoiceMade(by="orders") if event.choice not in offered:
                    just_chosen = ours
                case ChoiceMade() if event.option != "withdrawn":
                    ours = just_chosen = event.choice in found.choices
                case RollCorrected():
                    if ours := (event.entry, event.event) in found.verdicts:
                        _amend(found, origin, event, log[: entry.seq - log[0].seq])
                case ChoiceOffered() if ours:
                    # A question about the fight itself is about the next action, not this one.
                    if not (event.question.about or "").startswith("f"):
                        found.choices.append(event.choice)
                case DiceRolled() if here == (seq, start + 1) and _opposes(event, roll):
                    pass
                case DiceRolled() if ours:
                    is_alike = (event.purpose, event.who) == (roll.purpose, roll.who)
                    is_again = is_alike and just_chosen
                    # A save against venom hangs on the hit, and not on how hard it was.
                    ours, just_chosen = is_again or not (is_alike or is_amount), False
                    if is_again:
                        found.rolled_again_in = entry.seq
                    if ours:
                        found.verdicts[here] = event.success
                case ActionTaken() | PhaseEnded() | RoundBegan() | FightEnded():
                    ours = False
                case _ if ours and isinstance(event, undoable):
                    if getattr(event, "reason", "") != _WHY:
                        found.effects[here] = event
                case _:
                    pass
    return found


def _opposes(reply: DiceRolled, roll: DiceRolled) -> bool:
    """The two halves of an opposed roll have one outcome, which follows the second."""
    return roll.success is None and (reply.who, reply.against) == (roll.against, roll.who)


def _amend(found: Aftermath, origin: Place, fix: RollCorrected, log: tuple[Entry, ...]) -> None:
    """Forget whatever an earlier correction has already taken back."""
    fixed = (fix.entry, fix.event)
    found.corrected_by += fix.by if fixed == origin else 0
    if not overturns(found.verdicts[fixed], fix.success):
        return
    undone = found if fixed == origin else aftermath(log, fixed)
    found.effects = {k: v for k, v in found.effects.items() if k not in undone.effects}
    found.verdicts = {k: v for k, v in found.verdicts.items() if k not in undone.verdicts}
    found.verdicts[fixed] = fix.success
    if fixed == origin:
        found.rolled_again_in = None


def overturns(old: bool | None, new: bool | None) -> bool:
    """An amount has no verdict, and any change to it counts."""
    return new is None or new != old


def voided_in(log: tuple[Entry, ...], place: Place) -> int | None:
    """The entry, if any, that overturned the roll which led to this one."""
    for at, entry in enumerate(log):
        for fix in entry.events if entry.seq > place[0] else ():
            if isinstance(fix, RollCorrected) and (fixed := (fix.entry, fix.event)) < place:
                verdicts = aftermath(log[:at], fixed).verdicts
                if place in verdicts and overturns(verdicts[fixed], fix.success):
                    return entry.seq
    return None


class Undo(Step, frozen=True, tag="undo"):
    """Numbers move back by what they moved, so whatever else has happened since still stands."""

    effects: tuple[AnyEvent, ...]
    choices: tuple[str, ...]
    regained: tuple[ConditionGained, ...] = ()

    def run(self, tx: Tx) -> Steps:
        for id in self.choices:
            asked = tx.game.choices.open[id]
            made = ChoiceMade(id, asked.question.who, "withdrawn", "Withdrawn", "referee")
            tx.emit(replace(made, audience=asked.audience))
        for event in reversed(self.effects):
            if tx.game.get(getattr(event, "who", "")):
                _undo(tx, event)
        for gained in self.regained:
            keeper = gained.condition.by
            is_kept = keeper is None or (tx.game.combat.fight_of(keeper) and tx[keeper].alive)
            if tx.game.get(gained.who) and is_kept and not tx.lurks(keeper):
                tx.emit(gained)
        return ()


def regained(effects: tuple[AnyEvent, ...], before: Game) -> tuple[ConditionGained, ...]:
    """The conditions that these effects ended, as they stood before the roll."""
    return tuple(
        ConditionGained(event.who, condition, audience=event.audience)
        for event in effects
        if isinstance(event, ConditionEnded) and (bearer := before.get(event.who))
        for condition in bearer.conditions
        if (condition.name, condition.by) == (event.name, event.by)
    )


def _undo(tx: Tx, event: Event) -> None:
    match event:
        case Change() if event.by:
            tx.add(event.who, event.name, -event.by, _WHY)
        case StatusChanged() if tx[event.who].status == event.status:
            tx.emit(StatusChanged(event.who, "dead" if event.status == "alive" else "alive", _WHY))
        case ConditionGained() if tx[event.who].condition(event.condition.name):
            end(tx, event.who, event.condition, _WHY)
        case ItemGained():
            tx.emit(ItemLost(event.who, event.item, _WHY, audience=event.audience))
        case ItemLost():
            tx.emit(ItemGained(event.who, event.item, _WHY, audience=event.audience))
        case PurchaseFailed():
            barred = tx.game.wealth.out_of_reach.get(event.who, ())
            tx.emit(PurchasesAllowed(event.who))
            for thing in barred:
                if thing != event.thing:
                    tx.emit(PurchaseFailed(event.who, thing))
        case _:
            pass


class CheckHealth(Step, frozen=True, tag="settle"):
    """Wounds and healing since the roll can leave hit points past either end of their range."""

    who: str

    def run(self, tx: Tx) -> Steps:
        me = tx.game.get(self.who)
        if me is None or not me.alive:
            return ()
        if tx.number(me.id, "hp") > (most := tx.number(me.id, "max_hp")):
            tx.set(me.id, "hp", most, _WHY)
        return fall(tx, tx[me.id], Harm(me.id, "wounds"))
