"""What a webhook is, how far it has got, and what its owner is shown of that."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from yarl import URL

from domain.text.words import Name
from server.campaigns.presenting import Cursor, Types
from server.notices.skips import Skips

MAX_HOOKS = 50

Kind = Literal["standard", "discord"]
DiscordUser = Annotated[str, Meta(pattern=r"^[0-9]{5,25}$(?!\n)", description="A user's id")]


class Wanted(Struct, forbid_unknown_fields=True):
    url: Annotated[str, Meta(max_length=2000)]
    kind: Annotated[Kind | None, Meta(description="By default, told from the URL")] = None
    member: Annotated[Name | None, Meta(description="Who it reads as; by default a spectator")] = (
        None
    )
    personal: Annotated[bool, Meta(description="Only that member's turns and whispers")] = False
    mentions: Annotated[dict[Name, DiscordUser], Meta(max_length=100)] = {}
    types: Types = ()
    after: Annotated[Cursor | None, Meta(description="By default, the latest entry")] = None


class Redelivery(Struct, forbid_unknown_fields=True):
    after: Cursor | None = None


class Hook(Struct, frozen=True):
    id: str
    kind: Kind
    url: str
    """Itself a secret, for Discord: it is never logged or shown again."""
    secret: str | None
    owner: str
    revocations: int
    """The owner's when it was added: a stolen token must not leave a webhook behind."""
    member: str | None
    personal: bool
    mentions: dict[str, str]
    types: tuple[str, ...]


class Progress(Struct, frozen=True):
    cursor: int
    part: int = 0
    """How many messages of the next entry have gone."""
    failures: int = 0
    retry_at: str | None = None
    problem: str | None = None
    disabled: bool = False
    delivered_at: str | None = None
    # The store compares encoded bytes, so a record must encode as the release that wrote it did.
    # A later field therefore defaults to UNSET, which is left out.
    limited: int | UnsetType = UNSET
    """How many 429s have named no wait, since the last message went. They are not failures."""
    skips: Skips | UnsetType = UNSET


class Status(Struct):
    id: str
    kind: Kind
    host: str
    owner: str
    member: str | None
    personal: bool
    mentions: dict[str, str]
    types: tuple[str, ...]
    state: Literal["active", "retrying", "disabled"]
    cursor: int
    behind: int
    failures: int
    retry_at: str | None
    problem: str | None
    delivered_at: str | None
    skipped: Annotated[
        tuple[int, ...], Meta(description="The latest entries of which Discord rejected a message")
    ]


class Hooks(Struct):
    webhooks: list[Status]


class Created(Struct):
    webhook: Status
    secret: Annotated[str | None, Meta(description="To verify signatures with. Shown only now")]


def status(hook: Hook, progress: Progress, head: int) -> Status:
    # A pause to keep within Discord's rate limit sets `retry_at` too, and is no trouble.
    is_retrying = progress.retry_at and progress.problem
    skips = progress.skips or Skips()
    return Status(
        hook.id,
        hook.kind,
        URL(hook.url).host or "",
        hook.owner,
        hook.member,
        hook.personal,
        hook.mentions,
        hook.types,
        "disabled" if progress.disabled else "retrying" if is_retrying else "active",
        progress.cursor,
        max(0, head - progress.cursor),
        progress.failures,
        progress.retry_at,
        " ".join(filter(None, (progress.problem, skips.note()))) or None,
        progress.delivered_at,
        skips.entries(),
    )
