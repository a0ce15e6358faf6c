"""The way out to the terminal. Whatever a member wrote passes through `inert`."""

import json
import re

import click
from rich.console import Console, RenderableType
from rich.text import Text

# Controls, line separators, and the marks that reorder the text around them.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def inert(text: str) -> str:
    """One line that a terminal will show and not obey."""
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text.expandtabs(4))


def plain(text: object, style: str = "") -> Text:
    return Text(inert(str(text)), style)


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(*things: RenderableType) -> None:
    out = console()
    for each in things:
        out.print(each, crop=False, soft_wrap=isinstance(each, Text) and not out.is_terminal)


def show_whole(text: str) -> None:
    """With no line break put into it, so that it can be copied."""
    console().print(plain(text), soft_wrap=True)


def note(text: str, style: str = "dim") -> None:
    """To standard error, so that a pipe gets only the result."""
    console(stderr=True).print(plain(text, style), soft_wrap=True)


def show_json(value: object) -> None:
    """On one line and in ASCII, which is as safe in a terminal as in a pipe."""
    click.echo(json.dumps(value))
