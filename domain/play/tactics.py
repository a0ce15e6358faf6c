"""Taking an action for a creature that nobody is steering just now."""

from domain.aggregates.creature import Creature
from domain.engine.gate import first_legal, player_of, scene_now
from domain.engine.tx import Tx
from domain.play.deeds import Act
from domain.step import Step, Steps


def plain_attack(attacker: Creature, target: str) -> list[dict[str, object]]:
    return [{"type": "combat.attack", "who": attacker.id, "target": target}]


def attack_any(tx: Tx, who: str, targets: tuple[str, ...]) -> Steps:
    """Attack the first of these that the rules allow, or else pass."""
    me, scene = tx[who], scene_now(tx, player_of(tx, who))
    for target in targets:
        if steps := first_legal(scene, tx.rules.tactics(me, target)):
            return steps
    return (Act(who, "pass"),)


class Engage(Step, frozen=True, tag="engage"):
    """Attack whoever is preferred and still standing, and failing that any other enemy."""

    who: str
    preferred: tuple[str, ...] = ()

    def run(self, tx: Tx) -> Steps:
        game, me = tx.game, tx[self.who]
        fight = game.combat.fight_of(me.id)
        if fight is None or not fight.waits_for(me) or game.choices.held_by(me.id):
            return ()
        if tx.lurks(me.id):
            return (Act(me.id, "pass"),)
        enemies = [
            who
            for who, side in fight.sides.items()
            if side != fight.sides[me.id]
            and not tx.lurks(who)
            and (c := game.get(who))
            and c.standing
        ]
        if me.kind == "monster" and enemies:
            # Monsters spread their blows, in a way that needs no dice and moves on each round.
            turn = (list(fight.sides).index(me.id) + fight.round) % len(enemies)
            enemies = enemies[turn:] + enemies[:turn]
        first = [who for who in self.preferred if who in enemies]
        return attack_any(tx, me.id, tuple(dict.fromkeys(first + enemies)))
