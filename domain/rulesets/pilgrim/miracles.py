"""`small_gods` in this game: a miracle is a prayer that any class can say (H-GOD1)."""

from msgspec.structs import replace

from domain.engine.attempt import Attempt
from domain.engine.context import Context
from domain.engine.procedure import emit
from domain.engine.tx import Tx
from domain.house_rules import small_gods
from domain.house_rules.small_gods.miracles import GrantMiracle, WorkMiracle
from domain.mechanics.checks.attempts import swayed
from domain.mechanics.checks.rolls import Roll
from domain.mechanics.creatures.effects import Spell
from domain.mechanics.gods import patrons
from domain.mechanics.gods.patrons import God
from domain.model import library as shelf
from domain.model.creature import Creature
from domain.model.library import DefinitionAdded, Library
from domain.model.step import Steps
from domain.rulesets.pilgrim import magic
from domain.rulesets.pilgrim.rolls import skill_check
from domain.rulesets.pilgrim.scores import Inscribe, is_a
from domain.text.refusal import require
from domain.text.words import by_name, find, words


class GrantPrayer(magic.GrantPrayer, frozen=True, tag="prayer.grant"):
    """A patron grants a prayer, for a holy site visited and a duty done."""

    def plan(self, context: Context) -> Steps:
        prayer = find(self.prayer, magic.incantations(context.game.library), by_name, "prayer")
        return GrantMiracle(prayer.name, self.to, self.site, self.duty, god=self.god).plan(context)


class TakePatron(patrons.TakePatron, frozen=True, tag="patron.take"):
    """Take a god for a patron, or `renounce` one."""

    def vet(self, me: Creature, patrons: tuple[str, ...]) -> None:
        require(patrons or not is_a(me, "pilgrim"), "A Pilgrim keeps at least one patron.")


class SmallGods(small_gods.SmallGods):
    commands = (*small_gods.SmallGods.commands, GrantPrayer, TakePatron)
    withdraws = (WorkMiracle,)

    def rite(self, tx: Tx, attempt: Attempt, success: Steps, failure: Steps) -> Steps:
        roll = Roll.of(swayed(tx, attempt), "check", 6)
        check = skill_check(tx[attempt.who], roll, "Dharma", "wisdom", "average")
        return (check.leading_to(success, failure),)

    def spell(self, library: Library, name: str) -> Spell | None:
        return next((s for s in magic.incantations(library) if words(s.name) == words(name)), None)

    def is_devout(self, me: Creature) -> bool:
        return is_a(me, "pilgrim")

    def teach(self, context: Context, me: Creature, spell: Spell, god: God) -> Steps:
        require(spell.name not in me.listing("prayers"), f"{me.name} has {spell.name} already.")
        steps: Steps = (Inscribe(me.id, "prayers", spell.name),)
        if not isinstance(spell, magic.Incantation):
            added = DefinitionAdded(magic.Incantation(spell.name, spell.types), in_play=True)
            library = shelf.apply(context.game.library, added)
            context = replace(context, game=replace(context.game, library=library))
            steps = (*emit(added), *steps)
        if is_a(me, "pilgrim"):
            # Planned only for its refusals: the class's limits on a prayer book still hold (P69).
            magic.GrantPrayer(spell.name, me.id, "", "", god.name).plan(context)
        return steps
