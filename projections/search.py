"""Finding entries by their words, by who is in them and by event type."""

import unicodedata
from collections.abc import Iterator
from typing import Any

from msgspec import json

from domain.engine.scene import Scene
from domain.refusal import Refused

_WORDED = {"text", "label", "name", "title", "reason", "effect", "note", "thing", "subject"}
_PUNCTUATION = str.maketrans("’‘ʼ“”", "'''\"\"")


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.translate(_PUNCTUATION).casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))


def _worded(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from [inner] if key in _WORDED and isinstance(inner, str) else _worded(inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _worded(inner)


class Search:
    def __init__(self, scene: Scene, text: str | None, who: str | None, type: str | None) -> None:
        self._words, self._type = _folded(text or "").split(), type or ""
        self._who = b'"%s"' % _id_of(scene, who).encode() if who else b""
        self._plain = [word.encode() for word in self._words if word.isascii() and word.isalnum()]
        self._type_bytes = self._type.encode(errors="replace")

    def may_match(self, whole: bytes) -> bool:
        """Quick, and before any sealing: false only if no reader's copy could match."""
        if self._who not in whole or self._type_bytes not in whole:
            return False
        lower = whole.lower() if self._plain and whole.isascii() else None
        return lower is None or all(word in lower for word in self._plain)

    def matches(self, shown: bytes) -> bool:
        """Every word must be there, in any order. `dice` as a type means any `dice.` event."""
        if self._who not in shown:
            return False
        events = json.decode(shown)["events"]
        types = (event["type"] for event in events)
        if self._type and not any(f"{each}.".startswith(f"{self._type}.") for each in types):
            return False
        told = [event for event in events if event["type"] != "action"] if self._words else []
        text = _folded("\n".join(_worded(told)))
        return all(word in text for word in self._words)


def _id_of(scene: Scene, who: str) -> str:
    try:
        return scene.creature(who).id
    except Refused as refusal:
        try:
            return scene.member(who).id
        except Refused:
            raise refusal from None
