"""Spending a combatant's action, which every command that acts in a fight goes through."""

from collections.abc import Iterable

from domain.aggregates.combat import ActionTaken
from domain.aggregates.creature import Creature
from domain.engine.command import Pick, picks
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.play.choosing import claimed
from domain.play.monsters import unmask
from domain.refusal import Refused
from domain.step import Step, Steps


class Act(Step, frozen=True, tag="act"):
    who: str
    deed: str
    steps: Steps = ()

    def run(self, tx: Tx) -> Steps:
        # The referee may have taken days over a claim, and the fight may have moved on.
        fight = tx.game.combat.fight_of(self.who)
        if fight is None or not fight.waits_for(tx[self.who]):
            return ()
        if self.steps and tx.lurks(self.who):
            unmask(tx, self.who, next(iter(tx[self.who].listing("disguise")), None))
        tx.emit(ActionTaken(fight.id, self.who, self.deed))
        return (*self.steps, AfterAction(self.who)) if self.steps else ()


class AfterAction(Step, frozen=True, tag="after_action"):
    who: str

    def run(self, tx: Tx) -> Steps:
        return tx.rules.after_action(tx, tx[self.who])


def require_allowed(
    actor: Creature, deed: str, target: Creature | None = None, weapon: str = ""
) -> None:
    for trait in actor.hooks:
        if why := trait.forbids(actor, deed, target.id if target else "", weapon):
            raise Refused("illegal", why)
    if target:
        for trait in target.hooks:
            if why := trait.shelters(target, actor.id):
                raise Refused("illegal", why)


def act(
    scene: Scene,
    actor: Creature,
    deed: str,
    steps: Steps,
    claims: Iterable[str] = (),
    about: str | None = None,
    secret: bool = False,
) -> Steps:
    """In a fight a deed takes the actor's action; outside one it is simply done."""
    require_allowed(actor, deed)
    if fight := scene.game.combat.fight_of(actor.id):
        if fight.sides[actor.id] not in fight.acting:
            raise Refused("not_your_turn", f"{actor.name} must wait: the other side is acting.")
        if fight.actions_left(actor.id) < 1:
            round = scene.rules.round_name
            raise Refused("not_your_turn", f"{actor.name} has already acted this {round}.")
        steps = (Act(actor.id, deed, steps),)
    return claimed(scene, actor.id, claims, steps, about, secret)


def opponent(scene: Scene, actor: Creature, typed: str | None) -> Creature:
    """Someone else in the actor's fight. With no name, the only enemy left."""
    fight = scene.fight_of(actor)
    if typed is None:
        only, *more = enemies(scene, actor) or (None,)
        if only is None or more:
            raise Refused("ambiguous", f"Say which `target` {actor.name} goes for.")
        typed = str(only.value)
    target = scene.living(typed)
    if target.id == actor.id:
        raise Refused("illegal", f"{actor.name} cannot be their own target.")
    if target.id not in fight.sides:
        raise Refused("illegal", f"{target.name} is not in this fight.")
    return target


def enemies(scene: Scene, actor: Creature) -> tuple[Pick, ...]:
    sides = scene.fight_of(actor).sides
    others = (scene.creature(who) for who, side in sides.items() if side != sides[actor.id])
    return picks(each for each in others if each.alive)


def due(scene: Scene) -> list[Creature]:
    """The sender's combatants who have an action to take now."""
    return [each for each in scene.controlled() if scene.is_due(each)]
