"""What a creature does with its action when it is only told whom to go for, best first."""

from domain.engine.parts import plain_attack
from domain.model.creature import Creature
from domain.rulesets.desperate.magic import known_magic
from domain.rulesets.desperate.volleys import Volley


def tactics(me: Creature, target: str) -> list[dict[str, object]]:
    tries = plain_attack(me, target)
    if me.kind != "monster" and (magic := known_magic(me)):
        spell: dict[str, object] = {"type": "spell.attack", "who": me.id, "target": target}
        tries[:0] = (spell | {"types": (each,)} for each in magic)
    for volley in me.bearing(Volley):
        tries.insert(
            0, {"type": "combat.volley", "who": me.id, "targets": [target] * volley.left(me)}
        )
    return [*tries, {"type": "hold.escape", "who": me.id}] if me.conditions else tries
