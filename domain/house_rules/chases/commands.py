"""What the referee and the runners send in a chase."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from domain.engine.command import Offer, OpenCommand, RefereeCommand, picks
from domain.engine.house_rule import fit_of
from domain.engine.procedure import emit
from domain.engine.scene import Scene
from domain.house_rules.chases.pursuit import Fit, Pursuit, pursuit_in
from domain.house_rules.chases.rounds import (
    CHASE,
    WAYS,
    Begin,
    Ending,
    Finish,
    LieLow,
    Race,
    Section,
    undecided,
)
from domain.play.bestiary import Groups, mustered
from domain.play.choosing import Answer
from domain.play.fights import any_monsters, free_party, require_free
from domain.refusal import Refused, require
from domain.step import Steps
from domain.story import DeedDone
from domain.words import Line, Name, Names


def _require_settled_chase(scene: Scene) -> None:
    pursuit = pursuit_in(scene.game)
    if pursuit is None:
        raise Refused("illegal", "No chase is going on.")
    for choice in scene.game.choices.open.values():
        asked = choice.question
        is_apart = asked.who not in (*pursuit.runners, *pursuit.pursuers)
        require(is_apart or asked.kind == CHASE, f"First settle this choice: {asked.prompt}")


class StartChase(RefereeCommand, frozen=True, tag="chase.start"):
    """Set pursuers on the party."""

    verb: ClassVar = "chase"
    argument: ClassVar = "monsters"

    monsters: Annotated[Groups, Meta(description="Such as: 3 goblins")] = ()
    foes: Annotated[Names, Meta(description="Pursuers who are already on stage")] = ()
    party: Annotated[Names, Meta(description="By default, everyone not in a fight")] = ()
    lead: Annotated[int, Meta(ge=0, le=2, description="The party's start, in steps")] = 0
    destination: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        require(not pursuit_in(scene.game), "A chase is going on already.")
        chosen = scene.party(self.party) if self.party else free_party(scene)
        foes = scene.party(self.foes) if self.foes else []
        require_free(scene, chosen + foes)
        party = [each for each in scene.party() if each in chosen]
        require(len(party) == len(chosen), "Only members of the party can be chased.")
        require(any(each.able for each in party), "Nobody in the party is free to run.")
        require(all(each.kind == "monster" for each in foes), "Only monsters can give chase.")
        entrants = tuple(mustered(scene, self.monsters, party, foes))
        require(entrants or foes, "Name some `monsters` to give chase.", "malformed")
        require(not any(each.hidden for each in entrants), "Nobody runs from a hidden pursuer.")
        slowest = min(party, key=fit_of(scene.rules, Fit).dexterity)
        runners = (slowest.id, *(each.id for each in party if each is not slowest))
        pursuers = tuple(each.id for each in foes)
        pursuit = Pursuit(runners, pursuers, self.lead, destination=self.destination)
        return (Begin(pursuit, entrants),)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        if not pursuit_in(scene.game):
            yield any_monsters(scene, party=picks(free_party(scene)))


class PlayRound(RefereeCommand, frozen=True, tag="chase.round"):
    """Roll the next round of the chase. Whoever has not acted keeps running."""

    verb: ClassVar = "chase-round"
    argument: ClassVar = "streets"

    streets: Annotated[Names, Meta(description="The main streets that meet here")] = ()
    complication: Line | None = None
    same_section: Annotated[bool, Meta(description="They have not reached its edge")] = False

    def plan(self, scene: Scene) -> Steps:
        _require_settled_chase(scene)
        require(not (self.same_section and self.streets), "New `streets` make a new section.")
        return (Race(Section(not self.same_section, self.streets, self.complication)),)


class Run(OpenCommand, frozen=True, tag="chase.act"):
    """Say what you do in this round of the chase, and which way you go."""

    verb: ClassVar = "run"
    argument: ClassVar = "deed"

    deed: Annotated[Line | None, Meta(description="Such as: tips over a cart")] = None
    way: Literal["follow", "street", "alley", "hide"] = "follow"
    who: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        require(pursuit_in(scene.game), "No chase is going on.")
        me = scene.own(self._runner(scene))
        choice = next((c for c in undecided(scene.game) if c.question.who == me.id), None)
        if choice is None:
            raise Refused("not_your_turn", f"{me.name} must wait for the chase's next round.")
        way = next(each for each in WAYS if each.name == self.way)
        return (Answer(choice.id, way), *(emit(DeedDone(me.id, self.deed)) if self.deed else ()))

    def _runner(self, scene: Scene) -> str | None:
        due = (scene.creature(each.question.who) for each in undecided(scene.game))
        mine = [each.id for each in due if scene.controls(each)]
        return self.who or (mine[0] if len(mine) == 1 else None)

    def stands_in_for(self, scene: Scene) -> str | None:
        return scene.own(self._runner(scene)).player

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        for me in (scene.creature(each.question.who) for each in undecided(scene.game)):
            yield Offer(label=f"{me.name}: act in the chase", given={"who": me.id})


class AcceptHidingPlace(RefereeCommand, frozen=True, tag="chase.hide"):
    """Accept a hiding place. An hour there with no encounter ends the chase."""

    verb: ClassVar = "lie-low"
    argument: ClassVar = "place"
    example: ClassVar = {"place": "a sewer"}

    place: Name

    def plan(self, scene: Scene) -> Steps:
        _require_settled_chase(scene)
        return (LieLow(self.place),)


class EndChase(RefereeCommand, frozen=True, tag="chase.end"):
    """End the chase: the party has arrived, has escaped, or is caught and must fight."""

    verb: ClassVar = "end-chase"
    argument: ClassVar = "outcome"

    outcome: Ending

    def plan(self, scene: Scene) -> Steps:
        _require_settled_chase(scene)
        return (Finish(self.outcome),)
