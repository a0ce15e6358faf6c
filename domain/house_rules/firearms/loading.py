"""Loading a gun, round by round, for oneself or another (H-GUN6 to H-GUN9)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from domain.engine.command import Offer, OpenCommand
from domain.engine.context import Context
from domain.engine.tx import Tx
from domain.house_rules.firearms.guns import Piece, altered, gun_named, gun_picks, guns
from domain.mechanics.creatures.conditions import Afflict, Cure
from domain.mechanics.creatures.deeds import act
from domain.model.creature import Condition, Creature
from domain.model.state import Game
from domain.model.step import Step, Steps
from domain.model.trait import Trait
from domain.text.refusal import require
from domain.text.words import Name

LOADING = "loading"


class Loading(Trait, frozen=True, tag="firearms_loading"):
    owner: str
    gun: str
    done: int
    needs: int
    fight: str
    round: int
    """The last that was spent on it."""

    def explain(self) -> str:
        return f"the {self.gun}, {self.done} of {self.needs} rounds done"

    def on_round(self, tx: Tx, me: Creature) -> Steps:
        if self.done >= self.needs:
            return (Cure(me.id, LOADING, "finished"),)
        return () if loaded_in(tx.game, me, ago=1) else (Cure(me.id, LOADING, "interrupted"),)


def loaded_in(game: Game, me: Creature, ago: int) -> Loading | None:
    """The work that they did so many rounds ago, if that is how they spent it."""
    fight = game.combat.fight_of(me.id)
    then = fight and (fight.id, fight.round - ago)
    return next((each for each in me.bearing(Loading) if (each.fight, each.round) == then), None)


def _loadable(owner: Creature) -> list[Piece]:
    return [each for each in guns(owner) if each.gun.empty and not each.gun.wet]


def _side(game: Game, me: Creature) -> tuple[str, str] | bool:
    fight = game.combat.fight_of(me.id)
    return (fight.id, fight.sides[me.id]) if fight else False


class Load(Step, frozen=True, tag="firearms.load"):
    who: str
    owner: str
    gun: str

    def run(self, tx: Tx) -> Steps:
        piece = next((p for p in _loadable(tx[self.owner]) if p.item.name == self.gun), None)
        if piece is None:
            return ()
        outcome = f"has the {piece.name} loaded"
        loaded = altered(self.owner, piece, replace(piece.gun, empty=False), "H-GUN6", outcome)
        if (fight := tx.game.combat.fight_of(self.who)) is None:
            return (loaded,)
        last, needs = loaded_in(tx.game, tx[self.who], ago=1), piece.gun.loads_in
        done = last.done + 1 if last and (last.owner, last.gun) == (self.owner, self.gun) else 1
        work = Loading(self.owner, self.gun, done, needs, fight.id, fight.round)
        busy = Afflict(self.who, Condition(LOADING, left=1, unit="fight", traits=(work,)))
        return (busy, loaded) if done >= needs else (busy,)


class Reload(OpenCommand, frozen=True, tag="gun.load"):
    """Load a gun, yours or a friend's. In a fight it takes whole rounds, one after another."""

    verb: ClassVar = "reload"
    argument: ClassVar = "gun"

    gun: Name | None = None
    owner: Annotated[Name | None, Meta(description="Whose gun it is, if not the loader's")] = None
    who: Name | None = None

    def plan(self, context: Context) -> Steps:
        me, game = context.ready(self.who), context.game
        last = None if self.gun or self.owner else loaded_in(game, me, ago=1)
        owner = context.living(last.owner if last else self.owner or me.id)
        is_near = _side(game, me) == _side(game, owner)
        require(is_near, f"{me.name} must be on {owner.name}'s side of a fight to load for them.")
        whose = f"with {owner.name} that is empty and dry"
        piece = gun_named(_loadable(owner), last.gun if last else self.gun, whose)
        fight = game.combat.fight_of(me.id)
        is_busy = fight and (me.id in fight.actions or me.id in fight.bought)
        round = context.rules.combat.round_name
        require(not is_busy, f"Loading takes the whole of {me.name}'s {round}.", "not_your_turn")
        # Or else a gun handed to someone outside the fight would come straight back loaded.
        claims = ["time to load, away from the fight"] if game.combat.fights and not fight else []
        return act(context, me, "reload", (Load(me.id, owner.id, piece.item.name),), claims)

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        owners = [(each, empty) for each in context.game.creatures() if (empty := _loadable(each))]
        for me in context.controlled():
            for owner, empty in owners:
                whom = "" if owner.id == me.id else f" for {owner.name}"
                yield Offer.by(
                    me,
                    f"reload{whom}",
                    given={"owner": owner.id},
                    choices={"gun": gun_picks(empty)},
                )
