"""Rulings that change no number."""

from typing import ClassVar

from domain.engine.command import RefereeCommand
from domain.engine.procedure import emit
from domain.engine.scene import Scene
from domain.step import Steps
from domain.story import RulingRecorded
from domain.words import Name, Text


class RecordRuling(RefereeCommand, frozen=True, tag="ruling.record"):
    """Put a ruling on the record."""

    verb: ClassVar = "rule"
    argument: ClassVar = "text"
    example: ClassVar = {"text": "The rope holds."}

    text: Text
    about: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        return emit(RulingRecorded(self.text, self.about and scene.creature(self.about).id))
