"""The one gate that every command passes, whether a member sent it or the rules did for them."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from domain.aggregates.plans import terms_key
from domain.aggregates.table import SERVER, Member
from domain.engine.command import Command
from domain.engine.reading import read_command
from domain.engine.rules import Rules
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.refusal import Refused, require
from domain.step import Steps
from domain.stored import tag_of
from domain.words import listed


def plan(scene: Scene, command: Command) -> Steps:
    if scene.me.role not in command.roles:
        who = listed(f"a {role}" for role in command.roles)
        raise Refused("forbidden", f"Only {who} can send {tag_of(command)}.")
    if command.takes_terms and scene.game.plans.terms:
        key = terms_key(tag_of(command), getattr(command, command.argument or ""))
        if terms := scene.game.plans.terms.get(key):
            command = read_command(scene.rules, to_builtins(command) | terms)
            scene = replace(scene, vouched=tuple(terms))
    return command.plan(scene)


def read_nested(rules: Rules, fields: dict[str, Any]) -> Command:
    """A command inside another. It gets no past of its own, and holds no further command."""
    require("type" in fields, "A command inside another needs its own `type`.", "malformed")
    command = read_command(rules, fields)
    is_plain = type(command).cites is Command.cites and not (
        command.is_internal or command.is_personal
    )
    require(
        is_plain and not fields.keys() & {"command", "commands"},
        f"{tag_of(command)} has to be sent by itself.",
        "malformed",
    )
    return command


def scene_now(tx: Tx, member: Member) -> Scene:
    """What a member would see if the entry ended here."""
    return Scene(tx.table, tx.state(tx.seq, "").seen_by(member), tx.rules, member, tx.seq)


def player_of(tx: Tx, who: str) -> Member:
    return tx.table.members.get(tx[who].player or "", SERVER)


def first_legal(scene: Scene, commands: list[dict[str, Any]]) -> Steps | None:
    for fields in commands:
        try:
            return plan(scene, read_command(scene.rules, fields))
        except Refused:
            continue
    return None
