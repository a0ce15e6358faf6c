"""Answering an open choice, and claims: what a player states for the referee to judge."""

from collections.abc import Iterable
from typing import ClassVar

from domain.aggregates.choices import Choice, Option, Question
from domain.engine.command import Command, Offer, Pick
from domain.engine.procedure import Ask, answer, emit
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.refusal import Refused, require
from domain.step import Step, Steps
from domain.story import ClaimMade
from domain.words import Name, find, listed, words


class Answer(Step, frozen=True, tag="answer"):
    choice: str
    option: Option

    def run(self, tx: Tx) -> Steps:
        answer(tx, tx.game.choices.open[self.choice], self.option)
        return ()


def may_answer(scene: Scene, choice: Choice) -> bool:
    if choice.question.for_referee:
        return scene.me.is_referee
    return scene.controls(scene.creature(choice.question.who))


class Choose(Command, frozen=True, tag="choice.make"):
    """Answer a question that the rules have put."""

    verb: ClassVar = "choose"
    argument: ClassVar = "option"

    option: Name
    choice: Name | None = None
    who: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        choice = self._meant(scene)
        chooser = scene.creature(choice.question.who)
        require(may_answer(scene, choice), "That choice is not yours to make.", "forbidden")
        option = find(self.option, choice.question.options, lambda each: each.name, "option")
        if option.spends and chooser.numbers.get(option.spends, 0) < 1:
            raise Refused(
                "illegal", f"{chooser.name} has no {scene.rules.label(option.spends)} left."
            )
        return (Answer(choice.id, option),)

    def stands_in_for(self, scene: Scene) -> str | None:
        question = self._meant(scene).question
        return None if question.for_referee else scene.creature(question.who).player

    def _meant(self, scene: Scene) -> Choice:
        choices = scene.game.choices.open
        if self.choice is not None:
            require(self.choice in choices, "That choice is no longer open.", "not_found")
            return choices[self.choice]
        mine = [each for each in choices.values() if may_answer(scene, each)]
        if self.who is not None:
            who = scene.creature(self.who).id
            mine = [each for each in mine if each.question.who == who][:1]
        require(mine, "No choice is waiting for you.")
        said = words(self.option)
        mine = [c for c in mine if any(words(o.name) == said for o in c.question.options)] or mine
        choosers = dict.fromkeys(scene.creature(each.question.who).name for each in mine)
        require(len(choosers) == 1, f"Say `who` chooses: {listed(choosers)}.", "ambiguous")
        return mine[0]

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        for choice in scene.game.choices.open.values():
            question = choice.question
            yield Offer(
                label=question.prompt,
                given={"choice": choice.id, "who": question.who},
                choices={"option": tuple(Pick(o.name, o.label) for o in question.options)},
            )


def claimed(
    scene: Scene,
    who: str,
    claims: Iterable[str],
    steps: Steps,
    about: str | None = None,
    secret: bool = False,
) -> Steps:
    """Go ahead on the player's word and log it, or ask the referee first, as the table chose."""
    stated = tuple(claims)
    if scene.me.is_referee or not stated:
        return steps
    audience = (scene.me.id,) if secret else None
    if scene.options["claims"] == "trust":
        return (*emit(ClaimMade(who, stated, audience=audience)), *steps)
    prompt = f"{scene.creature(who).name} claims {listed(stated, 'and')}."
    options = (Option("deny", "Deny it; nothing is spent"), Option("allow", "Allow it"))
    question = Question("claim", who, prompt, options, about=about, for_referee=True)
    return (Ask(question, ((), steps), audience),)
