"""What crosses the websocket. A docstring here is shown in the AsyncAPI document."""

from typing import Annotated

from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from domain.text.refusal import Code
from server.api.feeds import Wishes
from server.api.problems import Fields
from server.api.shapes import (
    AnyCommand,
    AnyView,
    RawChanges,
    RawEntry,
    RawOwnEntry,
    RawPushedPassage,
    SeenSeq,
    Strict,
)
from server.api.watching import ViewNames

Echo = str | int | None


class Subscribe(Wishes, frozen=True, tag_field="op", tag="subscribe", forbid_unknown_fields=True):
    """Follow a campaign from `after`, in place of any earlier subscription to it."""

    campaign: str
    token: str
    passages: Annotated[bool, Meta(description="Send `passages` in place of `entries`")] = False


class Frame(Struct, frozen=True, tag_field="op", forbid_unknown_fields=True):
    campaign: str


class Unsubscribe(Frame, frozen=True, tag="unsubscribe"):
    """Stop following a campaign."""


class WatchViews(Frame, frozen=True, tag="watch"):
    """Change which views a subscription follows. One that is new to it comes whole."""

    views: ViewNames


class Send(Frame, frozen=True, tag="command"):
    """Send a command, by the subscription's token or by `token`."""

    command: AnyCommand
    token: str | None = None
    seen: SeenSeq = None
    strict: Strict = False
    with_entry: Annotated[bool, Meta(description="Put the entry in the `ack`")] = False


class Ping(Frame, frozen=True, tag="ping"):
    """Ask for a `pong`, since a browser cannot send a ping of the protocol's own."""


class Get(Frame, frozen=True, tag="get"):
    """Read what HTTP gives at this path under the campaign, such as `views/party`."""

    path: str
    id: Echo = None
    query: dict[str, str | int | bool] = {}
    token: str | None = None


class EntriesFrame(Frame, frozen=True, tag="entries"):
    """The past, then live: in order, once each."""

    entries: list[RawEntry]


class PassagesFrame(Frame, frozen=True, tag="passages", omit_defaults=True):
    """Entries ready to draw, in order and once each. `own` is of those that you sent."""

    passages: list[RawPushedPassage]
    own: list[RawOwnEntry] = []


class CursorFrame(Frame, frozen=True, tag="cursor"):
    """The filter left out everything up to this entry. Resume after it."""

    seq: int
    hash: str


class Live(Frame, frozen=True, tag="live"):
    """The subscription has caught up."""

    seq: int


class ViewFrame(Frame, frozen=True, tag="view"):
    """A view that the subscription named, at first and whenever it changes."""

    name: str
    seq: int
    view: AnyView


class PatchFrame(Frame, frozen=True, tag="patch"):
    """By view, the changes since it was last sent. Make them in order."""

    seq: int
    views: dict[str, RawChanges]


class Ack(Frame, frozen=True, tag="ack"):
    """The command is in the log. A subscriber has been sent its entry already."""

    id: Echo
    seq: int
    entry: RawEntry | UnsetType = UNSET


class Pong(Frame, frozen=True, tag="pong"):
    """The answer to a `ping`."""


class Result(Frame, frozen=True, tag="result"):
    """The answer to a `get`."""

    id: Echo
    body: Raw


class Error(
    Struct, frozen=True, tag_field="op", tag="error", forbid_unknown_fields=True, omit_defaults=True
):
    """A refusal. `id` is the command's or the `get`'s, and null if it is of the subscription."""

    campaign: Echo
    id: Echo
    code: Code
    detail: str
    fields: Fields = ()


FROM_CLIENT = (Subscribe, Unsubscribe, WatchViews, Send, Get, Ping)
FROM_SERVER = (
    EntriesFrame,
    PassagesFrame,
    CursorFrame,
    Live,
    ViewFrame,
    PatchFrame,
    Ack,
    Pong,
    Result,
    Error,
)
