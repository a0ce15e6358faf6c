"""After the story come the pages, in their present wording."""

from collections.abc import Iterator

from domain.log.entry import decode_entry
from domain.model.pages import page_id
from domain.model.table import Member, Table
from domain.table.pages import readable, version_in
from domain.text.prose.reading import read
from projections.history.archive import Archive
from projections.narration.posts import Post, Wording
from projections.narration.story import Passage
from projections.text.english import cited
from projections.text.markup import printable
from projections.text.pages import page_html


class Appended(Passage, kw_only=True):
    page: str


def pages_in(
    archive: Archive, first: int, last: int, reader: Member, now: Table
) -> Iterator[Passage]:
    """Those last changed in these entries. A note that stands as it was written is in the story."""
    for page in readable(now, reader):
        seq = page.version
        if not first <= seq <= last or (page.is_note and page.id == page_id(seq)):
            continue
        for record in archive.records(seq - 1, seq):
            if version := version_in(decode_entry(record.shown_to(reader, now))):
                text = version.text
                dice = [f"[[{each.text}]]" for each in read(text).markers()]
                post = Post(
                    heading=printable(f"The page {cited(page.title)}"),
                    author=page.author,
                    author_name="",
                    speaker=None,
                    speaker_name=None,
                    portrait=None,
                    voice="narration",
                    to=None,
                    scene=None,
                    images=version.images,
                    wording=Wording(seq, page.at, text, page_html(text), [], dice),
                    earlier=[],
                    rolls=[],
                    hidden=page.to is not None,
                    retracted=False,
                )
                yield Appended(seq, page.at, page.author, False, [post], page=page.id)
