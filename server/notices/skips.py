"""The messages that Discord rejected and a webhook passed over."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from domain.text.words import listed

LONGEST_RUN = 5
"""So many entries rejected in a row point to the webhook, whatever Discord blames."""
_KEPT = 20


class Skip(Struct, frozen=True):
    entry: int
    part: int
    why: str


class Skips(Struct, frozen=True):
    latest: tuple[Skip, ...] = ()
    earlier: int = 0
    """How many no longer fit in `latest`."""
    run: int = 0
    """How many of `latest` have come since a message was last delivered."""

    def adding(self, skip: Skip) -> Self:
        # One long post is one fault, however many of its messages are rejected.
        if self.run and self.latest[-1].entry == skip.entry:
            return self
        every = (*self.latest, skip)
        earlier = self.earlier + len(every[:-_KEPT])
        return replace(self, latest=every[-_KEPT:], earlier=earlier, run=self.run + 1)

    def without_run(self) -> Self:
        return replace(self, latest=self.latest[: len(self.latest) - self.run], run=0)

    def entries(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(each.entry for each in self.latest))

    def note(self) -> str | None:
        if not self.latest:
            return None
        names = [str(entry) for entry in self.entries()]
        if self.earlier:
            names.append(f"{self.earlier} earlier")
        why = self.latest[-1].why
        if len(names) == 1:
            return f"Entry {names[0]} was skipped, in whole or in part. {why}"
        return f"Entries {listed(names, 'and')} were skipped, in whole or in part. The last: {why}"
