"""Help on a verb, from its schema."""

from collections.abc import Iterator

from rich.console import RenderableType

from hardtack import Json
from hardtack_cli.local.terminal import plain
from hardtack_cli.parse.menu import Menu
from hardtack_cli.render.screens import usage
from hardtack_cli.render.tables import table


def explain(menu: Menu, verb: Json) -> Iterator[RenderableType]:
    yield usage(verb) + plain(f"  {verb['summary']}")
    listing = table("", "", "")
    for name, field in menu.fields(verb).items():
        spelt = f"+{name}" if field.is_flag else f"{name}=…" + (", …" if field.is_list else "")
        default = field.schema.get("default")
        need = f"default {default}" if default else ""
        choices = "" if field.is_flag else ", ".join(field.spellings)
        if field.is_command:
            choices = (
                "Commands in words, with `else` between" if field.is_list else "A command in words"
            )
        listing.add_row(
            plain(name.upper() if name == verb["argument"] else spelt, "bold"),
            plain("needed" if name in verb["schema"]["required"] else need, "yellow"),
            plain(". ".join(filter(None, [field.schema.get("description"), choices]))),
        )
    yield listing
    if not menu.offers(verb):
        yield plain("The rules do not allow it just now.", "dim")
