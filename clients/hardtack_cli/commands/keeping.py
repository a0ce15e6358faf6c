"""What the host does with whole campaigns."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from hardtack import Error, Host, Json
from hardtack_cli.commands.hosting import host_key_option, key_for, server_option
from hardtack_cli.invocation import json_option
from hardtack_cli.naming import same
from hardtack_cli.sheets import table
from hardtack_cli.subcommand import PATIENCE, answer, can_ask
from hardtack_cli.terminal import inert, plain
from hardtack_cli.transfers import bar, delivered, named, output_option


@click.group
@json_option
def host() -> None:
    """These need the host key, which on the server's own machine is read from its data folder."""


def _hosted(body: Callable[..., Awaitable[None]]) -> Callable[..., None]:
    async def connected(server: str, key: str, arguments: dict[str, Any]) -> None:
        async with Host(server, key, patience=PATIENCE) as keeper:
            await body(keeper, **arguments)

    @server_option
    @host_key_option
    @json_option
    @wraps(body)
    def callback(server: str, host_key: str | None, **arguments: Any) -> None:
        asyncio.run(connected(server, key_for(host_key, server), arguments))

    return callback


async def _campaign(keeper: Host, typed: str) -> Json:
    """By id or whole name. A guess from the start of a name could delete the wrong one."""
    known = await keeper.campaigns()
    found = [each for each in known if each["id"] == typed] or [
        each for each in known if "name" in each and same(each["name"], typed)
    ]
    if not found:
        raise Error("not_found", f"There is no campaign “{typed}”. See `hardtack host list`.")
    if found[1:]:
        ids = ", ".join(each["id"] for each in found)
        raise Error("ambiguous", f"Several have that name. Give an id: {ids}.")
    return found[0]


@host.command("list")
@_hosted
async def list_(keeper: Host) -> None:
    """List the server's campaigns."""
    found, listing = await keeper.campaigns(), table("id", "name", "ruleset", "entries", "played")
    for each in found:
        name, played = each.get("problem") or each["name"], each.get("last_played", "")[:10]
        cells = (each["id"], name, each.get("ruleset", ""), each.get("entries", ""), played)
        listing.add_row(*map(plain, cells))
    answer(found, listing if found else plain("The server has no campaigns."))


@host.command
@click.argument("campaign", required=False)
@output_option
@_hosted
async def backup(keeper: Host, campaign: str | None, output: Path | None) -> None:
    """Save every campaign, or one, with its links, images and webhooks."""
    id = (await _campaign(keeper, campaign))["id"] if campaign else None
    target = named(output, "hardtack backup")
    with delivered(target) as path, bar("Downloading") as progress:
        size = await keeper.backup(path, campaign=id, progress=progress)
    if target:
        answer({"file": str(target), "bytes": size}, plain(f"Saved {size:,} bytes as {target}"))


@host.command
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Overwrite those that are here, and any later play.")
@_hosted
async def restore(keeper: Host, file: Path, replace: bool) -> None:
    """Bring back the campaigns of a backup. Their old links work again."""
    with bar("Uploading", "The server is checking it") as progress:
        ids = await keeper.restore(file, replace=replace, progress=progress)
    answer({"campaigns": ids}, plain(f"Restored: {', '.join(ids) or 'nothing, as it is empty'}."))


@host.command
@click.argument("campaign")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@_hosted
async def delete(keeper: Host, campaign: str, yes: bool) -> None:
    """Delete a campaign for good, by id or name."""
    found = await _campaign(keeper, campaign)
    title = f"{found.get('name', 'the damaged campaign')} ({found['id']})"
    if not yes:
        if not can_ask():
            raise click.UsageError(f"This would delete {title} for good. To do so, add --yes.")
        if not click.confirm(inert(f"Delete {title} for good?")):
            raise Error("declined", "Nothing was deleted.")
    await keeper.delete_campaign(found["id"])
    answer({"deleted": found["id"]}, plain(f"Deleted {title}."))
