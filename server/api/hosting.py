"""The routes that move whole campaigns: imports, forks, backups, restores and deletion."""

from aiohttp import web
from msgspec import Struct

from domain.aggregates.table import CampaignCreated
from domain.engine.reading import read
from domain.log.entry import decode_entry
from domain.refusal import require
from domain.words import Seq
from server.api.http import answer, as_host, as_member, body_of, routes, streamed
from server.archives import backups, copies
from server.hall import Hall

_CHUNK = 256 * 1024


class Listed(Struct, omit_defaults=True):
    id: str
    entries: int = 0
    name: str = ""
    ruleset: str = ""
    last_played: str = ""
    problem: str | None = None


class Listing(Struct):
    campaigns: list[Listed]


async def _listed(hall: Hall, id: str) -> Listed:
    try:
        length = await hall.logs.length(id)
        first, last = await hall.logs.entries(id, (1, length))
        created = decode_entry(first.data).events[0]
        assert isinstance(created, CampaignCreated)
        return Listed(id, length, created.name, created.ruleset, last.at)
    except Exception as error:  # One damaged campaign must not hide the rest.
        return Listed(id, problem=f"Its log cannot be read ({error}).")


@routes.get("/v1/campaigns")
async def list_campaigns(request: web.Request) -> web.Response:
    hall = as_host(request)
    return answer(Listing([await _listed(hall, id) for id in await hall.campaigns.ids()]))


@routes.delete("/v1/campaigns/{campaign}")
async def delete_campaign(request: web.Request) -> web.Response:
    hall, id = as_host(request), request.match_info["campaign"]
    await hall.campaigns.require_known(id)
    await hall.campaigns.delete(id)
    return web.Response(status=204)


@routes.post("/v1/imports")
async def import_campaign(request: web.Request) -> web.Response:
    hall, limit = as_host(request), copies.MAX_IMPORT_BYTES
    fits = (request.content_length or 0) <= limit
    require(fits, f"The limit is {limit >> 20:,} MiB.", "over_limit")
    return answer(await copies.import_log(hall, request.content.iter_chunked(_CHUNK)), 201)


class ForkAt(Struct, forbid_unknown_fields=True):
    at: Seq | None = None


@routes.post("/v1/campaigns/{campaign}/forks")
async def fork_campaign(request: web.Request) -> web.Response:
    hall, seat = await as_member(request)
    return answer(await copies.fork(hall, seat, read(await body_of(request), ForkAt).at), 201)


class BackupQuery(Struct, forbid_unknown_fields=True):
    campaign: str | None = None


@routes.get("/v1/backup")
async def back_up(request: web.Request) -> web.StreamResponse:
    hall, only = as_host(request), read(dict(request.query), BackupQuery).campaign
    if only:
        await hall.campaigns.require_known(only)
    ids = [only] if only else await hall.campaigns.ids()
    return await streamed(request, backups.backup(hall, ids), {"Content-Type": "application/jsonl"})


class RestoreQuery(Struct, forbid_unknown_fields=True):
    replace: bool = False


@routes.post("/v1/restores")
async def restore(request: web.Request) -> web.Response:
    hall, query = as_host(request), read(dict(request.query), RestoreQuery, strict=False)
    body = request.content.iter_chunked(_CHUNK)
    return answer(await backups.restore(hall, body, query.replace), 201)
