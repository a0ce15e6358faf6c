"""Who is shown each event, once a party has split or a deed rides on a whisper.

The rules emit events as if the whole table were present. Here each is given the audience of its
private scene or whisper. Whoever then sees a thing that has changed out of their sight is told how
it stands, by a statement with no history.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

from msgspec import json
from msgspec.structs import replace

from domain.model.calendar import CalendarEvent, TimePassed
from domain.model.choices import ChoiceMade, ChoiceOffered
from domain.model.combat import CombatantJoined, FightEnded, FightStarted, InFight, MonsterAppeared
from domain.model.creature import Creature
from domain.model.deadlines import DeadlineEvent, DeadlineSet, PaceSet
from domain.model.event import REFEREES, WHISPER, Circle, Event
from domain.model.journey import JourneyEvent
from domain.model.library import DefinitionAdded, LibraryEvent, key_of
from domain.model.party import CharacterCreated
from domain.model.plans import TermsPosted, TermsWithdrawn
from domain.model.restated import CLOCK, PLAYED, Restated, is_choice, is_fight, statement, things
from domain.model.state import FOLDS, UNSPLIT, Fold, Game, State
from domain.model.step import Steps
from domain.model.story import Action, RollRevealed, SessionRecapped
from domain.model.table import Member, Scene, TableEvent
from domain.model.wealth import (
    GROUND,
    POT,
    GroundLeft,
    ItemRetrieved,
    ItemStored,
    ground_in,
    scene_above,
)
from domain.text.refusal import Refused

_FOR_THE_TABLE = frozenset(
    {*get_args(TableEvent | LibraryEvent | CalendarEvent), TermsPosted, TermsWithdrawn}
    | {PaceSet, RollRevealed, SessionRecapped}
) - {TimePassed}
_ID = re.compile(rb'"([cfq]\d+\.\d+)"')
_NOTHING = Game()


def _circle(scene: Scene | None) -> Circle | None:
    return Circle(tuple(sorted(scene.members)), scene.name) if scene else None


def _is_common(thing: str) -> bool:
    return thing in (POT, GROUND, CLOCK) or thing.startswith(PLAYED)


def _subject(event: Event) -> str | None:
    match event:
        case _ if isinstance(event, InFight | FightEnded):
            return event.fight
        case ChoiceOffered():
            return event.question.who
        case ItemStored() | ItemRetrieved():
            return event.place
        case GroundLeft():
            return GROUND
        case DefinitionAdded():
            return PLAYED + key_of(event.definition)
        case _ if isinstance(event, TimePassed | JourneyEvent):
            return CLOCK
        case _:
            return getattr(event, "who", None)


class Screen(Fold):
    __slots__ = ("_whispered", "circle", "events", "is_secret", "may_refuse", "sender")

    def __init__(self, state: State, sender: Member) -> None:
        super().__init__(state)
        self.sender = sender
        self.events: list[Event] = []
        self.circle: Circle | None = None
        """Where the step in hand happens."""
        self.is_secret = False
        """Some of the entry is within a private scene or a whisper."""
        self.may_refuse = False
        """No die has been drawn yet, so a refusal could not depend on one."""
        self._whispered: tuple[str, ...] = ()

    @property
    def shown(self) -> Game:
        """What the players see of each thing, wherever it is. The rest is the referees' secret."""
        return self.aside.get(UNSPLIT, self.public)

    @property
    def seen(self) -> Game:
        """What those who watch the step in hand can see."""
        if self.circle and self.circle.within and self.circle.members:
            return self.aside.get(self.circle.members[0], self.public)
        return self.public

    @contextmanager
    def inside(self, circle: Circle | None) -> Iterator[None]:
        outer, self.circle = self.circle, circle
        try:
            yield
        finally:
            self.circle = outer

    def write(self, event: Event) -> None:
        """With the audience that it has."""
        self.is_secret |= event.within is not None
        self.events.append(event)
        self.apply(event)

    def viewers(self, thing: str) -> Circle | None:
        """None for the whole table."""
        game, table = self.game, self.table
        if choice := game.choices.open.get(thing):
            paused = game.choices.paused.get(thing)
            if paused and paused.whisper is not None:
                return Circle(paused.whisper, WHISPER)
            thing = choice.question.who
        if fight := game.combat.fights.get(thing) or game.combat.fight_of(thing):
            if (scene := self._begun_in(fight.id)) is None:
                return None
            players = (me.player for who in fight.sides if (me := game.get(who)) and me.player)
            return Circle(tuple(sorted({*scene.members, *players})), scene.name)
        if me := game.get(thing):
            if me.kind == "monster":
                return _circle(self._begun_in(thing))
            return self._home_of(me)
        if _is_common(thing):
            return _circle(table.scene_of_everyone())
        return _circle(table.private_scene(scene_above(thing)))

    def _home_of(self, character: Creature) -> Circle | None:
        leader = self.game.get(character.leader or "") or character
        return _circle(self.table.scene_of(character.player or leader.player))

    def _is_unpublished(self, thing: str) -> bool:
        combat = self.public.combat
        return thing not in combat.fights and thing not in combat.monsters

    def _begun_in(self, thing: str) -> Scene | None:
        name = self.table.whereabouts.get(thing) if self._is_unpublished(thing) else None
        return self.table.private_scene(name)

    def circle_of(self, steps: Steps, otherwise: Scene | None = None) -> Circle | None:
        """The one private scene that holds every character whom these steps name, if any does."""
        homes = set()
        for id in {each.decode() for each in _ID.findall(json.encode(steps))}:
            me, home = self.game.get(id), self.viewers(id)
            if home or self.game.combat.fight_of(id) or not me or me.player:
                homes.add(home)
        if len(homes) == 1:
            return homes.pop()
        own = _circle(otherwise)
        return own if not homes or own in homes else None

    def circle_for(self, thing: str | None) -> Circle | None:
        """Who is to be told of something that now happens to a thing."""
        home, here = self.viewers(thing) if thing else None, self.circle
        if home and here and here.within == WHISPER:
            return Circle(tuple(each for each in here.members if each in home.members), WHISPER)
        return home or here

    def deadline_circle(self, key: str) -> Circle | None:
        """A deadline is as secret as the choice or the fight that it is for."""
        choice = self.game.choices.open.get(key)
        if choice and choice.audience is not None:
            home = self.viewers(key)
            return Circle(choice.audience, home.within if home else None)
        return self.viewers(key.partition(":")[0])

    def screened(self, event: Event) -> Event:
        """An event that would be public, with the audience that it must have."""
        if type(event) in _FOR_THE_TABLE and not getattr(event, "in_play", False):
            if self.circle and self.circle.within == WHISPER:
                self._refuse("That is the whole table's business, so it cannot be whispered.")
            return event
        circle = self._audience(event)
        if type(event) is ItemStored and event.place == GROUND and circle and circle.within:
            event = replace(event, place=ground_in(circle.within))
        if type(event) in FOLDS:
            self._prepare(event, circle)
        if circle is None:
            return event
        members = circle.members
        if type(event) is Action:  # A deputy who is elsewhere still checks what they sent.
            members = tuple(sorted({*members, self.sender.id}))
        return replace(event, audience=members, within=circle.within)

    def _audience(self, event: Event) -> Circle | None:
        here = self.circle
        match event:
            case DeadlineSet():
                return self.deadline_circle(event.key)
            case _ if isinstance(event, DeadlineEvent):
                return self.table.deadlines.circles.get(getattr(event, "key", ""))
            case ChoiceMade() if event.choice in self.game.choices.open:
                return self.viewers(event.choice)
            case CharacterCreated(character=new):
                return here or self._home_of(new)
            case FightStarted() if here and here.within == WHISPER:
                self._refuse("A fight cannot be whispered. Open a private scene for it.")
                return None
            case _ if isinstance(event, InFight | FightEnded):
                return self._in_fight(event)
            case _:
                return self.circle_for(_subject(event))

    def _in_fight(self, event: InFight | FightEnded) -> Circle | None:
        here, there = self.circle, self.viewers(event.fight)
        if type(event) is CombatantJoined and (me := self.game.get(event.who)) and me.player:
            home = self.viewers(me.id)
            if (home and home.within) != (there and there.within):
                self._refuse(
                    f"{me.name} is not in the same private scene as the others in that fight. "
                    "Say who is in the `party`, or move their player first."
                )
        if here and here.within != (there and there.within):
            is_covered = there and {*there.members} <= {*here.members}
            if not is_covered:
                name = self.game.combat.fights[event.fight].name
                self._refuse(f"That cannot be hidden: all who watch “{name}” would see it done.")
        return there

    def _prepare(self, event: Event, circle: Circle | None) -> None:
        """An event changes a thing as it stands, so its readers must first have it so."""
        subject = _subject(event)
        if subject and circle and _is_common(subject):
            if circle.within == WHISPER:
                self._whispered += (subject,)
            elif subject in (POT, GROUND) and not (self.viewers(subject) or self.sender.is_referee):
                self._refuse("That is shared with those outside your scene, and is out of reach.")
        if self.aside and subject and type(event) is not MonsterAppeared:
            self.restate(subject, circle)
            if type(event) is CombatantJoined and event.who in self.shown.party.characters:
                self.restate(event.who, circle)

    def _refuse(self, why: str) -> None:
        if self.may_refuse:
            raise Refused("illegal", why)

    def level(self) -> None:
        """Show everyone how each thing in their sight stands, and take away what is not."""
        paused, open = self.game.choices.paused, self.game.choices.open
        waiting = {open[id].question.who for id in open if id in paused and paused[id].whisper}
        is_split = any(each.private for each in self.table.scenes.values())
        # What is public comes first, so that its place in the entry tells nothing of the rest.
        for thing in sorted(things(self.public, *self.aside.values()), key=self._is_unchanged):
            is_private = thing in open and open[thing].audience is not None
            # These would tell those outside of what passes in a scene, until they next change.
            is_late = is_split and _is_common(thing) and thing not in self._whispered
            circle = self.viewers(thing)
            if not (is_private or thing in waiting or (is_late and circle is None)):
                known = statement(_NOTHING, thing) if self._is_left(thing, circle) else None
                self.restate(thing, circle, known, withdraws=True)

    def _is_unchanged(self, thing: str) -> bool:
        if self.viewers(thing) or self._is_left(thing, None):
            return True
        return statement(self.public, thing) == statement(self.shown, thing)

    def _is_left(self, thing: str, circle: Circle | None) -> bool:
        """What stays in a scene that has closed goes behind the screen."""
        name = scene_above(thing)
        if thing in self.game.combat.monsters and not self.game.combat.fight_of(thing):
            name = self.table.whereabouts.get(thing) if self._is_unpublished(thing) else None
        return circle is None and name is not None

    def restate(
        self,
        thing: str,
        circle: Circle | None,
        known: Restated | None = None,
        truth: Restated | None = None,
        withdraws: bool = False,
    ) -> None:
        """Make a thing stand as `known` to a circle, and as `truth` to the referees.

        By default each is as it stands now. A statement changes the referees' fold along with its
        readers', so the truth is stated last.
        """
        known = known or statement(self.shown, thing)
        truth = truth or statement(self.game, thing)
        if circle and withdraws:
            self._withdraw(thing, circle)
        if is_published := circle is None and statement(self.public, thing) != known:
            self.write(known)
        readers = (*circle.members, UNSPLIT) if circle else tuple(self.aside)
        stale = [r for r in readers if statement(self.aside.get(r, self.public), thing) != known]
        if stale:
            members = circle.members if circle else tuple(sorted({*stale} - {UNSPLIT}))
            within = circle.within if circle else WHISPER
            self.write(replace(known, audience=members, within=within))
        # Always, after a public one, or the table would learn whether anything was left out.
        if is_published or statement(self.game, thing) != truth:
            self.write(replace(truth, audience=REFEREES))

    def _withdraw(self, thing: str, circle: Circle) -> None:
        """An outsider keeps a sheet as they last saw it, but no fight, question or scenery."""
        is_scenery = scene_above(thing) or (
            thing in self.game.combat.monsters and self._is_unpublished(thing)
        )
        if not (is_fight(thing) or is_choice(thing) or is_scenery):
            return
        gone = statement(_NOTHING, thing)
        if statement(self.public, thing) != gone:
            self.write(gone)
        outside = sorted(self.aside.keys() - {*circle.members, UNSPLIT})
        if holders := tuple(m for m in outside if statement(self.aside[m], thing) != gone):
            self.write(replace(gone, audience=holders))
