"""Every HTTP route, and who may use it."""

from functools import wraps
from typing import Any

from msgspec import json
from msgspec.structs import replace

from domain.entry import Entry
from domain.log.scribe import Charter
from server.access import Who
from server.api import downloads, figures, hooking, hosting, playing, stream
from server.api.documents.asyncapi import asyncapi
from server.api.documents.openapi import openapi
from server.api.documents.shelf import document
from server.api.downloads import JSON_LINES, TRANSCRIPTS
from server.api.http import Call, Route
from server.api.reads import READS, Read
from server.api.telling import TranscriptQuery
from server.api.websocket import websocket
from server.archives.restores import Repaired, Restored, RestoreQuery
from server.hall import Founded, Invitation, Invited
from server.storage.images import KINDS, Album, Image
from server.webhooks.hooks import Created, Hooks, Redelivery, Status, Wanted

_IN = "/v1/campaigns/{campaign}"
_LINES = (JSON_LINES,)
_DOCUMENTS = tuple(kind for kind, _ in TRANSCRIPTS.values())


def _reading(path: str, read: Read) -> Route:
    @wraps(read.handler)
    async def handler(call: Call) -> Any:
        names = [call["name"]] if "{name}" in path else []
        return await read.handler(call.hall, call.seat, call.query, *names)

    route = Route("GET", f"{_IN}/{path}", read.who, handler, read.answer, query=read.query)
    return replace(route, reads_remains=path == "audit")


def _build_openapi(public_url: str) -> bytes:
    return json.encode(openapi(ROUTES, public_url))


def _build_asyncapi(public_url: str) -> bytes:
    return json.encode(asyncapi(public_url))


async def _openapi(call: Call) -> bytes:
    """The HTTP interface, as OpenAPI 3.1."""
    return await document(call, _build_openapi)


async def _asyncapi(call: Call) -> bytes:
    """The websocket, the event stream and webhooks, as AsyncAPI 3.0."""
    return await document(call, _build_asyncapi)


ROUTES: tuple[Route, ...] = (
    Route("GET", "/openapi.json", Who.ANYONE, _openapi, dict),
    Route("GET", "/asyncapi.json", Who.ANYONE, _asyncapi, dict),
    Route("GET", "/v1/ws", Who.ANYONE, websocket, None, 101),
    Route("GET", "/healthz", Who.ANYONE, hosting.health, hosting.Health),
    Route("GET", "/readyz", Who.ANYONE, hosting.readiness, hosting.Health),
    Route("GET", "/metrics", Who.HOST, figures.scrape, (figures.KIND,)),
    Route("GET", "/v1/rulesets", Who.ANYONE, hosting.rulesets, hosting.Rulesets),
    Route("POST", "/v1/campaigns", Who.HOST, hosting.found, Founded, 201, body=Charter),
    Route("GET", "/v1/campaigns", Who.HOST, hosting.list_campaigns, hosting.Listing),
    Route("DELETE", _IN, Who.HOST, hosting.delete, None, 204),
    Route(
        "POST",
        "/v1/imports",
        Who.HOST,
        hosting.import_campaign,
        Founded,
        201,
        hosting.ImportQuery,
        _LINES,
    ),
    Route("GET", "/v1/backup", Who.HOST, hosting.back_up, _LINES, query=hosting.BackupQuery),
    Route(
        "POST",
        "/v1/restores",
        Who.HOST,
        hosting.restore,
        Restored,
        201,
        RestoreQuery,
        _LINES,
    ),
    Route(
        "POST",
        f"{_IN}/repairs",
        Who.HOST,
        hosting.repair,
        Repaired,
        200,
        hosting.RepairQuery,
        _LINES,
    ),
    Route("POST", f"{_IN}/forks", Who.REFEREE, hosting.fork, Founded, 201, body=hosting.ForkAt),
    Route("POST", f"{_IN}/commands", Who.MEMBER, playing.command, Entry, body=dict),
    Route("POST", f"{_IN}/members", Who.REFEREE, playing.invite, Invited, 201, body=Invitation),
    Route(
        "POST", f"{_IN}/members/{{member}}/token", Who.MEMBER_OR_HOST, playing.reissue, Invited, 201
    ),
    Route(
        "DELETE", f"{_IN}/members/{{member}}/token", Who.MEMBER_OR_HOST, playing.revoke, None, 204
    ),
    Route("POST", f"{_IN}/read-only-tokens", Who.MEMBER, playing.read_only_token, Invited, 201),
    Route("POST", f"{_IN}/tickets", Who.READER, playing.ticket, playing.Ticket, 201),
    Route("POST", f"{_IN}/images", Who.PLAYER, playing.upload, Image, 201, body=KINDS),
    Route("GET", f"{_IN}/images/{{hash}}", Who.READER, downloads.image, KINDS),
    Route("GET", f"{_IN}/images", Who.REFEREE_READER, playing.album, Album),
    Route("DELETE", f"{_IN}/images/{{hash}}", Who.REFEREE, playing.delete_image, None, 204),
    Route("GET", f"{_IN}/export", Who.READER, downloads.export, _LINES, reads_remains=True),
    Route(
        "GET",
        f"{_IN}/transcript",
        Who.READER,
        downloads.transcript,
        _DOCUMENTS,
        query=TranscriptQuery,
    ),
    # It takes a ticket as well as a token, so it lets its readers in itself.
    Route(
        "GET", f"{_IN}/stream", Who.ANYONE, stream.stream, (stream.KIND,), query=stream.StreamQuery
    ),
    Route("POST", f"{_IN}/webhooks", Who.PLAYER, hooking.add, Created, 201, body=Wanted),
    Route("GET", f"{_IN}/webhooks", Who.PLAYER, hooking.listing, Hooks),
    Route("DELETE", f"{_IN}/webhooks/{{webhook}}", Who.PLAYER, hooking.remove, None, 204),
    Route(
        "POST",
        f"{_IN}/webhooks/{{webhook}}/redeliveries",
        Who.PLAYER,
        hooking.redeliver,
        Status,
        body=Redelivery,
    ),
    *(_reading(path, read) for path, read in READS.items() if path != "transcript"),
)
