"""A rite is a Dharma check, and a miracle is a prayer that any class can say (H-GOD1)."""

from msgspec.structs import replace

from domain.aggregates import library as shelf
from domain.aggregates.creature import Creature
from domain.aggregates.library import DefinitionAdded, Library
from domain.engine.house_rule import Attempt, extended
from domain.engine.procedure import emit
from domain.engine.scene import Scene, by_name
from domain.engine.tx import Tx
from domain.house_rules.small_gods.fit import Fit
from domain.house_rules.small_gods.miracles import GrantMiracle
from domain.play import gods
from domain.play.deeds import require_allowed
from domain.play.effects import Spell
from domain.play.trials import Roll
from domain.refusal import require
from domain.rulesets.pilgrim import magic
from domain.rulesets.pilgrim.rolls import skill_check
from domain.rulesets.pilgrim.scores import Inscribe, is_a
from domain.step import Steps
from domain.words import find, words


def _rite(tx: Tx, one: Attempt, success: Steps, failure: Steps) -> Steps:
    roll = Roll(one.who, "check", 6, label=one.label)
    trial = skill_check(tx[one.who], roll, "Dharma", "wisdom", "average")
    return (trial.leading_to(success, failure),)


def _spell(library: Library, name: str) -> Spell | None:
    return next((s for s in magic.incantations(library) if words(s.name) == words(name)), None)


def _teach(scene: Scene, me: Creature, spell: Spell, god: gods.God) -> Steps:
    require(spell.name not in me.listing("prayers"), f"{me.name} has {spell.name} already.")
    steps: Steps = (Inscribe(me.id, "prayers", spell.name),)
    if not isinstance(spell, magic.Incantation):
        added = DefinitionAdded(magic.Incantation(spell.name, spell.types))
        library = shelf.apply(scene.game.library, added)
        scene = replace(scene, game=replace(scene.game, library=library))
        steps = (*emit(added), *steps)
    if is_a(me, "pilgrim"):
        # Planned only for its refusals: the class's limits on a prayer book still hold (P69).
        magic.GrantPrayer(spell.name, me.id, "", "", god.name).plan(scene)
    return steps


class GrantPrayer(magic.GrantPrayer, frozen=True, tag="prayer.grant"):
    """A patron grants a prayer, for a holy site visited and a duty done."""

    def plan(self, scene: Scene) -> Steps:
        prayer = find(self.prayer, magic.incantations(scene.game.library), by_name, "prayer")
        return GrantMiracle(prayer.name, self.to, self.site, self.duty, god=self.god).plan(scene)


class Cast(magic.Cast, frozen=True, tag="spell.cast"):
    """Cast a spell or say a prayer. It takes an action, and no roll."""

    def plan(self, scene: Scene) -> Steps:
        steps, me = super().plan(scene), scene.ready(self.who)
        name = find(self.spell, (*me.listing("spells"), *me.listing("prayers")), str, "spell")
        require_allowed(me, "cast", None, name)
        return steps


class TakePatron(gods.TakePatron, frozen=True, tag="patron.take"):
    """Take a god for a patron, or `renounce` one."""

    def vet(self, me: Creature, patrons: tuple[str, ...]) -> None:
        require(patrons or not is_a(me, "pilgrim"), "A Pilgrim keeps at least one patron.")


FIT = Fit(
    rite=_rite,
    teach=_teach,
    spell=_spell,
    is_devout=lambda me: is_a(me, "pilgrim"),
    adapt=lambda rules: extended(rules, GrantPrayer, Cast, TakePatron),
)
