"""A step that rolls, in the form that lets a referee correct the roll and keep its dice."""

from typing import Self

from msgspec import Struct

from domain.dice.throw import Modifier
from domain.engine.tx import Tx
from domain.model.step import Step, Steps


class Verdict(Struct, frozen=True):
    total: int
    target: int | None = None
    success: bool | None = None


class Stakes(Step, frozen=True):
    def follow(self, tx: Tx, faces: tuple[int, ...]) -> Steps:
        """What comes of these faces."""
        raise NotImplementedError

    def amended(self, bonus: Modifier) -> Self:
        raise NotImplementedError

    def favoured(self, tx: Tx) -> Self:
        """Once its dice are drawn, with any correction that has been made to them."""
        return self.amended(*tx.favours()) if tx.favour else self
