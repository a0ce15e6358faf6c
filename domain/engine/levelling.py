"""Telling whoever can see a thing how it stands, when it has changed out of their sight."""

from msgspec.structs import replace

from domain.engine.whereabouts import Whereabouts, is_common
from domain.model.event import REFEREES, WHISPER, Circle, Event
from domain.model.restated import Restated, is_choice, is_fight, statement, things
from domain.model.state import UNSPLIT, Game, State
from domain.model.wealth import scene_above

_NOTHING = Game()


class Levelling(Whereabouts):
    __slots__ = ("_whispered", "events", "is_secret")

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.events: list[Event] = []
        self.is_secret = False
        """Some of the entry is within a private scene or a whisper."""
        self._whispered: tuple[str, ...] = ()
        """What is common to all, and a whisper has changed."""

    def write(self, event: Event) -> None:
        """With the audience that it has."""
        self.is_secret |= event.within is not None
        self.events.append(event)
        self.apply(event)

    def level(self) -> None:
        """Show everyone how each thing in their sight stands, and take away what is not."""
        paused, open = self.game.choices.paused, self.game.choices.open
        waiting = {open[id].question.who for id in open if id in paused and paused[id].whisper}
        is_split = any(each.private for each in self.table.scenes.values())
        # What is public comes first, so that its place in the entry tells nothing of the rest.
        for thing in sorted(things(self.public, *self.aside.values()), key=self._is_unchanged):
            is_private = thing in open and open[thing].audience is not None
            # These would tell those outside of what passes in a scene, until they next change.
            is_late = is_split and is_common(thing) and thing not in self._whispered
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
