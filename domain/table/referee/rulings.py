"""Rulings that change no number."""

from typing import ClassVar

from domain.engine.command import RefereeCommand
from domain.engine.context import Context
from domain.engine.procedure import emit
from domain.model.step import Steps
from domain.model.story import RulingRecorded
from domain.text.words import Name, Text


class RecordRuling(RefereeCommand, frozen=True, tag="ruling.record"):
    """Put a ruling on the record."""

    verb: ClassVar = "rule"
    argument: ClassVar = "text"
    example: ClassVar = {"text": "The rope holds."}

    text: Text
    about: Name | None = None

    def plan(self, context: Context) -> Steps:
        return emit(RulingRecorded(self.text, self.about and context.creature(self.about).id))
