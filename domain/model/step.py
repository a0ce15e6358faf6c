"""A procedure is a list of steps. Steps are data, so a paused one outlives the server."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from domain.engine.tx import Tx


class AnyStep:
    __slots__ = ()

    def run(self, tx: Tx) -> Steps:
        """Emit events, and return the steps that come next. Refusing is for `plan`."""
        raise NotImplementedError


class Step(Struct, AnyStep, frozen=True, omit_defaults=True):
    """Stored in the log: a tag is permanent, and a new field needs a default."""


Steps = tuple[AnyStep, ...]
