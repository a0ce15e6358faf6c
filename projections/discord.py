"""An entry as Discord messages."""

from collections.abc import Mapping
from typing import Any

from domain.aggregates.table import Member
from domain.entry import Entry
from domain.state import State
from projections.markup import MARKDOWN
from projections.narration import Narrator


def messages(
    before: State,
    entry: Entry,
    after: State,
    reader: Member,
    mentions: Mapping[str, str],
    personal: bool,
) -> list[dict[str, Any]]:
    text = MARKDOWN.plain(Narrator(before, reader).tell(entry))
    return [{"content": text[:2000], "allowed_mentions": {"parse": []}}]
