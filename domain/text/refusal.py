"""Why a command or a request was turned down."""

from collections.abc import Iterable
from typing import Literal

Code = Literal[
    "malformed",
    "unknown_command",
    "bad_dice",
    "bad_faces",
    "forbidden",
    "not_found",
    "ambiguous",
    "not_your_turn",
    "illegal",
    "over_limit",
    "id_reused",
    "cancelled",
    "moved_on",
    "unauthorized",
    "history_changed",
    "rate_limited",
    "unavailable",
    "damaged",
    "upgrade_needed",
    "tampered",
    "internal",
    "wrong_method",
]
About = str | tuple[str, ...]


class Refused(Exception):
    """`code` is stable, for programs; `detail` is a sentence that a player can act on.

    The sentence uses no name from the code. `about` gives those: the fields to fill in or change.
    """

    def __init__(self, code: Code, detail: str, about: About = ()) -> None:
        super().__init__(code, detail, about)
        self.fields = (about,) if isinstance(about, str) else about
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


def too_new(what: str, packages: Iterable[str] = ()) -> Refused:
    stale = " or ".join(["Hardtack", *dict.fromkeys(packages)])
    return Refused("upgrade_needed", f"{what}. A newer version wrote it: upgrade {stale:.200}.")


def require(allowed: object, detail: str, code: Code = "illegal", about: About = ()) -> None:
    if not allowed:
        raise Refused(code, detail, about)
