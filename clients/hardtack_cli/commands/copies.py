"""Taking a campaign elsewhere, or back to an earlier day."""

import asyncio
from dataclasses import replace
from pathlib import Path

import click

import hardtack
from hardtack_cli.commands.invitations import host_key_option, key_for, server_option
from hardtack_cli.commands.pasts import stem_for
from hardtack_cli.commands.seats import announce, sit
from hardtack_cli.commands.subcommand import PATIENCE, answer, seated, subcommand
from hardtack_cli.local import seats
from hardtack_cli.local.invocation import invocation
from hardtack_cli.local.terminal import note, plain
from hardtack_cli.local.transfers import bar, delivered, is_unnamed, named, output_option, readable
from hardtack_cli.parse.stretches import ENTRY, as_option


@subcommand
@output_option
@as_option
@seated
async def export(campaign: hardtack.Campaign, output: Path | None, reader: str | None) -> None:
    """It holds what you may see. With no -o it goes down a pipe, or to a file named for you."""
    stem = await stem_for(campaign.past(as_=reader)) if is_unnamed(output) else ""
    target = named(output, stem)
    with delivered(target) as path, bar("Downloading") as progress:
        entries = await campaign.export(path, as_=reader, progress=progress)
    if target:
        said = plain(f"Saved the log up to entry {entries} as {target}")
        answer({"file": str(target), "entries": entries}, said)


async def _move_in(invitation: hardtack.Invitation, server: str) -> None:
    try:
        before = seats.load().current
        seat = await sit(replace(invitation.link, server=server))
    except (hardtack.Error, OSError):
        note(f"The campaign was made, and this is its only link: {invitation.link}", "yellow")
        raise
    announce(seat)
    if not invocation().json:
        back = f"; `hardtack use {before}` goes back" if before else ""
        note(f"This copy is seat {seat.number}{back}.")
        note("Old links do not open it. `hardtack reissue NAME` makes each member a new one.")


@subcommand
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--accept-mended", is_flag=True, help="Even if a host has mended damaged entries.")
@server_option
@host_key_option
def import_(file: Path, accept_mended: bool, server: str, host_key: str | None) -> None:
    """The server audits it first, and takes all of it or none. You become its referee."""
    key = key_for(host_key, server)

    async def run() -> None:
        async with hardtack.Host(server, key, patience=PATIENCE) as host:
            with bar("Uploading", "The server is checking it") as progress:
                invitation = await host.import_campaign(
                    file, accept_mended=accept_mended, progress=progress
                )
        await _move_in(invitation, server)

    with readable(file):
        asyncio.run(run())


@subcommand
@click.option("--at", type=ENTRY, metavar="ENTRY", help="The last entry to keep.")
@seated
async def fork(campaign: hardtack.Campaign, at: int | None) -> None:
    """For referees. The original is left as it is, and the copy gets new dice."""
    with bar("Copying"):
        invitation = await campaign.fork(at)
    await _move_in(invitation, campaign.link.server)
