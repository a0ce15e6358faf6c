"""A stored command, much as a person would have typed it."""

import re
from collections.abc import Callable
from typing import Any

from domain.engine.rules import Rules
from domain.text.words import spoken

_ID = re.compile(r"c\d+\.\d+")


def phrase(rules: Rules, fields: dict[str, Any], name_of: Callable[[str], str]) -> str:
    def said(value: object) -> str:
        if isinstance(value, list | tuple):
            return ", ".join(map(said, value))
        return name_of(value) if isinstance(value, str) and _ID.fullmatch(value) else str(value)

    kind = rules.command_types.get(fields["type"])
    verb, argument = (kind.verb, kind.argument) if kind else (fields["type"], None)
    rest = [
        spoken(name) if value is True else f"{spoken(name)} {said(value)}"
        for name, value in sorted(fields.items())
        if name not in ("type", argument) and value is not False
    ]
    main = f"{verb} {said(fields[argument])}" if argument in fields else verb
    return f"{main} ({'; '.join(rest)})" if rest else main
