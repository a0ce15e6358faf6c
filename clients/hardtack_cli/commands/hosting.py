"""Starting a campaign and filling its seats."""

import asyncio
import os
from dataclasses import replace
from pathlib import Path
from typing import Literal

import click
from platformdirs import user_data_path

import hardtack
from hardtack.link import server_address
from hardtack_cli import seats
from hardtack_cli.commands.seating import announce, sit
from hardtack_cli.invocation import invocation
from hardtack_cli.sheets import table
from hardtack_cli.subcommand import PATIENCE, answer, answer_link, seated, subcommand
from hardtack_cli.terminal import note, plain

server_option = click.option(
    "--server",
    metavar="URL",
    envvar="HARDTACK_SERVER",
    default="http://127.0.0.1:8420",
    show_default=True,
    show_envvar=True,
    callback=lambda _ctx, _option, url: server_address(url),
)


def _local_key(server: str) -> str:
    """This machine's key is never sent to another."""
    ask = "Give the server's host key with --host-key or HARDTACK_HOST_KEY"
    if not hardtack.is_loopback(server):
        raise click.UsageError(f"{ask}.")
    data = Path(os.environ.get("HARDTACK_DATA") or user_data_path("hardtack") / "server")
    try:
        return (data / "host-key").read_text("utf-8-sig")
    except FileNotFoundError:
        raise click.UsageError(f"{ask}, or start hardtack-server: {data} holds no key.") from None


async def _rulesets(server: str) -> list[hardtack.Json]:
    async with hardtack.Host(server, patience=PATIENCE) as host:
        return await host.rulesets()


def _only_ruleset(server: str) -> str:
    names = [str(each["name"]) for each in asyncio.run(_rulesets(server))]
    if len(names) != 1:
        raise click.UsageError(f"Pick a --ruleset: {', '.join(names)}.")
    return names[0]


def _settings(_ctx: click.Context, _option: object, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("write it as NAME=VALUE.")
    return dict(pair.split("=", 1) for pair in pairs)


@subcommand
@click.argument("name", nargs=-1, required=True)
@click.option("--ruleset", help="Needed if the server runs more than one.")
@click.option("--referee", metavar="NAME", help="Your name at the table.")
@click.option("--module", "modules", multiple=True, help="A house rule. Repeatable.")
@click.option(
    "--option",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_settings,
    help="Such as table_dice=yes. Repeatable.",
)
@server_option
@click.option("--host-key", envvar="HARDTACK_HOST_KEY", show_envvar=True)
def new(
    name: tuple[str, ...],
    ruleset: str | None,
    referee: str | None,
    modules: tuple[str, ...],
    options: dict[str, str],
    server: str,
    host_key: str | None,
) -> None:
    """On the server's own machine, the host key is read from its data folder."""
    key = (host_key or _local_key(server)).strip()
    if not key.isprintable():
        raise click.UsageError("The host key has a character that no key can hold.")
    rules = ruleset or _only_ruleset(server)
    # The referee's token is shown once, so find out first whether it can be kept.
    with seats.editing():
        pass

    async def found() -> seats.Seat:
        async with hardtack.Host(server, key, patience=PATIENCE) as host:
            mine = await host.create_campaign(
                " ".join(name), rules, referee=referee, modules=modules, options=options
            )
        return await sit(replace(mine.link, server=server))

    announce(asyncio.run(found()))
    if not invocation().json:
        note("`hardtack invite NAME` seats a player.")


@subcommand
@click.argument("name", nargs=-1, required=True)
@click.option(
    "--role",
    type=click.Choice(["player", "referee", "spectator"], case_sensitive=False),
    default="player",
    show_default=True,
)
@seated
async def invite(
    campaign: hardtack.Campaign,
    name: tuple[str, ...],
    role: Literal["player", "referee", "spectator"],
) -> None:
    """Only the link goes to standard output. Whoever has it plays as that member."""
    who = " ".join(name)
    invitation = await campaign.invite(who, role)
    local = hardtack.is_loopback(invitation.link.server)
    answer_link(invitation.link, member=invitation.member, loopback=local)
    if invocation().json:
        return
    note(f"Send this link to {who} alone. They run: hardtack join 'LINK'")
    if local:
        note(
            "It is a loopback link, which works only on this machine. For friends elsewhere, "
            "start hardtack-server with --host and --public-url.",
            "yellow",
        )


@subcommand
@server_option
def rulesets(server: str) -> None:
    found = asyncio.run(_rulesets(server))
    listing = table("ruleset", "", "options")
    for each in found:
        options = ", ".join(each["options"])
        listing.add_row(plain(each["name"], "bold"), plain(each["summary"]), plain(options))
    answer(found, listing)
