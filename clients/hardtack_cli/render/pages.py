"""Pages, their histories, and what became of a file."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from rich.console import RenderableType
from rich.text import Text

from domain.text.words import listed
from hardtack import Json
from hardtack_cli.local.terminal import plain
from hardtack_cli.render.tables import table

Names = Mapping[str, str]


def _when(at: str) -> str:
    return f"{datetime.fromisoformat(at).astimezone():%Y-%m-%d %H:%M}"


def _readers(page: Json, names: Names) -> str:
    if page["to"] is None:
        return "everyone"
    return listed((names.get(id, id) for id in page["to"]), "and") or "the referees alone"


def listing(pages: list[Json], names: Names) -> Iterator[RenderableType]:
    rows = table("id", "page", "for", "changed")
    for page in pages:
        marks = "".join(f" ({mark})" for mark in ("pinned", "locked") if page[mark])
        changed = f"{_when(page['at'])}, {page['author_name']}"
        title = Text.assemble(plain(page["title"], "bold"), plain(marks, "dim"))
        rows.add_row(plain(page["id"], "dim"), title, plain(_readers(page, names)), plain(changed))
    yield rows if pages else plain("There are no pages yet. Write one with: hardtack page FILE")


def heading(page: Json, names: Names) -> Text:
    about = f" (for {_readers(page, names)}; as of entry {page['version']})"
    return Text.assemble(plain(page["title"], "bold"), plain(about, "dim"))


def history(versions: list[Json]) -> RenderableType:
    rows = table("entry", "when", "by", "change")
    for each in versions:
        merge = ["a clash"] if each["clashes"] else ["merged"] if each["merged"] else []
        change = ", ".join([*each["changes"], *merge]) or "none"
        rows.add_row(*map(plain, (each["version"], _when(each["at"]), each["author_name"], change)))
    return rows


def outcome(result: Json, names: Names) -> Text:
    readers = f", for {_readers(result['page'], names)}" if result["page"] else ""
    return plain(f"{result['file']}: “{result['title']}”{readers}: {result['outcome']}.")
