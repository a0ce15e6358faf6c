"""What can go wrong."""

from collections.abc import Iterable, Mapping
from typing import Any

from hardtack.entry import Entry


class Error(Exception):
    """`code` is stable, for programs; `detail` is a sentence for people.

    `fields` names what to fill in or change, such as `monsters[0].hp`, where the server knows.
    """

    def __init__(self, code: str, detail: str, fields: Iterable[str] = ()) -> None:
        super().__init__(code, detail)
        self.fields = tuple(fields)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class Refused(Error):
    """The server turned a request down. Nothing has changed."""


class Unreachable(Error):
    """No Hardtack server gave an answer in time."""


class HistoryChanged(Error):
    """The server's log no longer holds an entry that this client saw."""


class BrokenChain(Error):
    """An entry does not follow from the one before it."""


class UnfairEntry(Error):
    """A command was stored, but not as it was sent, or with dice other than those promised."""

    def __init__(self, code: str, detail: str, entry: Entry) -> None:
        super().__init__(code, detail)
        self.entry = entry


class DiceWarning(UserWarning):
    """A roll used a later seed than the one promised, as it does when another device has rolled."""


class BadLink(Error):
    """The text is no invitation link, or no server's address."""


TRANSIENT = frozenset({"rate_limited", "unavailable"})
"""The codes after which the same request may yet succeed."""


def error_from(problem: Mapping[str, Any]) -> Error:
    """From a problem document or an `error` frame."""
    code = problem["code"]
    kinds = {"history_changed": HistoryChanged, "unavailable": Unreachable}
    return kinds.get(code, Refused)(code, problem["detail"], problem.get("fields", ()))
