"""One POST to a receiver, and what its answer means."""

from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import Literal

import aiohttp
from msgspec import MsgspecError, Struct, json
from standardwebhooks import Webhook
from yarl import URL

from server.webhooks.guard import PRIVATE, PrivateTarget, public_socket
from server.webhooks.hooks import Hook

TIMEOUT_SECONDS = 15
MAX_WAIT_SECONDS = 24 * 3600
_AGENT = f"Hardtack/{version('hardtack')}"
_DISCORD_AGENT = f"DiscordBot (hardtack, {version('hardtack')})"


class Answer(Struct):
    outcome: Literal["delivered", "failed", "slow_down", "rejected", "gone"]
    """`rejected` will never be taken, however often it is sent."""
    problem: str | None = None
    wait: float = 0


class _RateLimit(Struct):
    retry_after: float = 0


def client(may_go_private: bool) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(
            limit=0, socket_factory=None if may_go_private else public_socket
        ),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS),
        auto_decompress=False,
        skip_auto_headers=("Accept-Encoding",),
    )


async def post(http: aiohttp.ClientSession, hook: Hook, id: str, body: bytes) -> Answer:
    url, headers = URL(hook.url), {"Content-Type": "application/json"}
    if hook.secret:
        now = datetime.now(UTC)
        headers |= {
            "User-Agent": _AGENT,
            "webhook-id": id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(hook.secret).sign(id, now, body.decode()),
        }
    else:
        # Without it Discord reports success for a message that it did not save.
        url, headers["User-Agent"] = url.update_query(wait="true"), _DISCORD_AGENT
    try:
        async with http.post(url, data=body, headers=headers, allow_redirects=False) as response:
            return _meaning(hook, response, await response.content.read(4096))
    except TimeoutError:
        return Answer("failed", f"It did not answer within {TIMEOUT_SECONDS} seconds.")
    except (aiohttp.ClientError, ValueError) as error:
        if isinstance(getattr(error, "os_error", None), PrivateTarget):
            return Answer("gone", PRIVATE)
        # The error's own text would quote the URL.
        return Answer("failed", f"It could not be reached ({type(error).__name__}).")


def _meaning(hook: Hook, response: aiohttp.ClientResponse, body: bytes) -> Answer:
    status, headers, is_discord = response.status, response.headers, hook.kind == "discord"
    problem, wait = f"It answered {status}.", _seconds(headers.get("Retry-After", ""))
    if 200 <= status < 300:
        is_spent = is_discord and headers.get("X-RateLimit-Remaining") == "0"
        return Answer(
            "delivered", None, is_spent * _seconds(headers.get("X-RateLimit-Reset-After", ""))
        )
    if status == 410 or (is_discord and status in (401, 403, 404)):
        return Answer("gone", problem)
    if is_discord and status == 429:
        with suppress(MsgspecError, RecursionError):
            wait = _seconds(str(json.decode(body, type=_RateLimit).retry_after)) or wait
        return Answer("slow_down", problem, wait or 1)
    return Answer("rejected" if is_discord and status == 400 else "failed", problem, wait)


def _seconds(text: str) -> float:
    """A number of seconds, or an HTTP date."""
    try:
        seconds = float(text)
    except ValueError:
        try:
            seconds = (parsedate_to_datetime(text) - datetime.now(UTC)).total_seconds()
        except (ValueError, TypeError):
            return 0
    return min(seconds, MAX_WAIT_SECONDS) if seconds > 0 else 0
