"""Finding entries by their words, by who is in them and by event type."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from msgspec import json

from domain.engine.context import Context
from domain.text.refusal import Refused

_WORDED = {"text", "label", "name", "title", "reason", "effect", "note", "thing", "subject"}
_PUNCTUATION = {"’": "'", "‘": "'", "ʼ": "'", "“": '"', "”": '"'}
# Those past U+FFFF would make the pattern ten times as slow.
_ACCENTS = re.compile(f"[{''.join(filter(unicodedata.combining, map(chr, range(0x10000))))}]+")
# Normalising sorts each run of accents, in time that grows as the square of its length.
_AT_ONCE = 200


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    pieces = (text[at : at + _AT_ONCE].casefold() for at in range(0, len(text), _AT_ONCE))
    letters = _ACCENTS.sub("", "".join(unicodedata.normalize("NFKD", each) for each in pieces))
    for curly, straight in _PUNCTUATION.items():
        letters = letters.replace(curly, straight)
    return letters


def _worded(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from [inner] if key in _WORDED and isinstance(inner, str) else _worded(inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _worded(inner)


class Search:
    def __init__(
        self, context: Context, text: str | None, who: str | None, type: str | None
    ) -> None:
        self._words, self._type = _folded(text or "").split(), type or ""
        self._who = b'"%s"' % _id_of(context, who).encode() if who else b""
        self._plain = [word for word in self._words if word.isalnum()]
        """Those that JSON spells as they are."""
        self._type_bytes = self._type.encode(errors="replace")

    def may_match(self, whole: bytes) -> bool:
        """Quick, and before any sealing: false only if no reader's copy could match."""
        if self._who not in whole or self._type_bytes not in whole:
            return False
        text = _folded(whole.decode()) if self._plain else ""
        return all(word in text for word in self._plain)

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


def _id_of(context: Context, who: str) -> str:
    try:
        return context.creature(who).id
    except Refused as refusal:
        try:
            return context.member(who).id
        except Refused:
            raise refusal from None
