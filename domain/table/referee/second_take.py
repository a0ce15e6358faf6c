"""How the game would now stand if a roll had been made with another modifier.

The roll's entry is decided again, and so is each one after it. That is the only mechanism, so a
correction knows no rule, and whatever follows from a roll in any game follows from its correction.
"""

from collections import Counter
from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from domain.engine.context import NO_PAST
from domain.engine.reading import Request
from domain.engine.tx import Tx
from domain.model.choices import ChoiceMade
from domain.model.combat import ActionTaken, PhaseEnded
from domain.model.creature import Creature
from domain.model.entry import Entry, Past
from domain.model.event import Event
from domain.model.restated import statement, things
from domain.model.state import FOLDS, Fold, Game, State
from domain.model.story import DiceRolled
from domain.model.table import GameRewound
from domain.table.choices import Choose
from domain.table.perform import carry_out, redo, request_in
from domain.table.referee.kept_dice import (
    INSTEAD,
    Again,
    Kept,
    OtherRoll,
    Place,
    Stock,
    corrections_in,
    kept_in,
)
from domain.text.refusal import Refused, require


def _after(state: State, entry: Entry, earlier: dict[int, State]) -> State:
    fold = Fold(state, earlier)
    for event in entry.events:
        fold.apply(event)
    return fold.state(entry.seq, "")


def _with_games(state: State, games: State) -> State:
    """Nothing at the table itself hangs on a roll."""
    return replace(state, game=games.game, public=games.public, aside=games.aside)


def _changes_game(entry: Entry) -> bool:
    return any(type(event) in FOLDS for event in entry.events)


def _actors(events: tuple[Event, ...] | list[Event]) -> set[str]:
    own = takewhile(lambda event: type(event) is not PhaseEnded, events)
    return {event.who for event in own if type(event) is ActionTaken}


def _is_deed(entry: Entry) -> bool:
    """It is no more than someone's action in a fight, and what that set off."""
    return next((type(e) for e in entry.events if type(e) in FOLDS), None) is ActionTaken


def _answered(entry: Entry) -> str | None:
    is_answer = getattr(entry.events[0], "command", {}).get("type") == "choice.make"
    made = (event.choice for event in entry.events if type(event) is ChoiceMade)
    return next(made, None) if is_answer else None


def _differing(one: Game, other: Game) -> set[str]:
    return {each for each in things(one, other) if statement(one, each) != statement(other, each)}


def _impossible(entry: Entry, why: str) -> Refused:
    return Refused(
        "illegal",
        f"Entry {entry.seq} could not then have happened as it did. {why} "
        f"Rewind to entry {entry.seq - 1} and correct the roll again, or set the numbers instead.",
    )


class SecondTake:
    def __init__(self, tx: Tx, place: Place, by: int) -> None:
        """`tx.past` holds the state before the roll's entry, and every entry from it on."""
        assert tx.past.state
        self._tx, self._first, self._log = tx, place[0], tx.past.entries
        self._standing = [each for each in self._log if not tx.table.is_undone(each.seq)]
        own = [each for each in self._standing if self._is_own_correction(each)]
        favours = Counter({place: by})
        for fix in (fix for entry in own for fix in corrections_in(entry)):
            favours[fix.entry, fix.event] += fix.by
        ours = (each for each in self._standing if each in own or not corrections_in(each))
        kept = [each for entry in ours for each in kept_in(entry)]
        self._stock, self._has_corrections = Stock(tx, kept, favours), bool(own)
        self._held: list[tuple[int, Event]] = []
        self.rolls: list[tuple[Kept | None, DiceRolled]] = []
        self.events: list[Event] = []
        self.departed: dict[str, Creature] = {}
        self.undone: list[int] = []
        self.state = self._play(tx.past.state)

    def _is_own_correction(self, entry: Entry) -> bool:
        """One that is made again with the roll that it corrected."""
        return any(fix.entry >= self._first for fix in corrections_in(entry)[:1])

    def _play(self, real: State) -> State:
        reals, takes, take = {real.seq: real}, {real.seq: real}, real
        standing = {each.seq for each in self._standing}
        for entry in self._log:
            backs = [event.to for event in entry.events if type(event) is GameRewound]
            require(
                all(to in reals for to in backs),
                f"The game has since been rewound to before that roll. {INSTEAD}",
            )
            before, real = real, _after(real, entry, reals)
            if entry.seq in standing and backs:
                take = _after(before, entry, {to: takes[to] for to in backs})
            elif entry.seq in standing:
                take = self._put_questions(_with_games(before, take), entry.seq)
                take = self._again(take, entry, before, real)
            reals[entry.seq], takes[entry.seq] = real, take
            if take.game == real.game and not (self._held or self._has_corrections):
                now = self._tx  # From here on, all goes as it did.
                return replace(real, game=now.game, public=now.public, aside=now.aside)
        return self._put_questions(_with_games(real, take), self._tx.seq)

    def _put_questions(self, state: State, seq: int) -> State:
        due = [event for at, event in self._held if at <= seq]
        self._held = [(at, event) for at, event in self._held if at > seq]
        fold = Fold(state)
        for event in due:
            fold.apply(event)
        return fold.state(state.seq, "")

    def _is_waited_for(self, since: int, until: int) -> bool:
        """A question holds up a fight, so it cannot be put before deeds that did not wait."""
        return not any(
            _changes_game(each) and not (_answered(each) or corrections_in(each))
            for each in self._standing
            if since < each.seq < until
        )

    def _again(self, take: State, entry: Entry, before: State, after: State) -> State:
        is_first, rules = entry.seq == self._first, self._tx.rules
        if not is_first and (self._is_own_correction(entry) or not _changes_game(entry)):
            return take
        if corrections_in(entry):
            both = _differing(before.game, after.game) & _differing(before.game, take.game)
            require(not both, f"The correction in entry {entry.seq} bears on it too. {INSTEAD}")
            return _after(take, entry, {})
        same = before.table.modules == after.table.modules == self._tx.table.modules
        require(same, f"The house rules have changed since that roll. {INSTEAD}")
        if rules.is_later_than(after.table):
            self._require_same_rules(entry, before, after)
        choice = _answered(entry)
        actors = _actors(entry.events) if _is_deed(entry) else set()
        able = {who for who in actors if _can_fight(take.game, who)}
        if (actors and not able) or (choice and choice not in take.game.choices.open):
            self.undone.append(entry.seq)
            return take
        try:
            again = self._decided(take, entry, choice)
        except Refused as refusal:
            is_ours = is_first or refusal.code == "bad_faces"
            raise refusal if is_ours else _impossible(entry, refusal.detail) from None
        if not (is_first or choice):
            self._require_same_deeds(entry, again, able)
        again.close()
        self._held += again.held
        self.rolls += again.rolls
        self.events += again.events
        self.departed |= again.departed
        return again.state(entry.seq, "")

    def _request(self, entry: Entry, state: State, choice: str | None) -> tuple[Request, Past]:
        request = request_in(entry, self._tx.rules)
        command, cited = request.command, request.command.cites(state)
        if isinstance(command, Choose):
            command = replace(command, choice=choice)
        request = replace(request, envelope=replace(request.envelope, faces=None), command=command)
        return request, Past(images=cited.images) if cited else NO_PAST

    def _decided(self, state: State, entry: Entry, choice: str | None) -> Again:
        request, past = self._request(entry, state, choice)
        again, is_waited_for = None, partial(self._is_waited_for, entry.seq)
        while True:
            again = Again(state, entry, self._stock, is_waited_for, again)
            try:
                return carry_out(again, state, request, past)
            except OtherRoll:
                continue

    def _require_same_rules(self, entry: Entry, before: State, after: State) -> None:
        why = f"Entry {entry.seq} was played by earlier rules, which went otherwise. {INSTEAD}"
        try:
            game = redo(before, self._tx.rules, entry, self._request(entry, before, None)[1]).game
        except Refused:
            raise Refused("illegal", why) from None
        waiting = game.choices.open.keys() & after.game.choices.open.keys()
        require(_differing(game, after.game) <= waiting, why)

    def _require_same_deeds(self, entry: Entry, again: Again, able: set[str]) -> None:
        for who in sorted(able - _actors(again.events)):
            name = me.name if (me := again.game.get(who)) else "Someone"
            raise _impossible(entry, f"{name} would have had no action to take.")
        for kept, roll in again.rolls:
            if kept and getattr(kept.event, "against", None) != roll.against:
                raise _impossible(entry, f"Its {roll.purpose} would have had another target.")


def _can_fight(game: Game, who: str) -> bool:
    me = game.get(who)
    return me is not None and me.able and game.combat.fight_of(who) is not None
