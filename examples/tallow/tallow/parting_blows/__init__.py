"""A house rule for any game that has attacks."""

import hardtack_rules as ht


class PartingBlows(ht.HouseRule):
    name = "parting_blows"
    summary = "Whoever flees a fight is struck at as they go."
    needs = ("attacks",)

    def on_move(self, tx: ht.Tx, me: ht.Creature, how: ht.Movement) -> ht.Steps:
        """PB1."""
        fight = tx.game.combat.fight_of(me.id)
        if how != "flight" or fight is None:
            return ()
        for foe in ht.combatants(tx.game, fight):
            if foe.able and fight.sides[foe.id] != fight.sides[me.id] and not tx.lurks(foe.id):
                return (ht.Strike(ht.Blow(foe.id, me.id, tx.rules.combat.weapons(foe)[0])),)
        return ()
