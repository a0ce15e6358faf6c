"""Reading the log."""

from collections.abc import AsyncIterator
from datetime import datetime

import click

from hardtack import Campaign, Disconnected, Entry, Head, Live
from hardtack_cli.commands.struck import Teller
from hardtack_cli.commands.subcommand import answer, seated, subcommand, types_option
from hardtack_cli.local import seats, witness
from hardtack_cli.local.invocation import invocation
from hardtack_cli.local.terminal import note, plain
from hardtack_cli.parse.numbers import Whole
from hardtack_cli.parse.parts import Part, part_options
from hardtack_cli.render.tables import table

_COUNT = Whole(min=0)

after_option = click.option("--after", type=_COUNT, metavar="ENTRY", help="Start after it.")
working_option = click.option(
    "--working", is_flag=True, help="Show every die and modifier under each line."
)
last_option = click.option(
    "--last", type=_COUNT, default=20, show_default=True, help="Start this many entries back."
)


async def _span(campaign: Campaign, after: int | None, last: int) -> tuple[int, int]:
    head = (await campaign.entries(limit=0)).head
    if after is not None and after > head:
        raise click.UsageError(f"The log ends at entry {head}.")
    return max(head - last, 0) if after is None else after, head


def _is_whole(part: Part) -> bool:
    return part in ({}, {"thread": "both"})


async def latest(
    campaign: Campaign, part: Part, head: int, count: int, working: bool = False, after: int = 0
) -> list[Entry]:
    """The last few of a thread or a scene, however long ago they were."""
    found = list[Entry]()
    while True:
        before, limit = found[0].seq if found else head + 1, count - len(found)
        page = await campaign.entries(before=before, limit=limit, working=working, **part)
        found = [each for each in page.entries if each.seq > after] + found
        if not page.entries or page.entries[0].seq <= after or len(found) >= count:
            return found


async def _of_part(
    campaign: Campaign, part: Part, after: int | None, head: int, last: int, working: bool
) -> AsyncIterator[Entry]:
    """They come from an index, without the entries between that the hash chain needs."""
    await witness.confirm(campaign)
    if after is None:
        for entry in await latest(campaign, part, head, last, working):
            yield entry
    while after is not None and after < head:
        page = await campaign.entries(after=after, before=head + 1, working=working, **part)
        for entry in page.entries:
            yield entry
        after = page.next


def _mark_read(campaign: Campaign, part: Part, seq: int) -> None:
    """One scene is not all that is new in its thread."""
    if part.keys() == {"thread"}:
        seats.mark_read(campaign.link, part["thread"], seq)


@subcommand
@last_option
@after_option
@click.option("--all", "everything", is_flag=True, help="Start at the beginning.")
@working_option
@part_options
@seated
async def log(
    campaign: Campaign, last: int, after: int | None, everything: bool, working: bool, part: Part
) -> None:
    """Every hash is checked, unless you pick a thread or a scene. With --json, an entry a line."""
    after = 0 if everything else after
    start, head = await _span(campaign, after, last)
    teller, seen = Teller.of(campaign, await campaign.view("campaign")), None
    if not _is_whole(part):
        is_empty = True
        async for entry in _of_part(campaign, part, after, head, last, working):
            answer(entry.json, await teller.told(entry))
            is_empty = False
        if is_empty:
            note("Nothing is there.")
        _mark_read(campaign, part, head)
        return
    async for entry in witness.entries_between(campaign, start, head, working):
        answer(entry.json, await teller.told(entry))
        seen = Head(entry.seq, entry.hash)
    if seen:
        seats.mark_seen(campaign.link, seen)


@subcommand
@last_option
@after_option
@types_option
@working_option
@part_options
@seated
async def follow(
    campaign: Campaign, last: int, after: int | None, types: list[str], working: bool, part: Part
) -> None:
    """It reconnects by itself, and misses nothing. With --json, an entry a line."""
    start, head = await _span(campaign, after, last)
    teller = Teller.of(campaign, await campaign.view("campaign"))
    was_down = False
    if types and not invocation().json:
        note("With --types, the hash chain is not checked.")
    part = Part() if _is_whole(part) else part
    if part and not types:
        async for entry in _of_part(campaign, part, after, head, last, working):
            answer(entry.json, await teller.told(entry))
        _mark_read(campaign, part, start := head)
    async for update in witness.watch(campaign, start, types=types, working=working, **part):
        if isinstance(update, Entry):
            answer(update.json, await teller.told(update))
            if part and not types:
                _mark_read(campaign, part, update.seq)
            elif update.seq >= head and not types:  # An unchecked hash must not be kept.
                seats.mark_seen(campaign.link, Head(update.seq, update.hash))
        elif isinstance(update, Disconnected):
            was_down = True
            note(f"{update.reason} Trying again…")
        elif isinstance(update, Live) and was_down:
            note("Connected again.")


@subcommand
@seated
async def scenes(campaign: Campaign) -> None:
    """`hardtack log --scene NAME` reads one."""
    found, about = await campaign.past().scenes(), await campaign.view("campaign")
    names = {each["id"]: each["name"] for each in about["members"]}
    listing = table("scene", "", "began", "entry", "in it now")
    for each in found:
        kind = f"{'open' if each['open'] else 'closed'}{', private' if each['private'] else ''}"
        day = f"{datetime.fromisoformat(each['at']).astimezone():%Y-%m-%d}"
        members = ", ".join(names.get(id, id) for id in each["members"])
        listing.add_row(*map(plain, (each["name"], kind, day, str(each["first"]), members)))
    answer(found, listing if found else plain("There is no scene to read yet."))
