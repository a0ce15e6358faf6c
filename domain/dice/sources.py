"""Where faces come from: a member's committed seed, or their own hand."""

import hmac
from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from itertools import chain, count
from struct import Struct
from typing import Protocol

from domain.text.refusal import Refused

_WORDS = Struct(">8I")


class Dice(Protocol):
    def public(self, sides: int, /) -> int: ...

    def hidden(self, sides: int, /) -> int: ...


@lru_cache(maxsize=4096)
def covered_seed(secret: bytes, member: str, nonce: str) -> bytes:
    """Each is needed twice: to commit to it, and at its member's next command."""
    return hmac.digest(secret, f"{member}:{nonce}".encode(), "sha256")


def open_seed(covered: bytes) -> bytes:
    return sha256(covered).digest()


def commitment_to(open: bytes) -> str:
    return sha256(open).hexdigest()


def words_from(seed: bytes, command_id: str) -> Iterator[int]:
    def block(number: int) -> tuple[int, ...]:
        return _WORDS.unpack(hmac.digest(seed, f"{number}:{command_id}".encode(), "sha256"))

    return chain.from_iterable(map(block, count()))


def face(words: Iterator[int], sides: int) -> int:
    # Words past the last whole multiple of `sides` would favour the low faces.
    limit = 2**32 - 2**32 % sides
    while (word := next(words)) >= limit:
        pass
    return word % sides + 1


class CommittedDice:
    """The dice of one command: fixed by a seed from before it, and by the id its sender chose."""

    __slots__ = ("_command_id", "_hidden", "_public", "covered", "open")

    def __init__(self, covered: bytes, command_id: str) -> None:
        self.covered, self.open, self._command_id = covered, open_seed(covered), command_id
        self._public: Iterator[int] | None = None
        self._hidden: Iterator[int] | None = None

    def public(self, sides: int, /) -> int:
        self._public = self._public or words_from(self.open, self._command_id)
        return face(self._public, sides)

    def hidden(self, sides: int, /) -> int:
        self._hidden = self._hidden or words_from(self.covered, self._command_id)
        return face(self._hidden, sides)

    def has_rolled(self) -> bool:
        return bool(self._public or self._hidden)


class Hand:
    """Faces that the sender threw at the table, used up in the order the rules ask for them."""

    def __init__(self, faces: tuple[int, ...]) -> None:
        self._faces, self._used = faces, 0
        self.fault: str | None = None
        """The start of a sentence on the first face that is missing or wrong."""

    @property
    def empty(self) -> bool:
        return self._used >= len(self._faces)

    def draw(self, sides: int, /) -> int:
        """At a fault it gives any face, so that the roll can end and say what it was for."""
        thrown = None if self.empty else self._faces[self._used]
        self._used += 1
        if thrown is None:
            self.fault = self.fault or f"Throw one more die: face {self._used} is a d{sides}"
        elif not 1 <= thrown <= sides:
            self.fault = self.fault or f"Face {self._used} cannot be {thrown}: it is a d{sides}"
        return (sides + 1) // 2 if self.fault or thrown is None else thrown

    def require_sound(self, roll: str) -> None:
        if self.fault:
            raise Refused("bad_faces", f"{self.fault}, for {roll}.")

    def require_empty(self) -> None:
        self.require_sound("a roll")
        if not self.empty:
            raise Refused(
                "bad_faces", f"You gave {len(self._faces)} faces, but this takes {self._used}."
            )
