"""A Strength contest, and a d6 more for an exchange won against the defenceless (H-GRAP4)."""

from dataclasses import replace

from msgspec.structs import asdict

from domain.aggregates.creature import Creature
from domain.burden.settling import OnceSettled
from domain.engine.amending import amended
from domain.engine.rules import Rules
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.house_rules.grappling.defenceless import exposed, is_defenceless
from domain.house_rules.grappling.fit import WIZLOCK, Fit, was_granted_wizlock
from domain.house_rules.grappling.holds import Binds
from domain.house_rules.grappling.moves import CastWizlock
from domain.play.attack import AfterHit, Blow, Harm, Strike
from domain.play.trials import Amount, Faces, counting
from domain.refusal import require
from domain.rulesets.wretches.combat import Clash, Engage
from domain.rulesets.wretches.powers import SPELLS, SPENT, Amend, Cast
from domain.rulesets.wretches.stand_ins.rolls import contest
from domain.step import Steps
from domain.words import find, words


class Tussle(Clash, frozen=True, tag="wretches.tussle"):
    def follow(self, tx: Tx, faces: Faces) -> Steps:
        mine, theirs = self.totals(faces)
        blow = self.blow if mine > theirs else self.riposte if theirs > mine else None
        if blow and Binds() in blow.attack.effects:
            return (AfterHit(blow),)
        usual = super().follow(tx, faces)
        if not (blow and is_defenceless(tx[blow.target], blow.by)):
            return usual
        margin = counting(("margin", sum(s.amount for s in usual if isinstance(s, Harm))))
        harm = Harm(blow.target, blow.attack.name, 0, blow.attack.tags, blow.by)
        return (*exposed(blow.target), Amount(blow.by, "1d6", harm, margin), AfterHit(blow))


class Close(Engage, frozen=True, tag="wretches.close"):
    def run(self, tx: Tx) -> Steps:
        steps = super().run(tx)
        return tuple(Tussle(**asdict(each)) if isinstance(each, Clash) else each for each in steps)


def exploit(rules: Rules) -> Rules:
    def to_hit(tx: Tx, blow: Blow) -> Steps:
        by, target = tx[blow.by], tx[blow.target]
        if (
            Binds() in blow.attack.effects
            or is_defenceless(target, by.id)
            or is_defenceless(by, target.id)
        ):
            return (OnceSettled((target.id, by.id), (Close(blow),)),)
        return rules.to_hit(tx, blow)

    return amended(replace(rules, to_hit=to_hit), {Cast: _as_a_touch})


def _as_a_touch(cast: Cast, scene: Scene, steps: Steps) -> Steps:
    """`cast wizlock` is the same as `wizlock`."""
    me = scene.own(cast.who)
    if words(find(cast.spell, me.listing(SPELLS), str, "spell")) != words(WIZLOCK):
        return steps
    require(len(cast.targets) <= 1, "Wizlock binds one target.")
    return CastWizlock(target=next(iter(cast.targets), None), who=me.id).plan(scene)


def _as_known(me: Creature) -> str | None:
    """It may fill a slot like any spell, or be granted outright."""
    taught = next((each for each in me.listing(SPELLS) if words(each) == words(WIZLOCK)), None)
    return taught or (WIZLOCK if was_granted_wizlock(me) else None)


def cast_wizlock(scene: Scene, me: Creature, touch: Blow) -> Steps:
    name = _as_known(me) or WIZLOCK
    require(name not in me.listing(SPENT), f"{me.name} must rest before casting {name} again.")
    return (Amend(me.id, SPENT, name), Strike(touch))


FIT = Fit(
    contest=contest,
    is_slight=lambda _, me: me.numbers.get("level", 1) <= 1,
    exploit=exploit,
    knows_wizlock=lambda me: _as_known(me) is not None,
    cast_wizlock=cast_wizlock,
)
