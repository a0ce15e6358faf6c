"""The options that go before or after any subcommand."""

import os
from dataclasses import dataclass, field

import click


@dataclass
class Invocation:
    seat: str | None = field(default_factory=lambda: os.environ.get("HARDTACK_SEAT") or None)
    json: bool = False


def invocation() -> Invocation:
    return click.get_current_context().ensure_object(Invocation)


def _keep(ctx: click.Context, option: click.Parameter, value: object) -> None:
    if value:
        setattr(ctx.ensure_object(Invocation), str(option.name), value)


seat_option = click.option(
    "--seat",
    metavar="SEAT",
    expose_value=False,
    callback=_keep,
    help="Use this seat, by member, campaign or number. Also HARDTACK_SEAT.",
)
json_option = click.option(
    "--json",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_keep,
    help="Print JSON, for scripts.",
)
