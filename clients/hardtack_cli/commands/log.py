"""Reading the log."""

import click

from hardtack import Campaign, Disconnected, Entry, Head, Live
from hardtack_cli.commands.struck import Teller
from hardtack_cli.commands.subcommand import answer, seated, subcommand, types_option
from hardtack_cli.local import seats, witness
from hardtack_cli.local.invocation import invocation
from hardtack_cli.local.terminal import note
from hardtack_cli.parse.numbers import Whole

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


@subcommand
@last_option
@after_option
@click.option("--all", "everything", is_flag=True, help="Start at the beginning.")
@working_option
@seated
async def log(
    campaign: Campaign, last: int, after: int | None, everything: bool, working: bool
) -> None:
    """Every hash is checked. With --json, an entry a line."""
    start, head = await _span(campaign, 0 if everything else after, last)
    teller, seen = Teller.of(campaign, await campaign.view("campaign")), None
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
@seated
async def follow(
    campaign: Campaign, last: int, after: int | None, types: list[str], working: bool
) -> None:
    """It reconnects by itself, and misses nothing. With --json, an entry a line."""
    start, head = await _span(campaign, after, last)
    teller = Teller.of(campaign, await campaign.view("campaign"))
    was_down = False
    if types and not invocation().json:
        note("With --types, the hash chain is not checked.")
    async for update in witness.watch(campaign, start, types=types, working=working):
        if isinstance(update, Entry):
            answer(update.json, await teller.told(update))
            if update.seq >= head and not types:  # An unchecked hash must not be kept.
                seats.mark_seen(campaign.link, Head(update.seq, update.hash))
        elif isinstance(update, Disconnected):
            was_down = True
            note(f"{update.reason} Trying again…")
        elif isinstance(update, Live) and was_down:
            note("Connected again.")
