"""Showing the views."""

import click

from hardtack import Campaign
from hardtack_cli import sheets
from hardtack_cli.screens import SCREENS
from hardtack_cli.subcommand import answer, seated, subcommand

at_option = click.option(
    "--at", type=click.IntRange(min=1), metavar="ENTRY", help="As it stood after this entry."
)


@subcommand
@click.argument("name", nargs=-1)
@at_option
@seated
async def sheet(campaign: Campaign, name: tuple[str, ...], at: int | None) -> None:
    """With no name, your own characters."""
    found = await sheets.look_up(campaign, " ".join(name), at)
    answer(found, *sheets.drawn(found))


def _showing(name: str) -> click.Command:
    async def look(campaign: Campaign, at: int | None) -> None:
        view = await campaign.view(SCREENS[name].view, at=at)
        answer(view, *SCREENS[name].draw(view))

    look.__name__ = name
    return subcommand(at_option(seated(look)))


party = _showing("party")
fight = _showing("fight")
wealth = _showing("wealth")
waiting = _showing("waiting")
actions = _showing("actions")
members = _showing("members")
library = _showing("library")
notes = _showing("notes")
