"""What members fetch as files: exports, transcripts and images."""

from aiohttp import web

from projections.exports.transcripts.page import POLICY
from server.api.http import Call, streamed
from server.api.past import exported
from server.api.story import transcribed
from server.pictures.formats import media_type
from server.runtime.spool import chunks_of

JSON_LINES = "application/jsonl"
TRANSCRIPTS = {
    "markdown": ("text/markdown", "md"),
    "bbcode": ("text/plain", "txt"),
    "html": ("text/html", "html"),
}


async def export(call: Call) -> web.StreamResponse:
    """The whole log as you may see it, one entry a line. `Hardtack-Head` is its last `seq`."""
    head = call.seat.campaign.state.seq
    headers = {"Content-Type": JSON_LINES, "Hardtack-Head": str(head)}
    return await streamed(call.request, exported(call.services, call.seat, 0, head), headers)


async def transcript(call: Call) -> web.StreamResponse:
    """A range of entries as one document."""
    first, last = call.query.within(call.seat.campaign.state.seq)
    kind, ending = TRANSCRIPTS[call.query.format]
    headers = {
        "Content-Type": f"{kind}; charset=utf-8",
        "Content-Disposition": f'attachment; filename="transcript-{first}-{last}.{ending}"',
        "Content-Security-Policy": f"{POLICY}; sandbox",
    }
    async with transcribed(call.services, call.seat, call.query) as path:
        return await streamed(call.request, chunks_of(path), headers)


async def image(call: Call) -> web.Response:
    """An image that a post or a portrait shows you."""
    data = await call.services.image(call.seat, call["hash"])
    return web.Response(body=data, content_type=media_type(data))
