"""Long jobs on files: their progress bars, and where their results go."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from rich import progress

from hardtack import Refused
from hardtack.files import Progress
from hardtack_cli.local.terminal import console

output_option = click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, readable=False, allow_dash=True, path_type=Path),
    help="Write this file, which only you can read; `-` is standard output.",
)


@contextmanager
def bar(doing: str, then: str | None = None) -> Iterator[Progress]:
    """On a terminal only. `then` names a wait of unknown length that follows."""
    out = console(stderr=True)
    columns = (*progress.Progress.get_default_columns()[:3], progress.TimeElapsedColumn())
    with progress.Progress(
        *columns, console=out, transient=True, disable=not out.is_terminal, redirect_stdout=False
    ) as shown:
        task = shown.add_task(doing, total=None)

        def advance(done: int, total: int | None) -> None:
            label = doing if total else f"{doing} {done / 1e6:,.1f} MB"
            shown.update(task, completed=done, total=total, description=label)
            if then and done == total:
                shown.add_task(then, total=None)

        yield advance


@contextmanager
def scratch() -> Iterator[Path]:
    with TemporaryDirectory(prefix="hardtack-") as folder:
        yield Path(folder) / "download"


def is_unnamed(output: Path | None) -> bool:
    """A file is to be written, and we must name it."""
    return output is None and sys.stdout.isatty()


def named(output: Path | None, stem: str, suffix: str = "jsonl") -> Path | None:
    """None is standard output, which is the default unless it is a terminal."""
    if is_unnamed(output):
        return Path(f"{stem}-{datetime.now().astimezone():%Y%m%d-%H%M%S}.{suffix}")
    return None if output == Path("-") else output


@contextmanager
def delivered(target: Path | None) -> Iterator[Path]:
    """Standard output gets nothing until all of it has come."""
    if target:
        yield target
        return
    with scratch() as path:
        yield path
        with path.open("rb") as file:
            shutil.copyfileobj(file, sys.stdout.buffer)


@contextmanager
def readable(file: Path | None) -> Iterator[None]:
    """A file that the server cannot read fails as one that this machine cannot read does."""
    try:
        yield
    except Refused as refusal:
        if file is None or refusal.code != "malformed":
            raise
        raise click.FileError(str(file), refusal.detail) from None
    except OSError as error:
        if error.filename != str(file):
            raise
        raise click.FileError(str(file), f"{error.strerror}.") from None
