"""A file says whose view it holds, so that a referee's is not handed to the players by mistake."""

import re

_MAX_PART_BYTES = 60


def seen_by(name: str, role: str) -> str:
    is_said = role != "referee" or "referee" in name.lower()
    return f"as seen by {name}" if is_said else f"as seen by {name} (referee)"


def file_stem(title: str, name: str, role: str, span: tuple[int, int] | None = None) -> str:
    """Of an export, or with a `span` of a transcript."""
    entries = f"transcript {span[0]} {span[1]}" if span else ""
    whose = seen_by(_slug(name) or f"a {role}", role)
    return "-".join(_words(f"{_slug(title) or 'campaign'} {entries} {whose}"))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _slug(text: str) -> str:
    return "-".join(_words(text)).encode()[:_MAX_PART_BYTES].decode(errors="ignore")
