"""The five tiers, and what each does to its bearer (H-ENC5 to H-ENC9)."""

from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from domain.dice.throw import Modifier
from domain.engine.attempt import Attempt
from domain.mechanics.checks.rolls import counting
from domain.model.creature import Condition, Creature
from domain.model.trait import Trait
from domain.text.refusal import require

Tier = Literal["unencumbered", "light", "encumbered", "heavy", "overloaded"]
TIERS: tuple[Tier, ...] = get_args(Tier)
UNENCUMBERED, LIGHT, ENCUMBERED, HEAVY, OVERLOADED = range(5)
FEET = (120, 120, 90, 60, 30)
DEX = (0, 0, -1, -2, -2)

EFFORT, AGILITY = "effort", "agility"
Effort = Annotated[
    Literal["athletics", "climb", "swim", "jump"] | None,
    Meta(description="The kind of exertion, which a load may hinder"),
]
Agility = Annotated[bool, Meta(description="It takes agility, which a load may hinder")]

_NAMES = ("", "lightly laden", "encumbered", "heavily laden", "overloaded")
_LIMITS = (
    "",
    "may tell in swimming, climbing or balance",
    "disadvantage on athletics and initiative",
    "disadvantage on athletics and initiative; no casting, swimming or jumping",
    "disadvantage on everything; no running, fighting, casting, swimming or jumping",
)
_BARRED = {
    "cast": (HEAVY, "cast"),
    "flee": (OVERLOADED, "run"),
    **dict.fromkeys(("attack", "volley", "grapple"), (OVERLOADED, "fight")),
}


class Laden(Trait, frozen=True, tag="rough_encumbrance.laden"):
    tier: int

    def explain(self) -> str:
        dex = [f"Dexterity penalty {DEX[self.tier]}"] if DEX[self.tier] else []
        return "; ".join([*dex, _LIMITS[self.tier]])

    def forbids(self, me: Creature, deed: str, target: str, weapon: str) -> str | None:
        if deed in _BARRED and self.tier >= _BARRED[deed][0]:
            return f"{me.name} is {_NAMES[self.tier]}, and cannot {_BARRED[deed][1]}."
        return None

    def bonuses(self, roll: str, tags: tuple[str, ...]) -> tuple[Modifier, ...]:
        is_dex = roll in ("adjustment", "attribute") and "dexterity" in tags
        return counting(("load", DEX[self.tier])) if is_dex else ()

    def edge(self, roll: str, tags: tuple[str, ...]) -> int:
        return -(self.tier == OVERLOADED)


def laden(tier: int) -> Condition:
    return Condition(_NAMES[tier], traits=(Laden(tier),))


def tier_of(me: Creature) -> int:
    return max((each.tier for each in me.bearing(Laden)), default=UNENCUMBERED)


def dex_penalty(me: Creature) -> int:
    return DEX[tier_of(me)]


def exerted(me: Creature, attempt: Attempt, effort: str | None, agility: bool = False) -> Attempt:
    """With the tags that a load tells on. An effort that it rules out is refused."""
    tier = tier_of(me)
    require(
        tier < HEAVY or effort not in ("swim", "jump"),
        f"{me.name} is {_NAMES[tier]}, and cannot {effort}. The referee may allow it as a feat.",
    )
    tags = (tag for tag, is_so in ((EFFORT, effort), (AGILITY, agility)) if is_so)
    return replace(attempt, tags=(*attempt.tags, *tags))
