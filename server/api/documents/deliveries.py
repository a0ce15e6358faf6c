"""What the server sends unasked by HTTP: webhook requests and named server-sent events."""

from typing import Literal

from msgspec import Struct

from domain.text.refusal import Code
from server.api.shapes import AnyView, RawChanges, RawEntry

SIGNATURE_HEADERS = {
    "webhook-id": "The same on every attempt at one entry.",
    "webhook-timestamp": "When this attempt was made, in Unix seconds.",
    "webhook-signature": "As Standard Webhooks has it, by the webhook's secret.",
}


class Delivered(Struct, forbid_unknown_fields=True):
    campaign: str
    entry: RawEntry


class Delivery(Struct, forbid_unknown_fields=True):
    """One entry, with narration, posted to a webhook: in order, at least once."""

    type: Literal["entry"]
    timestamp: str
    data: Delivered


class ViewEvent(Struct, forbid_unknown_fields=True):
    """The data of a server-sent event named `view`."""

    name: str
    seq: int
    view: AnyView


class PatchEvent(Struct, forbid_unknown_fields=True):
    """The data of a server-sent event named `patch`."""

    seq: int
    views: dict[str, RawChanges]


class ProblemEvent(Struct, forbid_unknown_fields=True):
    """The data of a server-sent event named `problem`, after which the stream ends."""

    code: Code
    detail: str
