"""A rite is a save, and a Cultist starts with a patron (H-GOD3)."""

from domain.engine.house_rule import extended
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.house_rules.small_gods.fit import Fit
from domain.play.gods import gods
from domain.rulesets.murdersoup import creation
from domain.rulesets.murdersoup.stand_ins.rolls import check
from domain.step import Step, Steps


class Devote(Step, frozen=True, tag="murdersoup.devote"):
    """Every Cultist with no patron rolls for one of the living gods."""

    except_for: tuple[str, ...] = ()

    def run(self, tx: Tx) -> Steps:
        living = [god.name for god in gods(tx.game.library) if god.presence != "dead"]
        for me in tx.game.party.characters.values():
            is_godless = me.facts.get("trade") == "Cultist" and not me.listing("patrons")
            if is_godless and living and me.id not in self.except_for:
                face = tx.roll(me.id, "patron", f"1d{len(living)}") if len(living) > 1 else 1
                tx.record(me.id, "patrons", (living[face - 1],))
        return ()


class CreateCharacter(creation.CreateCharacter, frozen=True, kw_only=True, tag="character.create"):
    """Roll up a character. A Cultist rolls for a patron too."""

    def plan(self, scene: Scene) -> Steps:
        return (*super().plan(scene), Devote(tuple(scene.game.party.characters)))


FIT = Fit(
    rite=check,
    adapt=lambda rules: extended(rules, CreateCharacter),
    switch_on=lambda _: (Devote(),),
)
