"""How one state of the game differs from another, in words."""

from collections.abc import Iterator

from msgspec import Struct

from domain.catalogue.deciding import context_for
from domain.model.calendar import DAY
from domain.model.creature import Creature
from domain.model.state import Game, State
from domain.model.table import SERVER
from projections.history.replay import differences


class Change(Struct, frozen=True):
    about: str
    """Whom or what it concerns."""
    what: str
    text: str
    is_grave: bool = False
    """Someone is removed, dies or comes back."""


def changes(before: State, after: State) -> list[Change]:
    old, new = before.game, after.game
    return [*_of_creatures(old, new, after), *_of_fights(before, after), *_of_the_rest(old, new)]


def _moved(about: str, what: str, before: object, after: object) -> Change:
    then, now = ("none" if each is None else each for each in (before, after))
    return Change(about, what, f"{about}: {what} {then} → {now}")


def _of_creatures(old: Game, new: Game, state: State) -> Iterator[Change]:
    for each in differences(old, new, state):
        name, was, me = each.name, old.get(each.who), new.get(each.who)
        if was and me is None and was.kind == "monster":
            yield Change(name, "status", f"{name} leaves the stage")
        elif was is None or me is None or each.what == "status":
            yield Change(name, "status", f"{name} {_fate(was, me)}", is_grave=True)
        elif "yes" in (each.before, each.after):
            verb = "gains" if each.after else "loses"
            yield Change(name, each.what, f"{name} {verb} the condition “{each.what}”")
        else:
            yield _moved(name, each.what, each.before, each.after)
    for was in old.party.fallen.values():
        if new.get(was.id) is None:
            yield Change(was.name, "status", f"{was.name} {_fate(was, None)}", is_grave=True)
    for was in old.creatures():
        facts = me.facts if (me := new.get(was.id)) else was.facts
        for fact in was.facts | facts:
            if was.facts.get(fact) != facts.get(fact):
                yield _moved(was.name, fact.replace("_", " "), was.facts.get(fact), facts.get(fact))


def _fate(was: Creature | None, me: Creature | None) -> str:
    if me is None:
        return "is removed from the game"
    if was is None:
        return "is back on stage" if me.alive else f"is back on stage, {me.status}"
    return "is alive again" if me.alive else f"is {me.status}"


def _of_fights(before: State, after: State) -> Iterator[Change]:
    old, new = context_for(before, SERVER), context_for(after, SERVER)
    then, now, unit = old.game.combat.fights, new.game.combat.fights, new.rules.combat.round_name
    for id, fight in (then | now).items():
        title = (old if id in then else new).fight_title(fight)
        if id not in now:
            yield Change(title, "its end", f"{title} is no longer going on")
        elif id not in then:
            yield Change(title, "its end", f"{title} goes on, in {unit} {fight.round}")
        elif then[id].round != fight.round:
            yield _moved(title, unit, then[id].round, fight.round)


def _of_the_rest(old: Game, new: Game) -> Iterator[Change]:
    if old.calendar.minutes != new.calendar.minutes:
        yield _moved("The calendar", "time", _time(old), _time(new))
    for kind in ("session", "adventure"):
        then, now = (getattr(game.calendar, kind) for game in (old, new))
        if (then.open, then.number) != (now.open, now.number):
            yield _moved("The calendar", kind, *(e.number if e.open else None for e in (then, now)))
    for place in old.wealth.stores | new.wealth.stores:
        had, has = (_stock(game, place) for game in (old, new))
        about = "The party's store" if place == "party" else "On the ground"
        for name in had | has:
            if had.get(name) != has.get(name):
                yield _moved(about, name, had.get(name), has.get(name))
    for purse in old.wealth.purses | new.wealth.purses:
        if not (old.get(purse) or new.get(purse)):
            had, has = old.numbers(purse), new.numbers(purse)
            for name in had | has:
                if had.get(name, 0) != has.get(name, 0):
                    yield _moved("The party's store", name, had.get(name, 0), has.get(name, 0))


def _time(game: Game) -> str:
    hours, minutes = divmod(game.calendar.minutes % DAY, 60)
    return f"day {game.calendar.day}, {hours}:{minutes:02}"


def _stock(game: Game, place: str) -> dict[str, int]:
    return {item.name: item.count for item in game.wealth.stores.get(place, ())}
