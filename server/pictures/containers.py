"""Copying only the parts of a file that draw it.

Pillow can drop metadata only by encoding again, which blurs a photo and can double its size.
Each format is a row of labelled parts, so those that are known to be needed are copied as they are.
A file whose parts do not add up raises `ValueError` or `IndexError`.
"""

import re
import zlib
from collections.abc import Callable, Iterator
from itertools import islice

from domain.text.refusal import require

MAX_SCANS = 100
"""Each is a pass over the whole picture, and takes only a few bytes to ask for."""
MAX_PARTS = 100_000
MAX_UNPACKED_BYTES = 4 * 1024 * 1024
"""Of a PNG's text and colour profiles, which can be a thousand times the size of the file."""

_TOO_MUCH_TEXT = f"A PNG's text and profiles unpack to {MAX_UNPACKED_BYTES >> 20} MiB at most."

PNG_COLOUR = (b"cHRM", b"cICP", b"gAMA", b"sRGB")
_PNG_KEPT = {
    *(b"IHDR", b"PLTE", b"IDAT", b"IEND", b"tRNS", b"bKGD", b"pHYs", b"acTL", b"fcTL", b"fdAT"),
    *(b"iCCP", b"sBIT", b"mDCV", b"cLLI", *PNG_COLOUR),
}
_GIF_APPLICATIONS = (b"NETSCAPE2.0", b"ANIMEXTS1.0", b"ICCRGBG1012")
_WEBP_KEPT = {b"VP8X", b"VP8 ", b"VP8L", b"ALPH", b"ANIM", b"ANMF", b"ICCP"}
_MAX_PARTS_OF_FRAME = 8
_WEBP_HAS_EXIF_OR_XMP = 0b1100
# In a scan, FF is followed by 00, or by a restart marker.
_JPEG_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")


def _take(data: bytes, start: int, size: int) -> bytes:
    if start + size > len(data):
        raise ValueError("it is cut short")
    return data[start : start + size]


def _joined(parts: Iterator[bytes], most: int = MAX_PARTS) -> bytes:
    """A part that is dropped comes as no bytes, so that it is counted."""
    taken = list(islice(parts, most + 1))
    require(len(taken) <= most, f"An image file has {most:,} parts at most.", "over_limit")
    return b"".join(taken)


def _packed_in(chunk: bytes) -> bytes:
    """What follows a chunk's name, and the few fields that say how it is compressed."""
    kind, rest = chunk[4:8], chunk[8:-4].partition(b"\0")[2]
    if kind == b"iTXt":
        return rest[2:].split(b"\0", 2)[-1] if rest[:1] != b"\0" else b""
    return rest[1:]


def _png(data: bytes) -> Iterator[bytes]:
    yield data[:8]
    at, kind, room = 8, b"", MAX_UNPACKED_BYTES
    while kind != b"IEND":
        chunk = _take(data, at, 12 + int.from_bytes(_take(data, at, 4)))
        at, kind = at + len(chunk), chunk[4:8]
        if kind in (b"zTXt", b"iTXt", b"iCCP"):
            try:
                room -= len(zlib.decompressobj().decompress(_packed_in(chunk), room + 1))
            except zlib.error:  # It may have unpacked much before it failed.
                room -= min(len(chunk) * 1000, MAX_UNPACKED_BYTES // 4)
            require(room >= 0, _TOO_MUCH_TEXT, "over_limit")
        yield chunk if kind in _PNG_KEPT else b""


def _jpeg(data: bytes) -> Iterator[bytes]:
    yield data[:2]
    at, scans = 2, 0
    while (found := _JPEG_MARKER.search(data, at)) and (marker := found[0][1]) != 0xD9:
        segment = _take(data, found.start(), 2 + int.from_bytes(_take(data, found.end(), 2)))
        at, body = found.start() + len(segment), segment[4:]
        if marker == 0xDA:
            scans += 1
            require(scans <= MAX_SCANS, f"A JPEG has {MAX_SCANS} scans at most.", "over_limit")
            after = _JPEG_MARKER.search(data, at)
            at = after.start() if after else len(data)
            yield data[found.start() : at]
        elif marker == 0xE0 and body.startswith(b"JFIF\0"):
            yield b"\xff\xe0\0\x10" + _take(body, 0, 12) + b"\0\0"  # With no thumbnail.
        elif marker == 0xEE and body.startswith(b"Adobe"):
            yield b"\xff\xee\0\x0e" + _take(body, 0, 12)  # It says how the colours are coded.
        elif marker < 0xE0 or (marker == 0xE2 and body.startswith(b"ICC_PROFILE\0")):
            yield segment
        else:
            yield b""
    if found:
        yield found[0]


def _palette_size(flags: int) -> int:
    return 3 << (flags & 7) + 1 if flags & 0x80 else 0


def _gif(data: bytes) -> Iterator[bytes]:
    at = 13 + _palette_size(data[10])
    yield _take(data, 0, at)
    while at < len(data) and data[at] != ord(";"):
        start = at
        if data[at] == ord(","):
            at, is_kept = at + 11 + _palette_size(data[at + 9]), True
        elif data[at] == ord("!"):
            label, name = data[at + 1], data[at + 3 : at + 14]
            at, is_kept = at + 2, label == 0xF9 or (label == 0xFF and name in _GIF_APPLICATIONS)
        else:  # Some writers pad between blocks, and readers pass over it.
            at += 1
            continue
        while size := data[at]:
            at += 1 + size
        at += 1
        if is_kept:
            yield data[start:at]
    yield b";"


def _webp_chunks(data: bytes, in_frame: bool = False) -> Iterator[bytes]:
    at = 0
    while at < len(data):
        kind = _take(data, at, 4)
        body = _take(data, at + 8, int.from_bytes(_take(data, at + 4, 4), "little"))
        at += 8 + len(body) + len(body) % 2
        if kind == b"VP8X":
            body = bytes([body[0] & ~_WEBP_HAS_EXIF_OR_XMP]) + body[1:10]
        elif kind == b"ANMF":
            if in_frame:
                raise ValueError("it has a frame inside a frame")
            body = body[:16] + _joined(_webp_chunks(body[16:], in_frame=True), _MAX_PARTS_OF_FRAME)
        whole = kind + len(body).to_bytes(4, "little") + body + bytes(len(body) % 2)
        yield whole if kind in _WEBP_KEPT else b""


def _webp(data: bytes) -> Iterator[bytes]:
    size = int.from_bytes(data[4:8], "little")
    body = b"WEBP" + _joined(_webp_chunks(_take(data, 8, size)[4:]))
    yield b"RIFF" + len(body).to_bytes(4, "little") + body


_PARTS: dict[str, Callable[[bytes], Iterator[bytes]]] = {
    "PNG": _png,
    "JPEG": _jpeg,
    "GIF": _gif,
    "WEBP": _webp,
}


def bare(data: bytes, format: str) -> bytes:
    """Its pixels, timing and colours, and nothing else. `format` is Pillow's name for it."""
    return _joined(_PARTS[format](data))


def png_colour(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """The chunks that say what its colours mean, and that Pillow does not carry over."""
    return ((chunk[4:8], chunk[8:-4]) for chunk in _png(data) if chunk[4:8] in PNG_COLOUR)
