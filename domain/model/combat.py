"""Combat: the open fights, whose phase it is in each, and the monsters on stage."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.model.creature import Creature
from domain.model.event import Event
from domain.model.mappings import without

Side = Literal["party", "foes"]
Phases = tuple[tuple[Side, ...], ...]
"""In order. A phase with both sides in it is simultaneous."""
Outcome = Literal["victory", "defeat", "flight", "surrender", "truce", "avoidance", "draw"]
Departure = Literal["flight", "surrender", "removed"]

SIDES: tuple[Side, ...] = ("party", "foes")


def other(side: Side) -> Side:
    return "foes" if side == "party" else "party"


class Fight(Struct, frozen=True, gc=False):
    id: str
    name: str
    started_by: Side | None
    tags: tuple[str, ...]
    sides: dict[str, Side] = {}
    round: int = 0
    phases: Phases | None = ()
    """What is left of this round; None until its initiative is rolled."""
    actions: dict[str, int] = {}
    """How many each combatant has taken this round."""
    bought: tuple[str, ...] = ()
    surprise: Side | None = None
    """The side that has a free round coming."""
    departure: Departure | None = None
    departed: Side | None = None
    """How someone left and from which side, if nobody has acted since."""

    @property
    def acting(self) -> tuple[Side, ...]:
        return self.phases[0] if self.phases else ()

    def actions_left(self, who: str) -> int:
        return 1 + (who in self.bought) - self.actions.get(who, 0)

    def waits_for(self, creature: Creature) -> bool:
        """Whether this phase is the combatant's, and they have yet to act in it."""
        who = creature.id
        return self.actions_left(who) > 0 and self.sides[who] in self.acting and creature.able


class Combat(Struct, frozen=True, gc=False):
    fights: dict[str, Fight] = {}
    monsters: dict[str, Creature] = {}

    def fight_of(self, who: str | None) -> Fight | None:
        for fight in self.fights.values():
            if who in fight.sides:
                return fight
        return None


class MonsterAppeared(Event, frozen=True, tag="monster.appeared"):
    monster: str
    name: str


class MonsterLeft(Event, frozen=True, tag="monster.left"):
    who: str


class FightStarted(Event, frozen=True, tag="fight.started"):
    fight: str
    name: str
    started_by: Side | None = None
    tags: tuple[str, ...] = ()


class FightEnded(Event, frozen=True, tag="fight.ended"):
    fight: str
    outcome: Outcome
    beaten: Side | None = None
    """The side that fled or surrendered."""


class GroundChanged(Event, frozen=True, tag="ground.changed"):
    fight: str
    tags: tuple[str, ...]


class CombatantJoined(Event, frozen=True, tag="combatant.joined"):
    fight: str
    who: str
    side: Side


class CombatantLeft(Event, frozen=True, tag="combatant.left"):
    fight: str
    who: str
    how: Departure


class RoundBegan(Event, frozen=True, tag="round.began"):
    fight: str
    round: int


class InitiativeWon(Event, frozen=True, tag="initiative.won"):
    fight: str
    phases: Phases


class SurpriseGained(Event, frozen=True, tag="surprise.gained"):
    fight: str
    side: Side


class PhaseEnded(Event, frozen=True, tag="phase.ended"):
    fight: str


class ActionTaken(Event, frozen=True, tag="action.taken"):
    fight: str
    who: str
    deed: str


class ActionBought(Event, frozen=True, tag="action.bought"):
    fight: str
    who: str


InFight = (
    ActionTaken
    | PhaseEnded
    | RoundBegan
    | InitiativeWon
    | CombatantJoined
    | CombatantLeft
    | ActionBought
    | GroundChanged
    | SurpriseGained
)
Staging = FightStarted | FightEnded | MonsterAppeared | MonsterLeft
CombatEvent = InFight | Staging


def apply(combat: Combat, event: Staging) -> Combat:
    fights, monsters = combat.fights, combat.monsters
    match event:
        case MonsterAppeared(monster=id):
            # One who lurked is already known, in full, behind the screen.
            return Combat(fights, {**monsters, id: monsters.get(id) or _unknown(event)})
        case MonsterLeft():
            return Combat(fights, without(monsters, event.who))
        case FightStarted():
            fight = Fight(event.fight, event.name, event.started_by, event.tags)
            return Combat({**fights, fight.id: fight}, monsters)
        case FightEnded():
            return Combat(without(fights, event.fight), monsters)


def _unknown(event: MonsterAppeared) -> Creature:
    return Creature(event.monster, event.name, "monster")


def apply_to_fight(fight: Fight, event: InFight) -> Fight:
    match event:
        case ActionTaken():
            actions = {**fight.actions, event.who: fight.actions.get(event.who, 0) + 1}
            return replace(fight, actions=actions, departure=None)
        case PhaseEnded():
            return replace(fight, phases=(fight.phases or ())[1:])
        case RoundBegan():
            return replace(fight, round=event.round, phases=None, actions={}, bought=())
        case InitiativeWon():
            return replace(fight, phases=event.phases, surprise=None)
        case SurpriseGained():
            return replace(fight, surprise=event.side)
        case CombatantJoined():
            return replace(fight, sides={**fight.sides, event.who: event.side})
        case CombatantLeft():
            sides, side = without(fight.sides, event.who), fight.sides[event.who]
            return replace(fight, sides=sides, departure=event.how, departed=side)
        case ActionBought():
            return replace(fight, bought=(*fight.bought, event.who))
        case GroundChanged():
            return replace(fight, tags=event.tags)
