"""Taking an action for a creature that nobody is steering just now."""

from domain.engine.gate import context_now, first_legal, player_of
from domain.engine.tx import Tx
from domain.mechanics.creatures.deeds import Act
from domain.model.step import Step, Steps


def attack_any(tx: Tx, who: str, targets: tuple[str, ...]) -> Steps:
    """Attack the first of these that the rules allow, or else pass."""
    me, context = tx[who], context_now(tx, player_of(tx, who))
    for target in targets:
        if steps := first_legal(context, tx.rules.combat.tactics(me, target)):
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
