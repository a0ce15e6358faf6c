"""Refusals as RFC 9457 problem documents, and reading JSON that may be anything."""

from codecs import BOM_UTF8
from http import HTTPStatus
from typing import Annotated, Any

from aiohttp import web
from msgspec import DecodeError, Meta, Struct, json

from domain.text.refusal import Code, Refused

MAX_BODY_BYTES = 1024 * 1024
MAX_DEPTH = 64
PROBLEM_JSON = "application/problem+json"

STATUS: dict[Code, int] = {
    "malformed": 400,
    "unknown_command": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "wrong_method": 405,
    "history_changed": 409,
    "id_reused": 409,
    "cancelled": 409,
    "moved_on": 409,
    "illegal": 409,
    "not_your_turn": 409,
    "over_limit": 413,
    "ambiguous": 422,
    "bad_dice": 422,
    "tampered": 422,
    "bad_faces": 422,
    "rate_limited": 429,
    "internal": 500,
    "damaged": 500,
    "upgrade_needed": 501,
    "unavailable": 503,
}
HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}

Fields = Annotated[
    tuple[str, ...], Meta(description="What to fill in or change, such as monsters[0].hp")
]


class Problem(Struct, omit_defaults=True):
    type: str
    title: str
    status: int
    code: Code
    detail: str
    fields: Fields = ()


def problem(refusal: Refused) -> web.Response:
    status = STATUS[refusal.code]
    title = HTTPStatus(status).phrase
    body = Problem("about:blank", title, status, refusal.code, refusal.detail, refusal.fields)
    return web.Response(
        body=json.encode(body),
        status=status,
        content_type=PROBLEM_JSON,
        headers=HEADERS.get(status),
    )


def parsed(data: bytes | str) -> Any:
    try:
        text = data.removeprefix(BOM_UTF8).decode() if isinstance(data, bytes) else data
        value = json.decode(text)
    except (DecodeError, UnicodeError) as error:
        raise Refused("malformed", f"That is not valid JSON ({error}).") from None
    except RecursionError:
        raise _too_deep() from None
    # Counting brackets spares nearly every command the walk.
    if text.count("[") + text.count("{") > MAX_DEPTH and _is_too_deep(value):
        raise _too_deep()
    return value


def _is_too_deep(value: Any) -> bool:
    level = [[value]]
    for _ in range(MAX_DEPTH + 1):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for items in inside for item in items if type(item) in (dict, list)]
    return bool(level)


def _too_deep() -> Refused:
    return Refused("over_limit", f"JSON may be nested {MAX_DEPTH} deep at most.")
