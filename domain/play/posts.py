"""What members write."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta

from domain.engine.command import Command, Offer, RefereeCommand, picks
from domain.engine.procedure import emit
from domain.engine.scene import Scene
from domain.step import Steps
from domain.story import PostWritten, RulingRecorded
from domain.words import Name, Names, Text


class WritePost(Command, frozen=True, tag="post.write"):
    """Write to the table, or whisper."""

    verb: ClassVar = "post"
    argument: ClassVar = "text"
    example: ClassVar = {"text": "I listen at the door."}

    text: Text
    to: Annotated[Names | None, Meta(description="Whisper to these and the referees")] = None

    def plan(self, scene: Scene) -> Steps:
        me = scene.me.id
        if self.to is None:
            return emit(PostWritten(me, self.text, audience="all"))
        to = tuple(dict.fromkeys(scene.member(each).id for each in self.to))
        return emit(PostWritten(me, self.text, to, audience=tuple(sorted({me, *to}))))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return (Offer(choices={"to": picks(scene.table.members.values())}),)


class RecordRuling(RefereeCommand, frozen=True, tag="ruling.record"):
    """Put a ruling on the record."""

    verb: ClassVar = "rule"
    argument: ClassVar = "text"
    example: ClassVar = {"text": "The rope holds."}

    text: Text
    about: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        return emit(RulingRecorded(self.text, self.about and scene.creature(self.about).id))
