"""Nobody dodges: a shot is always an attack check (H-GUN2)."""

from msgspec.structs import asdict

from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.house_rules.firearms.fit import Fit
from domain.house_rules.firearms.loading import loaded_in
from domain.play.trials import added
from domain.refusal import require
from domain.rulesets.desperate import turns
from domain.rulesets.desperate.rolls import RollCheck
from domain.step import Runnable, Steps


class BandedCheck(RollCheck, frozen=True, tag="desperate.banded_check"):
    graze: Steps = ()

    def follow(self, tx: Tx, faces: tuple[int, ...]) -> Steps:
        return self.graze if faces[0] == added(self.shifts) else super().follow(tx, faces)


def band(step: Runnable, graze: Steps) -> Runnable:
    return BandedCheck(**asdict(step), graze=graze) if isinstance(step, RollCheck) else step


class BuyAction(turns.BuyAction, frozen=True, tag="action.buy"):
    """Spend an Action Point on a second action this turn."""

    def plan(self, scene: Scene) -> Steps:
        me = self.actor(scene)
        require(not loaded_in(scene.game, me, ago=0), f"Loading takes {me.name}'s whole turn.")
        return super().plan(scene)


FIT = Fit(missile="missile", dodge=None, band=band, commands=(BuyAction,))
