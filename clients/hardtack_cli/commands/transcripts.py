"""A stretch of the log, as a document or as a tally of its dice."""

import asyncio
from pathlib import Path

import click
from rich.bar import Bar

from hardtack import Json, Past
from hardtack.bundles import folder_for, is_zip
from hardtack.past import Format
from hardtack_cli.commands.log import working_option
from hardtack_cli.commands.pasts import past_of, stem_for
from hardtack_cli.commands.subcommand import answer, subcommand
from hardtack_cli.local.backups import extract_log, is_backup
from hardtack_cli.local.invocation import seat_option
from hardtack_cli.local.terminal import note, plain
from hardtack_cli.local.transfers import bar, delivered, is_unnamed, named, output_option, scratch
from hardtack_cli.parse.parts import Part, part_options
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
@click.option("--story", is_flag=True, help="Leave out the mechanics and the table talk.")
@working_option
@click.option(
    "--images",
    type=click.Path(exists=True, path_type=Path),
    help="With an export, a folder or a backup to take its images from.",
)
@click.option("--campaign", metavar="NAME", help="With a backup of several, which one.")
@stretch_options
@part_options
@as_option
@output_option
@seat_option
def transcript(
    file: Path | None,
    format: Format | None,
    story: bool,
    working: bool,
    images: Path | None,
    campaign: str | None,
    stretch: Stretch,
    part: Part,
    reader: str | None,
    output: Path | None,
) -> None:
    """FILE is an export or a backup, and needs no server. Before you publish a referee's, use --as.

    A web page has its images in it. Any other has them in a folder beside it, or with it in one
    file if -o ends in .zip.
    """
    backup = file if file and is_backup(file) else None
    if (images and not file) or (campaign and not backup):
        raise click.UsageError(
            "--images goes with an export as FILE, and --campaign with a backup."
        )
    if file and output and output.resolve() == file.resolve():
        raise click.UsageError("That would write the transcript over the export.")
    is_page = output and output.suffix.lower() in (".html", ".htm")
    kind: Format = format or ("html" if is_page else "markdown")

    async def run(export: Path | None, folder: Path) -> None:
        async with past_of(export, reader) as (past, head):
            if not isinstance(past, Past):
                for source in filter(None, (backup, images)):
                    past.take_images(source, folder)
            entries = await stretch.within(head, past.chapters)
            first, last = entries[0], entries[-1]
            stem = await stem_for(past, (first, last)) if is_unnamed(output) else ""
            target = named(output, stem, _SUFFIXES[kind])
            with delivered(target) as path, bar("Writing"):
                await past.transcript(
                    path,
                    kind,
                    first=first,
                    last=last,
                    mechanics=not story,
                    working=working,
                    images=bool(target),
                    **part,
                )
                is_bare = not target and kind != "html" and _points_at_images(path)
        if not isinstance(past, Past) and past.missing:
            note(f"Images that were not to hand: {len(past.missing)}. --images says where to look.")
        if is_bare:
            note("A pipe cannot carry the images. With -o FILE they are saved beside it.")
        if target:
            _report(target, kind, first, last)

    with scratch() as path:
        if backup:
            extract_log(backup, campaign, path)
        asyncio.run(run(path if backup else file, path.parent))


def _points_at_images(document: Path) -> bool:
    with document.open("rb") as lines:
        return any(line.startswith((b"![", b"[img]")) for line in lines)


def _report(target: Path, kind: Format, first: int, last: int) -> None:
    saved: Json = {"file": str(target), "first": first, "last": last}
    said = f"Saved entries {first} to {last} as {target}"
    if kind != "html" and not is_zip(target) and (folder := folder_for(target)).is_dir():
        saved["images"], said = str(folder), f"{said}, with its images in {folder}"
    answer(saved, plain(said))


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
