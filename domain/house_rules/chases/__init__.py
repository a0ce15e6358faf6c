"""`chases`: a flight through city streets, one runner's contest a round."""

from domain.engine.house_rule import HouseRule, extended
from domain.engine.rules import Asked, Rules
from domain.engine.scene import Scene
from domain.house_rules.chases import commands
from domain.house_rules.chases.pursuit import Fit, pursuit_in
from domain.house_rules.chases.rounds import CHASE, WAYS, undecided
from domain.refusal import require
from domain.state import Game
from domain.step import Steps


def _chores(game: Game) -> tuple[str, ...]:
    pursuit = pursuit_in(game)
    if pursuit is None or undecided(game):
        return ()
    first = "The pursuers are on the scene, and act. " * pursuit.on_scene
    return (f"{first}The chase waits for round {pursuit.round + 1}.",)


def _lay_on(rules: Rules, fit: Fit) -> Rules:
    return extended(
        rules,
        commands.StartChase,
        commands.PlayRound,
        commands.Run,
        commands.AcceptHidingPlace,
        commands.EndChase,
        questions={**rules.questions, CHASE: Asked(tuple(way.name for way in WAYS), ("steps",))},
        order_wordings={**rules.order_wordings, "In a chase, just keep up": f"{CHASE}: follow"},
        chores=lambda game: (*rules.chores(game), *_chores(game)),
    )


def _switch_off(scene: Scene) -> Steps:
    require(not pursuit_in(scene.game), "End the chase before switching `chases` off.")
    return ()


HOUSE_RULE = HouseRule(
    name="chases",
    summary="Flee through city streets: three steps ahead is escape, and one behind is a fight.",
    lay_on=_lay_on,
    switch_off=_switch_off,
)
