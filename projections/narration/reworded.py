"""An entry told after its post was edited."""

from collections.abc import Container

from domain.model.entry import Entry
from domain.model.state import AnyEvent
from domain.model.story import PostWritten
from projections.narration.narrator import Narrator
from projections.narration.posts import Edit, tell_edited


def retold(
    narrator: Narrator, entry: Entry, edit: Edit | None, only: Container[int] | None = None
) -> list[tuple[AnyEvent, str]]:
    """What `Narrator.told` gives, with the post as that edit left it."""
    told = narrator.told(entry, only)
    for place, (event, _) in enumerate(told):
        if edit and isinstance(event, PostWritten):
            told[place] = event, tell_edited(narrator.voice, event, edit)
    return told


def retell(
    narrator: Narrator, entry: Entry, edit: Edit | None, only: Container[int] | None = None
) -> str:
    if edit is None:
        return narrator.tell(entry, only)
    return "\n".join(text for _, text in retold(narrator, entry, edit, only))
