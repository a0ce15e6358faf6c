"""The HTTP routes."""

import asyncio
import hmac
from collections.abc import AsyncIterable, Awaitable, Callable
from typing import Any

import structlog
from aiohttp import web
from msgspec import Struct, json

from domain.engine.reading import read
from domain.log.scribe import Charter
from domain.refusal import Refused, require
from domain.rulesets import RULESETS
from server.api import reads
from server.api.past import exported
from server.api.problems import MAX_BODY_BYTES, parsed, problem
from server.campaign import Seat, StaleSeat, servers_seat
from server.chores import as_refusal
from server.hall import Hall, Invitation
from server.storage.images import MAX_IMAGE_BYTES, media_type
from server.storage.vault import fingerprint

log = structlog.get_logger()

MAX_STALL_SECONDS = 30

HALL = web.AppKey("hall", Hall)
routes = web.RouteTableDef()


@web.middleware
async def problems(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    try:
        try:
            return await handler(request)
        except StaleSeat:  # Nothing was done, and a request has no cursor to be wrong about.
            return await handler(request)
    except web.HTTPMethodNotAllowed as error:
        allowed = ", ".join(sorted(error.allowed_methods))
        response = problem(Refused("wrong_method", f"This address takes {allowed}."))
        response.headers["Allow"] = allowed
        return response
    except web.HTTPNotFound:
        return problem(Refused("not_found", "There is nothing at this address."))
    except web.HTTPRequestEntityTooLarge:
        return problem(Refused("over_limit", f"A body holds {MAX_BODY_BYTES:,} bytes at most."))
    except (web.HTTPClientError, web.RequestPayloadError, ConnectionError):
        return problem(Refused("malformed", "The request was cut short, or is not as HTTP asks."))
    except Exception as error:
        refusal = as_refusal(error)
        log.debug("refused", path=request.path, code=refusal.code)
        return problem(refusal)


def answer(body: Any, status: int = 200) -> web.Response:
    data = body if isinstance(body, bytes) else json.encode(body)
    return web.Response(body=data, status=status, content_type="application/json")


def bearer(request: web.Request) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    sent = scheme.lower() == "bearer" and token.strip()
    require(sent, "Send your token in the header `Authorization: Bearer …`.", "unauthorized")
    return token.strip()


def _is_host(request: web.Request) -> bool:
    return hmac.compare_digest(
        fingerprint(bearer(request)), fingerprint(request.app[HALL].host_key)
    )


def as_host(request: web.Request) -> Hall:
    require(_is_host(request), "That is not this server's host key.", "unauthorized")
    return request.app[HALL]


async def as_member(request: web.Request) -> tuple[Hall, Seat]:
    hall = request.app[HALL]
    return hall, await hall.campaigns.seat(request.match_info["campaign"], bearer(request))


async def body_of(request: web.Request) -> Any:
    return parsed(await request.read())


@routes.get("/healthz")
async def health(request: web.Request) -> web.Response:
    return answer({"status": "ok"})


@routes.get("/readyz")
async def readiness(request: web.Request) -> web.Response:
    await request.app[HALL].logs.redis.ping()
    return answer({"status": "ok"})


class Ruleset(Struct):
    name: str
    summary: str
    options: dict[str, tuple[str, ...]]


@routes.get("/v1/rulesets")
async def rulesets(request: web.Request) -> web.Response:
    found = [Ruleset(each.name, each.summary, dict(each.options)) for each in RULESETS.values()]
    return answer({"rulesets": found})


@routes.post("/v1/campaigns")
async def create_campaign(request: web.Request) -> web.Response:
    return answer(await as_host(request).found(read(await body_of(request), Charter)), 201)


@routes.post("/v1/campaigns/{campaign}/members")
async def invite(request: web.Request) -> web.Response:
    hall, seat = await as_member(request)
    return answer(await hall.invite(seat, read(await body_of(request), Invitation)), 201)


@routes.post("/v1/campaigns/{campaign}/commands")
async def command(request: web.Request) -> web.Response:
    hall, seat = await as_member(request)
    sender = seat.member  # The command may revoke the very token that sent it.
    record = await hall.journal.send(seat, await body_of(request))
    reader = seat.campaign.state.table.members.get(sender.id, sender)
    return answer(record.shown_to(reader, seat.campaign.state.table))


async def as_member_or_host(request: web.Request) -> tuple[Hall, Seat]:
    hall = request.app[HALL]
    if not _is_host(request):
        return await as_member(request)
    return hall, servers_seat(await hall.campaigns.named(request.match_info["campaign"]))


@routes.post("/v1/campaigns/{campaign}/members/{member}/token")
async def reissue(request: web.Request) -> web.Response:
    hall, seat = await as_member_or_host(request)
    return answer(await hall.reissue(seat, request.match_info["member"]), 201)


@routes.delete("/v1/campaigns/{campaign}/members/{member}/token")
async def revoke(request: web.Request) -> web.Response:
    hall, seat = await as_member_or_host(request)
    await hall.revoke(seat, request.match_info["member"])
    return web.Response(status=204)


@routes.post("/v1/campaigns/{campaign}/images")
async def upload(request: web.Request) -> web.Response:
    hall, seat = await as_member(request)
    await hall.campaigns.refresh(seat.campaign)
    require(seat.member.role != "spectator", "A spectator cannot upload images.", "forbidden")
    try:
        data = await request.clone(client_max_size=MAX_IMAGE_BYTES + 1).read()
    except web.HTTPRequestEntityTooLarge:
        data = None
    if data is None or len(data) > MAX_IMAGE_BYTES:
        raise Refused("over_limit", f"An image is {MAX_IMAGE_BYTES >> 20} MiB at most.")
    return answer(await hall.journal.images.put(seat.campaign.id, seat.member.id, data), 201)


@routes.get("/v1/campaigns/{campaign}/images/{hash}")
async def download(request: web.Request) -> web.Response:
    hall, seat = await as_member(request)
    await hall.campaigns.refresh(seat.campaign)
    data = await hall.image(seat, request.match_info["hash"])
    return web.Response(body=data, content_type=media_type(data))


class ExportQuery(Struct, forbid_unknown_fields=True):
    pass


@routes.get("/v1/campaigns/{campaign}/export")
async def export(request: web.Request) -> web.StreamResponse:
    hall, seat = await as_member(request)
    seat, _ = await reads.prepared(hall, seat, request.query, ExportQuery)
    head = seat.campaign.state.seq
    headers = {"Content-Type": "application/jsonl", "Hardtack-Head": str(head)}
    return await streamed(request, exported(hall, seat, 0, head), headers)


async def streamed(
    request: web.Request, chunks: AsyncIterable[bytes], headers: dict[str, str]
) -> web.StreamResponse:
    response = web.StreamResponse(headers=headers)
    await response.prepare(request)
    try:
        async for chunk in chunks:
            async with asyncio.timeout(MAX_STALL_SECONDS):
                await response.write(chunk)
    except Exception as error:
        break_off(request, error)
    return response


def break_off(request: web.Request, error: Exception) -> None:
    """Once the status has gone, only a broken connection can say that the body is not whole."""
    if not isinstance(error, ConnectionError | TimeoutError):
        as_refusal(error)
    if request.transport:
        request.transport.abort()


async def read_anything(request: web.Request) -> web.Response:
    hall, seat = await as_member(request)
    path = request.path.split("/", 4)[4]
    return answer(await reads.get(hall, seat, path, request.query))


for _path in reads.READS:
    routes.get(f"/v1/campaigns/{{campaign}}/{_path}")(read_anything)
