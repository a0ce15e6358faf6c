"""`freeform`: posts, dice, deadlines and side initiative, with sheets that players fill in."""

from domain.engine.rules import Rules
from domain.play.commands import SHARED
from domain.play.initiative import higher_d6_first
from domain.referee.damage import DealDamage, Expose
from domain.referee.stage import MonstersAttack
from domain.rulesets.freeform.demo import DEMO
from domain.rulesets.freeform.sheets import CreateCharacter, TakeAction, WriteField
from domain.traits.general import Knack

_NEED_HIT_POINTS = (DealDamage, Expose, MonstersAttack)

RULES = Rules(
    name="freeform",
    summary="The record without the automation: posts, dice, deadlines and sheets of free fields.",
    revision=1,
    commands=(
        TakeAction,
        CreateCharacter,
        WriteField,
        *(command for command in SHARED if command not in _NEED_HIT_POINTS),
    ),
    traits=(Knack,),
    any_monster=True,
    initiative=higher_d6_first,
    demo=DEMO,
)
