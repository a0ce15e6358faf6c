"""Giving standing orders, and declaring an action ahead."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from domain.aggregates.choices import Choices
from domain.aggregates.combat import Combat
from domain.aggregates.creature import Creature
from domain.aggregates.plans import (
    MONSTERS,
    ActionDeclared,
    Declaration,
    Deed,
    OrdersSet,
    Standing,
)
from domain.by_post.unattended import end_declaration, plans_audience
from domain.engine.command import Nested, Offer, OpenCommand, Pick, picks
from domain.engine.gate import plan, player_of, read_nested, scene_now
from domain.engine.orders import read_orders
from domain.engine.procedure import Ask, answer
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.event import REFEREES
from domain.play.deeds import Act, enemies
from domain.refusal import require
from domain.step import Step, Steps
from domain.words import Line, Name, words


class GiveOrders(Step, frozen=True, tag="give_orders"):
    who: str
    standing: Standing

    def run(self, tx: Tx) -> Steps:
        audience = REFEREES if self.who == MONSTERS else plans_audience(tx[self.who])
        tx.emit(OrdersSet(self.who, self.standing, audience=audience))
        return (ApplyOrders(),)


class ApplyOrders(Step, frozen=True, tag="apply_orders"):
    """To the choices that were open already."""

    def run(self, tx: Tx) -> Steps:
        for id in tuple(tx.game.choices.open):
            choice = tx.game.choices.open.get(id)
            if choice is None or tx.game.get(choice.question.who) is None:
                continue
            if option := tx.ready_answer(choice.question):
                answer(tx, choice, option, by="orders")
        return ()


class SetOrders(OpenCommand, frozen=True, tag="orders.set"):
    """Give standing orders. A referee can give them to `monsters`, for all of them."""

    verb: ClassVar = "orders"
    argument: ClassVar = "orders"

    orders: Annotated[
        Annotated[tuple[Line, ...], Meta(max_length=100)] | None,
        Meta(description="The first that fits is followed. Such as: attack: reroll if ap >= 2"),
    ] = None
    who: Name | None = None
    default: Annotated[Deed | None, Meta(description="What to do when nobody says")] = None
    at_once: Annotated[bool | None, Meta(description="Do that without waiting")] = None

    def _subject(self, scene: Scene) -> Creature | None:
        for_all = scene.me.is_referee and words(self.who or "") == (MONSTERS,)
        return None if for_all else scene.own(self.who)

    def plan(self, scene: Scene) -> Steps:
        subject, plans = self._subject(scene), scene.game.plans
        who = subject.id if subject else MONSTERS
        if subject and subject.player:
            standing = plans.of(who, is_played=True)
        else:
            given = plans.standing.get(who) or plans.standing.get(MONSTERS)
            standing = given or Standing(default="attack")
        if self.orders is not None:
            standing = replace(standing, orders=read_orders(scene.rules, self.orders))
        at_once = standing.at_once if self.at_once is None else self.at_once
        standing = replace(standing, default=self.default or standing.default, at_once=at_once)
        return (GiveOrders(who, standing),)

    def stands_in_for(self, scene: Scene) -> str | None:
        subject = self._subject(scene)
        return subject.player if subject else None

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        who = picks(scene.controlled()) + (Pick(MONSTERS, "All monsters"),) * scene.me.is_referee
        worded = tuple(Pick(text, wording) for wording, text in scene.rules.order_wordings.items())
        choices = {"who": who, "orders": (*worded, Pick("usual", "The usual orders"))}
        return (Offer(choices=choices, needs=("who",)),)


def _as_if_due(scene: Scene, actor: Creature) -> Scene:
    """The scene as it will be when the actor's phase comes, if nothing else changes."""
    game, fight = scene.game, scene.fight_of(actor)
    fights = {fight.id: replace(fight, phases=((fight.sides[actor.id],),), actions={})}
    actor = replace(actor, conditions=tuple(c for c in actor.conditions if not c.helpless))
    party, monsters = game.party, game.combat.monsters
    if actor.id in monsters:
        monsters = {**monsters, actor.id: actor}
    else:
        party = replace(party, characters={**party.characters, actor.id: actor})
    return replace(
        scene, game=replace(game, party=party, combat=Combat(fights, monsters), choices=Choices())
    )


def _takes_an_action(steps: Steps) -> bool:
    return any(
        isinstance(step, Act)
        or (isinstance(step, Ask) and any(map(_takes_an_action, step.branches)))
        for step in steps
    )


def _vet(scene: Scene, actor: Creature, commands: tuple[Nested, ...]) -> None:
    later = _as_if_due(scene, actor)
    for fields in commands:
        command = read_nested(scene.rules, {**fields, "who": actor.id})
        require(command.is_public() or actor.kind == "monster", "A secret cannot be declared.")
        require(_takes_an_action(plan(later, command)), f"{fields['type']} is not an action.")


class Queue(Step, frozen=True, tag="queue"):
    who: str
    commands: tuple[Nested, ...]

    def run(self, tx: Tx) -> Steps:
        if tx.sender.is_referee and tx[self.who].player:
            # It will run as the player's and the party will read it, so it names nothing hidden.
            scene = scene_now(tx, player_of(tx, self.who))
            _vet(scene, scene.creature(self.who), self.commands)
        declaration = Declaration(self.commands, tx.orders.get(self.who, ()))
        tx.emit(ActionDeclared(self.who, declaration, audience=plans_audience(tx[self.who])))
        return ()


class Declare(OpenCommand, frozen=True, tag="action.declare"):
    """Queue your next action, with fallbacks. It runs when your phase comes, or now if it has."""

    verb: ClassVar = "declare"
    argument: ClassVar = "commands"

    commands: Annotated[tuple[Nested, ...], Meta(min_length=1, max_length=5)]
    who: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        actor = scene.own(self.who)
        for named in (each["who"] for each in self.commands if isinstance(each.get("who"), str)):
            require(scene.creature(named).id == actor.id, f"This declaration is {actor.name}'s.")
        _vet(scene, actor, self.commands)
        commands = tuple({k: v for k, v in each.items() if k != "who"} for each in self.commands)
        return (Queue(actor.id, commands),)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        for actor in scene.controlled():
            if actor.kind != "monster" and scene.game.combat.fight_of(actor.id):
                # The foes that a referee sees may be hidden, and a declaration is public.
                foes = () if scene.me.is_referee else enemies(scene, actor)
                plain = [scene.rules.tactics(actor, str(foe.value))[:1] for foe in foes]
                commands = [each[0] for each in plain if each][:2] or [{"type": "combat.pass"}]
                label = f"{actor.name}: declare ahead"
                yield Offer(label=label, given={"who": actor.id}, example={"commands": commands})


class Unqueue(Step, frozen=True, tag="unqueue"):
    who: str

    def run(self, tx: Tx) -> Steps:
        end_declaration(tx, self.who, "withdrawn")
        return ()


class Withdraw(OpenCommand, frozen=True, tag="action.withdraw"):
    """Take back a declared action."""

    verb: ClassVar = "undeclare"
    argument: ClassVar = "who"

    who: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        actor = scene.own(self.who)
        require(actor.id in scene.game.plans.declared, f"{actor.name} has declared nothing.")
        return (Unqueue(actor.id),)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return (Offer(choices={"who": picks(scene.controlled())}, needs=("who",)),)
