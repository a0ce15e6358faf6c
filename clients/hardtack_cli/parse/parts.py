"""Choosing one thread of the log, or one scene."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypedDict

import click

from hardtack.threads import Thread


class Part(TypedDict, total=False):
    """As the library's readers take it. It is empty for the whole log."""

    thread: Thread
    scene: str
    outside: bool


_OPTIONS = (
    click.option(
        "--thread",
        type=click.Choice(["story", "talk", "both"], case_sensitive=False),
        help="The story, the table talk, or both.",
    ),
    click.option("--scene", metavar="NAME", help="Only this scene. See `hardtack scenes`."),
    click.option("--outside", is_flag=True, help="Only what is outside any scene."),
)


def part_options(body: Callable[..., Any]) -> Callable[..., Any]:
    """They reach the subcommand as one `part`."""

    @wraps(body)
    def gathered(**arguments: Any) -> Any:
        given = {name: arguments.pop(name) for name in Part.__annotations__}
        if given["scene"] is not None and not given["scene"].strip():
            raise click.UsageError("--scene needs a name. See `hardtack scenes`.")
        if given["scene"] and given["outside"]:
            raise click.UsageError("Give --scene or --outside, and not both.")
        return body(part={name: value for name, value in given.items() if value}, **arguments)

    callback: Callable[..., Any] = gathered
    for option in reversed(_OPTIONS):
        callback = option(callback)
    return callback
