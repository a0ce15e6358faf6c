"""Every campaign at one glance."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, field

import click
from rich.console import RenderableType

from hardtack import Campaign, Entry, Error, Head, Json, Unreachable
from hardtack_cli.commands.struck import Teller
from hardtack_cli.commands.subcommand import answer, sitting, subcommand
from hardtack_cli.local import seats, witness
from hardtack_cli.local.failures import explained
from hardtack_cli.local.terminal import plain
from hardtack_cli.parse.numbers import Whole
from hardtack_cli.render.screens import awaited
from hardtack_cli.render.story import Told

LONGEST_WAIT = 10
"""Seconds, so that a server that takes the call and says nothing holds up no other."""


@dataclass
class News:
    seat: seats.Seat
    waiting: list[Json] = field(default_factory=list)
    summary: list[Json] = field(default_factory=list)
    unread: int = 0
    entries: list[Entry] = field(default_factory=list)
    """The latest of the unread."""
    told: list[Told] = field(default_factory=list)
    error: Error | None = None

    @property
    def urgency(self) -> tuple[bool, bool, str, bool]:
        due = min((each["due"] for each in self.waiting if each.get("due")), default="")
        return not self.waiting, not due, due, not self.unread

    def as_json(self) -> Json:
        return self.seat.public() | {
            "waiting": self.waiting,
            "unread": self.unread,
            "entries": [each.json for each in self.entries],
            "error": self.error and {"code": self.error.code, "detail": self.error.detail},
        }

    def drawn(self) -> Iterator[RenderableType]:
        seat = self.seat
        count = "" if self.error else f" · {self.unread or 'nothing'} new"
        yield plain(seat.title, "bold") + plain(f" · seat {seat.number}{count}", "dim")
        if self.error:
            yield plain(self.error.detail, "red")
        elif earlier := self.unread - len(self.entries):
            rest = f"hardtack log --seat {seat.number} --after {seat.seen.seq}"
            yield plain(f"{earlier} not shown: {rest}", "dim")
        yield from self.told
        for wait in self.summary:
            yield from awaited(wait)
        if not (self.waiting or self.error):
            yield plain("Nothing is waiting on you.", "dim")


async def _read(news: News, campaign: Campaign, last: int) -> None:
    about, waits = await campaign.view("campaign"), await campaign.view("waiting")
    news.waiting = [each for each in waits["waiting"] if each["mine"]]
    news.summary = [each for each in waits["summary"] if each["mine"]]
    seen, head = news.seat.seen, waits["seq"]
    start = max(seen.seq, head - last)
    news.entries = [each async for each in witness.entries_between(campaign, start, head)]
    teller = Teller.of(campaign, about)
    news.told = [await teller.told(each) for each in news.entries]
    news.unread = max(head - seen.seq, 0)


async def _news(seat: seats.Seat, last: int) -> News:
    news = News(seat)
    try:
        async with sitting(seat) as campaign, asyncio.timeout(LONGEST_WAIT):
            await _read(news, campaign, last)
    except Error as error:
        news.error = error
    except TimeoutError:
        news.error = Unreachable("unreachable", f"{seat.server} did not answer in time.")
    return news


async def _gathered(last: int) -> list[News]:
    found = await asyncio.gather(*(_news(seat, last) for seat in seats.load().seats))
    return sorted(found, key=lambda each: each.urgency)


@subcommand
@click.option(
    "--last",
    type=Whole(min=1),
    default=10,
    show_default=True,
    help="Show this many new entries of each campaign.",
)
@click.option("--peek", is_flag=True, help="Leave them unread.")
def inbox(last: int, peek: bool) -> None:
    """The nearest deadline comes first. `log`, `follow` and `play` also count as looking."""
    found = asyncio.run(_gathered(last))
    pictures = [picture for each in found for picture in ("", *each.drawn())][1:]
    nothing = plain("No campaigns yet. Try `hardtack join LINK`.")
    answer([each.as_json() for each in found], *pictures or [nothing])
    for each in found:
        if each.entries and not peek:
            seats.mark_seen(each.seat.link, Head(each.entries[-1].seq, each.entries[-1].hash))
    if failures := [explained(each.error)[0] for each in found if each.error]:
        click.get_current_context().exit(max(failures))
