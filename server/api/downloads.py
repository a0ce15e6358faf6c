"""A transcript as a file. The websocket gets the same read as JSON."""

from aiohttp import web

from projections.transcripts.page import POLICY
from server.api import reads
from server.api.http import as_member, streamed
from server.api.telling import TranscriptQuery, transcribed
from server.archives.spool import chunks_of

_KINDS = {
    "markdown": ("text/markdown", "md"),
    "bbcode": ("text/plain", "txt"),
    "html": ("text/html", "html"),
}


async def download_transcript(request: web.Request) -> web.StreamResponse:
    hall, seat = await as_member(request)
    seat, query = await reads.prepared(hall, seat, request.query, TranscriptQuery)
    first, last = query.within(seat.campaign.state.seq)
    media_type, ending = _KINDS[query.format]
    headers = {
        "Content-Type": f"{media_type}; charset=utf-8",
        "Content-Disposition": f'attachment; filename="transcript-{first}-{last}.{ending}"',
        "Content-Security-Policy": f"{POLICY}; sandbox",
    }
    async with transcribed(hall, seat, query) as path:
        return await streamed(request, chunks_of(path), headers)
