"""A stretch of the log, as a document or as a tally of its dice."""

import asyncio
from pathlib import Path

import click
from rich.bar import Bar

from hardtack import Json
from hardtack.past import Format
from hardtack_cli.commands.pasts import past_of
from hardtack_cli.commands.subcommand import answer, subcommand
from hardtack_cli.local.invocation import seat_option
from hardtack_cli.local.terminal import plain
from hardtack_cli.local.transfers import bar, delivered, named, output_option
from hardtack_cli.parse.stretches import Stretch, as_option, file_argument, stretch_options
from hardtack_cli.render.screens import Pictures
from hardtack_cli.render.tables import table

_SUFFIXES = {"markdown": "md", "bbcode": "txt", "html": "html"}


@subcommand
@file_argument
@click.option(
    "--format",
    type=click.Choice(list(_SUFFIXES), case_sensitive=False),
    help="By default, what the ending of -o says, or else markdown.",
)
@click.option("--story", is_flag=True, help="Leave out the mechanics.")
@stretch_options
@as_option
@output_option
@seat_option
def transcript(
    file: Path | None,
    format: Format | None,
    story: bool,
    stretch: Stretch,
    reader: str | None,
    output: Path | None,
) -> None:
    """FILE is an export, which needs no server. Before you publish a referee's, use --as."""
    if file and output and output.resolve() == file.resolve():
        raise click.UsageError("That would write the transcript over the export.")
    is_page = output and output.suffix.lower() in (".html", ".htm")
    kind: Format = format or ("html" if is_page else "markdown")
    target = named(output, "transcript", _SUFFIXES[kind])

    async def run() -> None:
        async with past_of(file, reader) as (past, head):
            span = await stretch.within(head, past.chapters)
            with delivered(target) as path, bar("Writing"):
                await past.transcript(path, kind, first=span[0], last=span[-1], mechanics=not story)
        if target:
            said = plain(f"Saved entries {span[0]} to {span[-1]} as {target}")
            answer({"file": str(target), "first": span[0], "last": span[-1]}, said)

    asyncio.run(run())


def _charts(report: Json) -> Pictures:
    for tally in report["tallies"]:
        hand = ", thrown by hand" if tally["by_hand"] else ""
        means = f"mean {tally['mean']:.2f}, expected {tally['expected_mean']:g}"
        title = plain(f"{tally['name']}: d{tally['sides']}{hand}", "bold")
        yield title + plain(f" · {tally['dice']:,} rolled · {means}")
        chart, tallest = (
            table("face", "came", "expected", ""),
            max(b["count"] for b in tally["bars"]),
        )
        for each in tally["bars"]:
            faces = (
                f"{each['low']} to {each['high']}" if each["high"] > each["low"] else each["low"]
            )
            drawn = Bar(tallest, 0, each["count"], width=40, color="cyan")
            chart.add_row(plain(faces), str(each["count"]), f"{each['expected']:.1f}", drawn)
        fit = "" if tally["p"] is None else f" χ² {tally['chi_square']:.1f}, p {tally['p']:.2g}."
        yield from (
            chart,
            plain(tally["verdict"] + fit, "red" if tally["suspicious"] else "dim"),
            "",
        )
    if report["uncounted"]:
        yield plain(f"Dice of further sizes, not counted: {report['uncounted']:,}.")
    yield plain(report["verdict"], "bold")


@subcommand
@file_argument
@stretch_options
@as_option
@seat_option
def luck(file: Path | None, stretch: Stretch, reader: str | None) -> None:
    """FILE is an export, which needs no server. Only rolls that you may see are counted."""

    async def run() -> Json:
        async with past_of(file, reader) as (past, head):
            span = await stretch.within(head, past.chapters)
            with bar("Counting"):
                return await past.luck(first=span[0], last=span[-1])

    report = asyncio.run(run())
    answer(report, *_charts(report))
