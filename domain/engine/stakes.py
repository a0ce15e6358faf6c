"""A step that rolls, in the form that lets a referee correct the roll and keep its dice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from domain.dice.throw import Modifier
from domain.model.step import Step, Steps

if TYPE_CHECKING:
    from domain.engine.tx import Tx


class Verdict(Struct, frozen=True):
    total: int
    target: int | None = None
    success: bool | None = None


class Stakes(Step, frozen=True):
    def verdict(self, faces: tuple[int, ...]) -> Verdict:
        raise NotImplementedError

    def follow(self, tx: Tx, faces: tuple[int, ...]) -> Steps:
        """What comes of these faces."""
        raise NotImplementedError

    def amended(self, bonus: Modifier) -> Stakes:
        raise NotImplementedError
