"""The seats on this machine."""

import asyncio
from dataclasses import replace

import click

import hardtack
from hardtack.link import server_address
from hardtack_cli.commands.subcommand import (
    PATIENCE,
    answer,
    answer_link,
    sitting,
    subcommand,
    text_of,
)
from hardtack_cli.local import seats
from hardtack_cli.local.invocation import invocation, seat_option
from hardtack_cli.local.terminal import note, plain
from hardtack_cli.render.tables import table


async def sit(link: hardtack.Link) -> seats.Seat:
    async with hardtack.connect(link, patience=PATIENCE) as campaign:
        about = await campaign.view("campaign")
        place = (link.server, link.campaign, about["me"]["id"])
        held = [each for each in seats.load().seats if each.place == place and each.link != link]
        if held and await campaign.is_read_only():
            why = f"That link can only read, and would replace your link as {held[0].title}."
            raise hardtack.Error("read_only", f"{why} If you mean that, `hardtack forget` first.")
    with seats.editing() as known:
        return known.take(link, about)


def announce(seat: seats.Seat) -> None:
    answer(seat.public(), plain(f"You are {seat.title} ({seat.role})."))


@subcommand
@click.argument("link")
@click.option("--server", metavar="URL", help="Reach the server here, not where the link says.")
def join(link: str, server: str | None) -> None:
    """Put the link in quotes. `-` reads it from standard input, and so not from shell history."""
    given = hardtack.Link.parse(text_of((link,)))
    announce(asyncio.run(sit(replace(given, server=server_address(server or given.server)))))
    if not invocation().json:
        note("`hardtack play` takes you to the table.")


@subcommand
def campaigns() -> None:
    known = seats.load()
    listing = table("", "seat", "campaign", "member", "role", "server", "id")
    for seat in known.seats:
        current = seat.number == known.current
        cells = (seat.number, seat.campaign_name, seat.name, seat.role, seat.server, seat.campaign)
        listing.add_row("▶" if current else "", *map(plain, cells), style="bold" if current else "")
    data = [seat.public() | {"current": seat.number == known.current} for seat in known.seats]
    answer(data, listing if data else plain("No campaigns yet. Try `hardtack join LINK`."))


@subcommand
@click.argument("seat", nargs=-1, required=True)
def use(seat: tuple[str, ...]) -> None:
    """Name the member, the campaign or both (`Ann in Salt Road`), or give the seat's number."""
    with seats.editing() as known:
        picked = known.pick(" ".join(seat))
        known.current = picked.number
    announce(picked)


@subcommand
@seat_option
@click.option("--read-only", is_flag=True, help="Make a link that can change nothing.")
def link(read_only: bool) -> None:
    """Whoever has it plays as you. A read-only link still reads your secrets."""
    seat = seats.load().pick(invocation().seat)
    answer_link(asyncio.run(_read_only(seat)) if read_only else seat.link)


async def _read_only(seat: seats.Seat) -> hardtack.Link:
    async with sitting(seat) as campaign:
        return await campaign.read_only_link()


@subcommand
@click.argument("seat", nargs=-1, required=True)
def forget(seat: tuple[str, ...]) -> None:
    """The member stays in the campaign. Its link is printed, since this may be the only copy."""
    with seats.editing() as known:
        picked = known.pick(" ".join(seat))
        known.forget(picked)
    if heads := [str(each) for each in (*picked.disowned, picked.kept) if each.seq]:
        note(f"For `hardtack audit --head`, it had kept {', '.join(heads)}")
    note(f"Forgot {picked.title}. This link takes the seat again:")
    answer_link(picked.link)
