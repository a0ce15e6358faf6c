"""The kinds of image that are taken, and those that are stored."""

import filetype

from domain.text.refusal import Refused

MAX_UPLOAD_BYTES = 32 * 1024 * 1024
MAX_STORED_BYTES = 4 * 1024 * 1024

# Not SVG, which can hold a script.
KINDS = ("image/png", "image/jpeg", "image/gif", "image/webp")
"""What every browser shows."""
UPLOADED_KINDS = (*KINDS, "image/heic")

_HEIF_BRANDS = (b"heic", b"heix", b"mif1")


def media_type(data: bytes) -> str:
    kind: str | None = filetype.guess_mime(data)
    if kind == "image/apng":
        return "image/png"
    if kind is None or kind not in KINDS:
        raise Refused("malformed", "An image must be a PNG, a JPEG, a GIF, a WebP or a HEIC.")
    return kind


def format_of(data: bytes) -> str:
    """Pillow's name for it."""
    if data[4:8] == b"ftyp" and data[8:12] in _HEIF_BRANDS:
        return "HEIF"
    return media_type(data).removeprefix("image/").upper()
