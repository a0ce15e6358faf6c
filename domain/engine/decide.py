"""Looking and deciding under the rules that a campaign has chosen."""

from domain.aggregates.table import Member
from domain.dice.sources import Dice
from domain.engine.perform import perform
from domain.engine.reading import Request
from domain.engine.scene import NO_PAST, Scene
from domain.engine.tx import Tx
from domain.entry import Past
from domain.rulesets import rules_of
from domain.state import State


def scene_for(state: State, member: Member) -> Scene:
    return Scene(state.table, state.seen_by(member), rules_of(state.table), member, state.seq)


def decide(
    state: State, request: Request, sender: Member, at: str, dice: Dice, past: Past = NO_PAST
) -> Tx:
    return perform(state, rules_of(state.table), request, sender, at, dice, past)
