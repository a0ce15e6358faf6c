"""`freeform`: posts, dice, deadlines and side initiative, with sheets that players fill in."""

from domain.engine.parts import CombatRules, ContentRules, HealthRules, nothing
from domain.engine.rules import Rules
from domain.rulesets.freeform.demo import DEMO
from domain.rulesets.freeform.sheets import CreateCharacter, TakeAction, WriteField

RULES = Rules(
    name="freeform",
    summary="The record without the automation: posts, dice, deadlines and sheets of free fields.",
    commands=(TakeAction, CreateCharacter, WriteField),
    combat=CombatRules(tactics=lambda *_: []),
    health=HealthRules(fall=nothing),
    content=ContentRules(any_monster=True, fill_in=lambda monster: monster, vet_damage=nothing),
    demo=DEMO,
)
