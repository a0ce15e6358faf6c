"""Sample campaigns, played through the same rules and dice as any other."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct, json

from domain.engine.decide import scene_for
from domain.engine.rules import Rules
from domain.log.scribe import Charter
from domain.refusal import Refused
from domain.rulesets import RULESETS
from projections.autoplay import next_move
from server.campaign import Seat
from server.hall import Hall, Invitation
from server.settings import write_secret
from server.storage.vault import fresh


class Sample(Struct):
    id: str
    name: str
    tokens: dict[str, str]


async def samples(hall: Hall, data: Path) -> dict[str, Sample]:
    """One for each ruleset. They are made once, and kept in the data folder with their tokens."""
    path = data / "demo.json"
    kept = json.decode(path.read_bytes(), type=dict[str, Sample]) if path.exists() else {}
    for name, rules in RULESETS.items():
        if name not in kept or not await hall.logs.length(kept[name].id):
            kept[name] = await _play(hall, rules)
            write_secret(path, json.encode(kept))
    return kept


async def _play(hall: Hall, rules: Rules) -> Sample:
    founded = await hall.found(Charter(rules.demo.name, rules.name))
    referee = await hall.campaigns.seat(founded.id, founded.token)
    tokens, seats = {referee.member.name: founded.token}, {referee.member.name: referee}
    for name in dict.fromkeys(name for name, _ in rules.demo.script if name not in tokens):
        tokens[name] = (await hall.invite(referee, Invitation(name))).token
        seats[name] = await hall.campaigns.seat(founded.id, tokens[name])
    for name, command in rules.demo.script:
        # The dice are real, so a line of the script may find its character dead.
        with suppress(Refused):
            await _send(hall, seats[name], command)
        while await _anyone_moves(hall, list(seats.values())):
            pass
    return Sample(founded.id, rules.demo.name, tokens)


async def _anyone_moves(hall: Hall, seats: list[Seat]) -> bool:
    for seat in seats:
        if move := next_move(scene_for(seat.campaign.state, seat.member)):
            await _send(hall, seat, move)
            return True
    return False


async def _send(hall: Hall, seat: Seat, command: dict[str, Any]) -> None:
    await hall.journal.send(seat, {"id": fresh(), **command})
