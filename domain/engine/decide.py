"""Deciding a command. It reads only state, command, sender, time and dice, so it can be redone."""

from domain.aggregates.table import Member, RulesRevised
from domain.dice.sources import Dice, Hand
from domain.engine.command import Command
from domain.engine.procedure import run
from domain.engine.reading import Request
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.play.rounds import carry_on
from domain.refusal import Refused, require
from domain.rulesets import rules_of
from domain.state import State
from domain.step import Steps
from domain.stored import tag_of
from domain.story import Action, MemberRepresented
from domain.words import listed


def scene_for(state: State, member: Member) -> Scene:
    return Scene(state.table, state.seen_by(member), rules_of(state.table), member, state.seq)


def plan(scene: Scene, command: Command) -> Steps:
    """The one gate: who may send a command, and whether it is legal."""
    if scene.me.role not in command.roles:
        who = listed(f"a {role}" for role in command.roles)
        raise Refused("forbidden", f"Only {who} can send {tag_of(command)}.")
    return command.plan(scene)


def decide(state: State, request: Request, sender: Member, at: str, dice: Dice) -> Tx:
    envelope, command = request.envelope, request.command
    scene = scene_for(state, sender)
    if envelope.as_ is not None:
        scene = scene_for(state, _represented(scene, envelope.as_))
    steps = plan(scene, command)

    tx = Tx(state, scene.rules, sender, at, dice)
    # A referee's words can name what is hidden, whatever the command.
    is_public = command.is_public() and not sender.is_referee
    tx.emit(Action(request.logged(), audience=None if is_public else (sender.id,)))
    if scene.me.id != sender.id:
        tx.emit(MemberRepresented(scene.me.id))
    if scene.rules.revision > state.table.revision:
        tx.emit(RulesRevised(scene.rules.revision))
    if envelope.faces is not None:
        require(
            state.table.options["table_dice"],
            "This campaign rolls the server's dice. The referee can turn on `table_dice`.",
            "bad_faces",
        )
        tx.hand, tx.must_throw = Hand(envelope.faces), True

    run(tx, steps)
    # What the command sets off (the next initiative, say) is not the sender's to throw.
    tx.must_throw = False
    if tx.game is not state.game:
        carry_on(tx)
    if tx.hand:
        tx.hand.require_empty()
    return tx


def _represented(scene: Scene, typed: str) -> Member:
    member = scene.member(typed)
    require(
        scene.me.is_referee or member.id == scene.me.id,
        f"Only a referee can act as {member.name}.",
        "forbidden",
    )
    return member
