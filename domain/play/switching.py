"""Switching house rules on and off in a running campaign."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from domain import house_rules, rulesets  # Whole: they are being imported, and they list us.
from domain.aggregates.table import ModulesChanged
from domain.engine.command import Offer, Pick, RefereeCommand
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.refusal import require
from domain.step import Step, Steps
from domain.words import Names


class ChangeRules(Step, frozen=True, tag="change_rules"):
    modules: tuple[str, ...]

    def run(self, tx: Tx) -> Steps:
        tx.rules = rules = rulesets.rules_named(tx.table.ruleset, self.modules)
        options = {name: value for name, value in tx.options.items() if name in rules.all_options}
        tx.emit(ModulesChanged(self.modules, options, rules.revision))
        return ()


class SetModules(RefereeCommand, frozen=True, tag="modules.set"):
    """Switch house rules on or off."""

    verb: ClassVar = "house-rules"
    argument: ClassVar = "on"

    on: Annotated[Names, Meta(description="House rules to switch on")] = ()
    off: Annotated[Names, Meta(description="House rules to switch off")] = ()

    def plan(self, scene: Scene) -> Steps:
        before, off = scene.table.modules, rulesets.spelt_out(self.off)
        after = rulesets.spelt_out((*(name for name in before if name not in off), *self.on))
        require(after != before, "That would leave the house rules as they are.")
        changed = replace(scene, rules=rulesets.rules_named(scene.table.ruleset, after))
        require(not scene.game.combat.fights, "The rules can change only between fights.")
        require(
            not scene.game.choices.open,
            "An action is waiting on a choice. Settle it before the rules change.",
        )
        steps: Steps = (ChangeRules(after),)
        for name, rule in house_rules.HOUSE_RULES.items():
            if (name in before) != (name in after):
                steps += rule.switch_on(changed) if name in after else rule.switch_off(scene)
        return steps

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        ruleset, playing = scene.table.ruleset, scene.table.modules
        if scene.game.combat.fights or scene.game.choices.open:
            return
        fitting = tuple(
            Pick(rule.name, f"{rule.name}: {rule.summary}")
            for rule in rulesets.house_rules_for(ruleset)
            if rule.name not in playing and not rulesets.objection(ruleset, (*playing, rule.name))
        )
        if fitting:
            yield Offer(
                label="Switch house rules on",
                choices={"on": fitting},
                needs=("on",),
                example={"on": [fitting[0].value]},
                without=("off",),
            )
        for name in playing:
            yield Offer(label=f"Switch {name} off", given={"off": [name]}, without=("on",))
