"""What members fetch as files: exports, transcripts and images."""

from contextlib import AsyncExitStack
from unicodedata import normalize
from urllib.parse import quote

from aiohttp import web

from projections.exports.naming import file_stem
from projections.exports.transcripts.page import POLICY
from server.api.departures import while_connected
from server.api.http import Call, streamed
from server.api.past import exported
from server.api.story import transcribed
from server.pictures.formats import media_type
from server.runtime.spool import chunks_of

JSON_LINES = "application/jsonl"
ZIP = "application/zip"
TRANSCRIPTS = {"markdown": "text/markdown", "bbcode": "text/plain", "html": "text/html"}


def _attachment(name: str) -> str:
    """`name` has only letters, digits and hyphens, but they may be of any script."""
    plain = normalize("NFKD", name).encode("ascii", "ignore").decode()
    return f"attachment; filename=\"{quote(plain)}\"; filename*=UTF-8''{quote(name)}"


async def export(call: Call) -> web.StreamResponse:
    """The whole log as you may see it, one entry a line. `Hardtack-Head` is its last `seq`."""
    state, reader = call.seat.campaign.state, call.seat.member
    head, stem = state.seq, file_stem(state.table.name, reader.name, reader.role)
    headers = {
        "Content-Type": JSON_LINES,
        "Hardtack-Head": str(head),
        "Content-Disposition": _attachment(f"{stem}.jsonl"),
    }
    return await streamed(call.request, exported(call.services, call.seat, 0, head), headers)


async def transcript(call: Call) -> web.StreamResponse:
    """A range of entries as one document, or with `zip` as a zip of that and its images."""
    kind = ZIP if call.query.zip else f"{TRANSCRIPTS[call.query.format]}; charset=utf-8"
    seat = call.seat
    asker = seat.visitor.address if seat.visitor else seat.admits.member
    # Slow lurkers must not take the places of the members.
    crowd = f"{seat.campaign.id} lurkers" if seat.visitor else seat.campaign.id
    async with AsyncExitStack() as stack:
        stack.enter_context(while_connected(call.request))
        await stack.enter_async_context(call.services.downloads.turn(crowd, asker))
        # The turn ends before the download, which may be slow.
        async with call.services.lurkers.long_jobs.turn(call.seat):
            making = transcribed(call.services, call.seat, call.query)
            path, name = await stack.enter_async_context(making)
        headers = {
            "Content-Type": kind,
            "Content-Disposition": _attachment(name),
            "Content-Security-Policy": f"{POLICY}; sandbox",
        }
        return await streamed(call.request, chunks_of(path), headers)


async def image(call: Call) -> web.Response:
    """An image that a post or a portrait shows you."""
    data = await call.services.image(call.seat, call["hash"])
    return web.Response(body=data, content_type=media_type(data))
