"""As many slots as the best score, and death and dismemberment when they are full (H-BURD1)."""

from msgspec.structs import replace

from domain.aggregates.creature import Creature
from domain.burden.encumbrances import INJURIES, Burden, count_of
from domain.burden.full import Survive
from domain.engine.house_rule import extended
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.house_rules.burden_slots.fit import Fit
from domain.play.attack import Harm
from domain.play.deeds import require_allowed
from domain.rulesets.pilgrim import downtime
from domain.rulesets.pilgrim.combat import fall
from domain.rulesets.pilgrim.creation import CreateCharacter, Hire, Trade
from domain.rulesets.pilgrim.magic import Cast, GrantPrayer, Learn
from domain.rulesets.pilgrim.perils import ChangeScore, RecordInjury
from domain.rulesets.pilgrim.scores import ATTRIBUTES, score
from domain.rulesets.pilgrim.throwaways import BringInSpare
from domain.step import Steps
from domain.words import find


def _capacity(me: Creature) -> int | None:
    return None if me.kind == "monster" else max(0, *(score(me, each) for each in ATTRIBUTES))


def _book(me: Creature) -> tuple[str, ...]:
    return (*me.listing("spells"), *me.listing("prayers"))


def _when_full(tx: Tx, me: Creature, harm: Harm) -> Steps:
    at_zero = replace(me, numbers=me.numbers | {"hp": 0})
    return (*fall(tx, at_zero, replace(harm, amount=1)), Survive(me.id))


def _if_in_a_slot(cast: Cast, scene: Scene, steps: Steps) -> Steps:
    me = scene.own(cast.who)
    require_allowed(me, "cast", weapon=find(cast.spell, _book(me), str, "spell or prayer"))
    return steps


class Treat(downtime.Treat, frozen=True, tag="wounds.treat"):
    """An Average Alchemy check removes 1 injury, once a day for each patient."""

    def plan(self, scene: Scene) -> Steps:
        patient, party = scene.living(self.patient), scene.game.party
        if patient.id in party.characters:
            # The treatment asks for a patient who is short of hit points.
            is_hurt = count_of(patient, INJURIES) or not patient.standing
            hp = patient.numbers["max_hp"] - bool(is_hurt)
            seen = {patient.id: replace(patient, numbers=patient.numbers | {"hp": hp})}
            party = replace(party, characters=party.characters | seen)
            scene = replace(scene, game=replace(scene.game, party=party))
        return super().plan(scene)


FIT = Fit(
    burden=Burden(capacity=_capacity, powers=_book, when_full=_when_full),
    prepare=lambda rules: extended(rules, Treat),
    creators=(CreateCharacter, Hire, BringInSpare),
    unsettling=(Trade, Learn, GrantPrayer, ChangeScore, RecordInjury),
    amendments={Cast: _if_in_a_slot},
)
