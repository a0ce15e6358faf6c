"""Where a chase stands. It is a condition on the leading pursuer, which the whole table sees."""

from domain.engine.rules import Rules
from domain.engine.tx import Tx
from domain.mechanics.creatures.conditions import end
from domain.model.creature import Condition, ConditionGained, Creature
from domain.model.state import Game
from domain.model.trait import Trait
from domain.text.words import counted

IN_PURSUIT = "in pursuit"
ESCAPED_AT, CAUGHT_AT = 3, -1


class Pursuit(Trait, frozen=True, tag="chases.pursuit"):
    runners: tuple[str, ...]
    """Whoever rolls next is first."""
    pursuers: tuple[str, ...]
    steps: int = 0
    round: int = 0
    on_scene: bool = False
    destination: str | None = None

    def explain(self) -> str:
        parts = [
            self.round and f"round {self.round}",
            f"the party leads by {counted(self.steps, 'step')} of {ESCAPED_AT}",
            self.on_scene and "the pursuers are on the scene",
            self.destination and f"making for {self.destination}",
        ]
        return "; ".join(part for part in parts if isinstance(part, str))


def dexterity(rules: Rules, me: Creature) -> int:
    """Among equals, runners go in the order that they joined."""
    return rules.sheet.score(me, "dexterity")


def _bearer(game: Game) -> Creature | None:
    """A fight with the pursuers overtakes the chase."""
    bearers = (each for each in game.combat.monsters.values() if each.bearing(Pursuit))
    return next((each for each in bearers if not game.combat.fight_of(each.id)), None)


def pursuit_in(game: Game) -> Pursuit | None:
    bearer = _bearer(game)
    return bearer.bearing(Pursuit)[0] if bearer else None


def still_in(game: Game, ids: tuple[str, ...]) -> list[Creature]:
    present = (game.get(who) for who in ids if not game.combat.fight_of(who))
    return [each for each in present if each and each.alive]


def keep(tx: Tx, pursuit: Pursuit) -> str:
    """Gives the leading pursuer."""
    leader, before = still_in(tx.game, pursuit.pursuers)[0], _bearer(tx.game)
    if before and before.id != leader.id:
        forget(tx, "another leads")
    tx.emit(ConditionGained(leader.id, Condition(IN_PURSUIT, traits=(pursuit,))))
    return leader.id


def forget(tx: Tx, reason: str) -> None:
    if bearer := _bearer(tx.game):
        for condition in (each for each in bearer.conditions if each.name == IN_PURSUIT):
            end(tx, bearer.id, condition, reason)
