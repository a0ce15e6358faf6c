"""Opening the secrets of a story that is over."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta

from domain.engine.command import Offer, RefereeCommand
from domain.engine.context import Context
from domain.engine.procedure import emit
from domain.model.step import Steps
from domain.model.table import Opening, SecretsOpened
from domain.text.refusal import require
from domain.text.words import Seq


class OpenSecrets(RefereeCommand, frozen=True, tag="secrets.open"):
    """Let everyone read what was behind the screen, up to an entry. It cannot be taken back."""

    verb: ClassVar = "open-secrets"
    argument: ClassVar = "last"

    last: Seq
    first: Seq = 1
    whispers: Annotated[bool, Meta(description="Whispers, private scenes and rolls too")] = False
    notes: Annotated[bool, Meta(description="The referees' private notes too")] = False

    def plan(self, context: Context) -> Steps:
        require(self.last <= context.seq, f"The log ends at entry {context.seq}.", "not_found")
        require(self.first <= self.last, "`first` comes after `last`.", "malformed")
        return emit(SecretsOpened(Opening(self.first, self.last, self.whispers, self.notes)))

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        return ()  # It starts from an entry, and `actions` starts from the state.
