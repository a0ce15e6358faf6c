"""Renaming and removing members, and the public address for lurkers."""

import click

import hardtack
from hardtack_cli.commands.invitations import member_called, warn_of_loopback
from hardtack_cli.commands.subcommand import (
    answer,
    answer_link,
    confirm,
    seated,
    subcommand,
    yes_option,
)
from hardtack_cli.local.invocation import invocation
from hardtack_cli.local.terminal import note, plain


@subcommand
@click.argument("member")
@click.argument("name", nargs=-1, required=True)
@seated
async def rename(campaign: hardtack.Campaign, member: str, name: tuple[str, ...]) -> None:
    """A referee can rename anyone, and anyone themselves. Old entries keep the old name."""
    found, new = await member_called(campaign, member), " ".join(name)
    await campaign.rename(found["id"], new)
    await campaign.view("campaign")  # This machine's seats take their names from it.
    answer({"member": found["id"], "name": new}, plain(f"{found['name']} is now called {new}."))


@subcommand
@click.argument("member", nargs=-1, required=True)
@yes_option
@seated
async def remove(campaign: hardtack.Campaign, member: tuple[str, ...], yes: bool) -> None:
    """Their links end at once. Their posts stay, and their characters pass to a referee."""
    found = await member_called(campaign, " ".join(member))
    name = found["name"]
    confirm(f"Remove {name} for good?", f"Removing {name} cannot be undone.", yes)
    await campaign.remove(found["id"])
    answer({"member": found["id"]}, plain(f"{name} is no longer at the table."))


@subcommand
@click.option("--new", is_flag=True, help="End the present address, and make another.")
@seated
async def publish(campaign: hardtack.Campaign, new: bool) -> None:
    """It shows what a spectator sees, and needs no seat. If there is one already, it is printed."""
    link = (not new and await campaign.public_address()) or await campaign.publish()
    answer_link(link, loopback=hardtack.is_loopback(link.server))
    if not invocation().json:
        note("Anyone who has this address can read along. `hardtack unpublish` withdraws it.")
        warn_of_loopback(link)


@subcommand
@seated
async def unpublish(campaign: hardtack.Campaign) -> None:
    """Lurkers' connections close at once. Publishing again gives a new address."""
    await campaign.unpublish()
    answer({"link": None}, plain("The public address is withdrawn."))
