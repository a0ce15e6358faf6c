"""Choosing a stretch of the log, and a reader for it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

from hardtack import Error, Json
from hardtack_cli.local.naming import find
from hardtack_cli.parse.numbers import Whole

ENTRY = Whole(min=1)
FILE = click.Path(readable=False, path_type=Path)

file_argument = click.argument("file", type=FILE, required=False)
as_option = click.option("--as", "reader", metavar="MEMBER", help="As this member may see it.")

_OPTIONS = (
    click.option("--session", metavar="N", help="A game session: its number, title or `last`."),
    click.option("--adventure", metavar="N", help="An adventure: its number, title or `last`."),
    click.option("--fight", metavar="NAME", help="A fight: its name, id or `last`."),
    click.option("--from", "first", type=ENTRY, metavar="ENTRY", help="Start at this entry."),
    click.option("--to", "last", type=ENTRY, metavar="ENTRY", help="End with this entry."),
)


@dataclass
class Stretch:
    session: str | None
    adventure: str | None
    fight: str | None
    first: int | None
    last: int | None

    async def within(self, head: int, chapters: Callable[[], Awaitable[list[Json]]]) -> range:
        """Each option narrows what the ones before it left: the last fight of session 2."""
        first, last = 1, head
        kinds = {"session": self.session, "adventure": self.adventure, "fight": self.fight}
        known = await chapters() if any(kinds.values()) else []
        for kind, typed in kinds.items():
            if typed:
                near = (c for c in known if c["first"] <= last and (c["last"] or head) >= first)
                chapter = _chapter(kind, typed, [each for each in near if each["kind"] == kind])
                first, last = max(first, chapter["first"]), min(last, chapter["last"] or head)
        chosen = range(max(first, self.first or first), min(last, self.last or last) + 1)
        if not chosen:
            raise click.UsageError(f"That leaves nothing of entries {first} to {last}.")
        return chosen


def _chapter(kind: str, typed: str, chapters: list[Json]) -> Json:
    """Of two with one id, a rewind took back the earlier."""
    if not chapters:
        raise Error("not_found", f"There is no {kind} in that part of the log.")
    ranked = sorted(chapters, key=lambda each: (not each["undone"], each["first"]))
    exact = [each for each in ranked if typed.casefold() in ("last", each["id"].casefold())]
    if exact:
        return exact[-1]
    if typed.isdecimal():
        raise Error("not_found", f"There is no {kind} {typed}. See `hardtack replay --list`.")
    return find(typed, ranked, lambda each: f"{each['title']} ({each['id']})", kind)


def stretch_options(body: Callable[..., None]) -> Callable[..., None]:
    """They reach the subcommand as one `stretch`."""

    @wraps(body)
    def gathered(**arguments: Any) -> None:
        stretch = Stretch(*(arguments.pop(each.name) for each in fields(Stretch)))
        body(stretch=stretch, **arguments)

    callback: Callable[..., None] = gathered
    for option in reversed(_OPTIONS):
        callback = option(callback)
    return callback
