"""HTTP to one server under one token, with retries."""

import asyncio
import random
import ssl
from collections.abc import Awaitable, Callable, Iterator, Mapping
from functools import cache
from io import BytesIO
from time import monotonic
from typing import NoReturn, TypeVar

import aiohttp

from hardtack.entry import Json
from hardtack.errors import TRANSIENT, Error, Unreachable, error_from
from hardtack.files import Upload

PATIENCE = 30.0
LOST = (aiohttp.ClientError, TimeoutError)

_TIMEOUT = aiohttp.ClientTimeout(sock_connect=10, sock_read=30)
# The server says nothing while it checks or copies a whole log.
_LONG_TIMEOUT = aiohttp.ClientTimeout(sock_connect=10, sock_read=6 * 3600)
_GATEWAY_FAILURES = (502, 503, 504)
_NEVER_SENT = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError)

Query = Mapping[str, str | int | None]
Body = Json | bytes | Upload | None
T = TypeVar("T")
Reader = Callable[[aiohttp.ClientResponse], Awaitable[T | None]]
"""Gives None for an answer that no Hardtack server would send."""


async def _object(response: aiohttp.ClientResponse) -> Json | None:
    try:
        answer = await response.json()
    except (aiohttp.ContentTypeError, ValueError):
        return None
    return answer if isinstance(answer, dict) else None


async def _nothing(response: aiohttp.ClientResponse) -> Json | None:
    return {} if response.status == 204 else None


@cache
def _certificates() -> ssl.SSLContext:
    """Not aiohttp's own, which the command line leaves empty so as to start sooner."""
    return ssl.create_default_context()


def pauses() -> Iterator[float]:
    """Growing, and jittered so that a restarted server's clients do not all return at once."""
    longest = 0.1
    while True:
        yield random.uniform(longest / 2, longest)
        longest = min(longest * 2, 5)


class _Setback(Exception):
    def __init__(self, error: Error, *, in_doubt: bool, wait: float = 0) -> None:
        self.error, self.in_doubt, self.wait = error, in_doubt, wait


class Transport:
    def __init__(self, server: str, token: str, patience: float) -> None:
        self.server, self.patience = server, patience
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._session: aiohttp.ClientSession | None = None

    @property
    def session(self) -> aiohttp.ClientSession:
        """Made on first use, since it needs a running event loop."""
        if self._session is None:
            is_plain = self.server.startswith("http://")
            connector = aiohttp.TCPConnector(ssl=is_plain or _certificates())
            self._session = aiohttp.ClientSession(connector=connector, timeout=_TIMEOUT)
        return self._session

    async def close(self) -> None:
        if self._session is not None:
            await self._session.close()

    def unreachable(self, cause: object) -> Unreachable:
        if isinstance(cause, aiohttp.ClientConnectorError):
            refused = isinstance(cause.os_error, ConnectionRefusedError)
            cause = "nothing is listening there" if refused else cause.os_error
        reason = str(cause) or "it did not answer in time"
        return Unreachable("unreachable", f"Cannot reach the server at {self.server}: {reason}.")

    async def request(
        self,
        path: str,
        query: Query | None = None,
        body: Body = None,
        *,
        repeatable: bool = True,
        slow: bool = False,
    ) -> Json:
        """A GET, or with a body a POST. One that is not `repeatable` never arrives twice."""
        method = "GET" if body is None else "POST"
        return await self._exchange(
            method, path, _object, query, body, repeatable=repeatable, slow=slow
        )

    async def download(self, path: str) -> bytes:
        return await self._exchange("GET", path, aiohttp.ClientResponse.read)

    async def stream(self, path: str, query: Query, read: Reader[T], *, slow: bool = False) -> T:
        return await self._exchange("GET", path, read, query, slow=slow)

    async def delete(self, path: str) -> None:
        await self._exchange("DELETE", path, _nothing, repeatable=False)

    async def _exchange(
        self,
        method: str,
        path: str,
        read: Reader[T],
        query: Query | None = None,
        body: Body = None,
        *,
        repeatable: bool = True,
        slow: bool = False,
    ) -> T:
        deadline, pause, in_doubt = monotonic() + self.patience, pauses(), False
        while True:
            try:
                return await self._attempt(method, path, read, query or {}, body, slow)
            except _Setback as setback:
                in_doubt |= setback.in_doubt and method != "GET"
                wait, error = max(next(pause), setback.wait), setback.error
                if monotonic() + wait > deadline or (in_doubt and not repeatable):
                    if in_doubt:
                        doubt = "It may have been carried out: look before you send it again."
                        error = Unreachable(error.code, f"{error.detail} {doubt}")
                    raise error from setback.__cause__
            await asyncio.sleep(wait)

    async def _attempt(
        self, method: str, path: str, read: Reader[T], query: Query, body: Body, slow: bool
    ) -> T:
        length = {"Content-Length": str(body.size)} if isinstance(body, Upload) else {}
        data = body if isinstance(body, Upload) else None
        try:
            async with self.session.request(
                method,
                self.server + path,
                params={name: value for name, value in query.items() if value is not None},
                json=None if isinstance(body, bytes | Upload) else body,
                data=BytesIO(body) if isinstance(body, bytes) else data,
                headers=self._headers | length,
                timeout=_LONG_TIMEOUT if slow else _TIMEOUT,
                allow_redirects=False,
            ) as response:
                if response.status < 300 and (answer := await read(response)) is not None:
                    return answer
                await self._fail(response)
        except LOST as cause:
            in_doubt = not isinstance(cause, _NEVER_SENT)
            raise _Setback(self.unreachable(cause), in_doubt=in_doubt) from cause

    async def _fail(self, response: aiohttp.ClientResponse) -> NoReturn:
        problem = await _object(response)
        if problem and {"code", "detail"} <= problem.keys():
            error = error_from(problem)
        else:
            error = self.unreachable(f"something else answered, with HTTP {response.status}")
        if error.code in TRANSIENT or response.status in (429, *_GATEWAY_FAILURES):
            asked = response.headers.get("Retry-After", "")
            wait = int(asked) if asked.isdecimal() else 0
            raise _Setback(error, in_doubt=response.status != 429, wait=wait)
        raise error
