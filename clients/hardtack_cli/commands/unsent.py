"""A post that does not go through keeps its text."""

import shlex
import sys
from collections.abc import Callable
from datetime import date
from functools import wraps
from tempfile import NamedTemporaryFile
from typing import Any

import click

from hardtack import Error, UnfairEntry, folders
from hardtack_cli.commands.subcommand import text_of
from hardtack_cli.local.invocation import invocation
from hardtack_cli.local.terminal import inert


def keeping_text(body: Callable[..., None]) -> Callable[..., None]:
    """Goes outside `seated`, since a pipe's text is as lost when no server answers.

    The subcommand gets `text` as one string, or None if none was given.
    """

    @wraps(body)
    def callback(text: tuple[str, ...], **arguments: Any) -> None:
        words = text if text or sys.stdin.isatty() else ("-",)
        said = text_of(words)
        try:
            body(text=said if said or text else None, **arguments)
        except UnfairEntry:
            raise  # It was stored.
        except (Error, click.ClickException, OSError) as error:
            # A plain post that was typed is still in the shell's history, and needs no change.
            if said and (words == ("-",) or arguments.get("action") is not None):
                _keep(said, error)
            raise

    return callback


def _keep(text: str, error: Exception) -> None:
    try:
        folder = folders.config() / "unsent"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile(
            dir=folder, prefix=f"{date.today()}-", suffix=".md", delete=False
        ) as file:
            file.write(text.encode())
    except (Error, OSError):
        click.echo("\n".join(map(inert, text.splitlines())), err=True)
        error.add_note("Your text could not be saved, so it is printed above.")
        return
    vars(error)["kept"] = file.name
    more = ["--declare"] if "declare" in getattr(error, "fields", ()) else []
    again = f"{shlex.join([*_as_typed(), *more, '-'])} < {shlex.quote(file.name)}"
    error.add_note(f"Your text is kept. To send it again: {again}")


def _as_typed() -> list[str]:
    """All but the text. Without its audience, a whisper would be sent again to everyone."""
    context, seat = click.get_current_context(), invocation().seat
    words = ["hardtack", str(context.info_name), *(("--seat", seat) if seat else ())]
    for parameter in context.command.params:
        value = context.params.get(str(parameter.name))
        if parameter.name == "text" or value is None or value is False:
            continue
        flag = parameter.opts[:1] if isinstance(parameter, click.Option) else []
        for each in value if isinstance(value, tuple) else (value,):
            words += flag if each is True else [*flag, str(each)]
    return words
