"""Who can see each thing, once a party has split."""

import re

from msgspec import json

from domain.model.awaits import post_of
from domain.model.creature import Creature
from domain.model.event import WHISPER, Circle
from domain.model.restated import CLOCK, PLAYED
from domain.model.state import UNSPLIT, Fold, Game
from domain.model.step import Steps
from domain.model.table import Member, Scene
from domain.model.wealth import GROUND, POT, scene_above
from domain.text.refusal import Refused

_ID = re.compile(rb'"([cfq]\d+\.\d+)"')


def circle_in(scene: Scene | None) -> Circle | None:
    return Circle(tuple(sorted(scene.members)), scene.name) if scene else None


def _named_in(steps: Steps) -> set[str]:
    return {each.decode() for each in _ID.findall(json.encode(steps))}


def is_common(thing: str) -> bool:
    return thing in (POT, GROUND, CLOCK) or thing.startswith(PLAYED)


class Whereabouts(Fold):
    __slots__ = ()

    @property
    def shown(self) -> Game:
        """What the players see of each thing, wherever it is. The rest is the referees' secret."""
        return self.aside.get(UNSPLIT, self.public)

    def viewers(self, thing: str) -> Circle | None:
        """None for the whole table."""
        game, table = self.game, self.table
        if choice := game.choices.open.get(thing):
            paused = game.choices.paused.get(thing)
            if paused and paused.whisper is not None:
                return Circle(paused.whisper, WHISPER)
            thing = choice.question.who
        if fight := game.combat.fights.get(thing) or game.combat.fight_of(thing):
            players = {me.player for who in fight.sides if (me := game.get(who)) and me.player}
            if (scene := self._scene_of_fight(fight.id, players)) is None:
                return None
            return Circle(tuple(sorted({*scene.members, *players})), scene.name)
        if me := game.get(thing):
            return self._home_of(me)
        if is_common(thing):
            return circle_in(table.scene_of_everyone())
        return circle_in(
            table.private_scene(scene_above(thing)) or table.scene_holding(thing, None)
        )

    def _home_of(self, me: Creature) -> Circle | None:
        leader = self.game.get(me.leader or "") or me
        return circle_in(self.table.scene_holding(me.id, me.player or leader.player))

    def _scene_of_fight(self, id: str, players: set[str]) -> Scene | None:
        """Where it began. If that has closed, it stays private while its players do, together."""
        if scene := self.table.scene_holding(id, None):
            return scene
        scenes = {*map(self.table.scene_of, players)}
        is_unseen = id in self.table.whereabouts and self._is_unpublished(id)
        return scenes.pop() if is_unseen and len(scenes) == 1 else None

    def _is_unpublished(self, thing: str) -> bool:
        combat = self.public.combat
        return thing not in combat.fights and thing not in combat.monsters

    def require_within_reach(self, steps: Steps, member: Member) -> None:
        """What came of a deed on someone out of sight would tell how they are."""
        for id in sorted(_named_in(steps)):
            home, seen = self.viewers(id), self.aside.get(member.id, self.public).get(id)
            if seen and home and member.id not in home.members:
                raise Refused("illegal", f"{seen.name} is elsewhere just now.")

    def circle_of(self, steps: Steps, otherwise: Scene | None = None) -> Circle | None:
        """The one private scene that holds every character whom these steps name, if any does."""
        homes = set()
        for id in _named_in(steps):
            me, home = self.game.get(id), self.viewers(id)
            if home or self.game.combat.fight_of(id) or not me or me.player:
                homes.add(home)
        if len(homes) == 1:
            return homes.pop()
        own = circle_in(otherwise)
        return own if not homes or own in homes else None

    def deadline_circle(self, key: str) -> Circle | None:
        """A deadline is as secret as the choice, the fight or the post that it is for."""
        if post := self.table.open_posts.get(post_of(key) or 0):
            return post.circle
        choice = self.game.choices.open.get(key)
        if choice and choice.audience is not None:
            home = self.viewers(key)
            return Circle(choice.audience, home.within if home else None)
        return self.viewers(key.partition(":")[0])
