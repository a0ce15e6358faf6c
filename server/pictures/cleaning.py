"""An upload as it is stored: sound, upright, not too large, and silent about who made it where."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import (
    ExifTags,
    Image,
    ImageSequence,
    JpegImagePlugin,
    PngImagePlugin,
    UnidentifiedImageError,
)
from pillow_heif import register_heif_opener

from domain.text.refusal import Refused, require
from server.pictures.containers import bare, png_colour
from server.pictures.formats import MAX_STORED_BYTES, format_of
from server.pictures.scaling import DRAWING, PHOTO, is_flat, shrunk

MAX_PIXELS = 52_000_000
MAX_FRAMES = 2000
MAX_ANIMATED_PIXELS = 400_000_000

_TOO_LARGE = f"An image is {MAX_PIXELS:,} pixels at most. Scale it down."
_TOO_LONG = f"A GIF or an animation is {MAX_STORED_BYTES >> 20} MiB at most. Neither is scaled."
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""By EXIF orientation."""

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False, decode_threads=2)


def cleaned_file(path: Path) -> bytes:
    """A job for a worker."""
    return cleaned(path.read_bytes())


def cleaned(data: bytes) -> bytes:
    """Only a picture that must be turned, scaled or converted is encoded again."""
    format = format_of(data)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            return _from_heif(data) if format == "HEIF" else _cleaned(data, format)
    except Refused:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refused("over_limit", _TOO_LARGE) from None
    except MemoryError:
        raise Refused("over_limit", "The server has no room for it. Scale it down.") from None
    except Exception as error:  # Pillow's readers have no one kind of error for a bad file.
        raise Refused("malformed", f"That {format} is damaged: {_cause(error)}.") from None


def _from_heif(data: bytes) -> bytes:
    """Few browsers show one. Its reader opens at the main picture, and turns that upright."""
    image = _opened(data, "HEIF")
    _vet_size(image, 1)
    image.load()
    return shrunk(image, None, DRAWING if is_flat(image) else PHOTO, losslessly=False)


def _cleaned(data: bytes, format: str) -> bytes:
    require(format != "GIF" or len(data) <= MAX_STORED_BYTES, _TOO_LONG, "over_limit")
    plain = bare(data, format)
    image = _opened(plain, format)
    is_still = getattr(image, "n_frames", 1) == 1
    require(is_still or len(plain) <= MAX_STORED_BYTES, _TOO_LONG, "over_limit")
    _vet(image)
    turn, flat = _turn_of(data, format), is_flat(image)
    # No camera writes the other formats, so they are maps and screenshots.
    allowance = PHOTO if format == "JPEG" and not flat else DRAWING
    is_vast = format == "JPEG" and image.width * image.height > DRAWING.steps[0][0]
    if len(plain) <= allowance.kept and not is_vast:
        if turn is None:
            return plain
        for turned in _upright(plain, format, turn):
            if len(turned := bare(turned, format)) <= allowance.kept:
                return turned
    require(is_still, f"Turned upright, it is too large. {_TOO_LONG}", "over_limit")
    return shrunk(image, turn, allowance, losslessly=flat and format != "JPEG")


def _cause(error: Exception) -> str:
    if isinstance(error, UnidentifiedImageError):
        return "no picture can be found in it"
    if isinstance(error, IndexError | EOFError):
        return "it is cut short"
    return str(error).partition("\n")[0].rstrip(".")


def _opened(data: bytes, format: str) -> Image.Image:
    return Image.open(BytesIO(data), formats=[format])


def _vet(image: Image.Image) -> None:
    """Sizes are read from the headers, so a bomb is refused before any of it is unpacked."""
    frames = getattr(image, "n_frames", 1)
    require(frames <= MAX_FRAMES, f"An animation has {MAX_FRAMES:,} frames at most.", "over_limit")
    _vet_size(image, frames)
    for place in range(frames):
        image.seek(place)
        _vet_size(image, frames)  # A GIF's frame can be larger than its header says.
        image.load()


def _vet_size(image: Image.Image, frames: int) -> None:
    pixels = image.width * image.height
    require(pixels <= MAX_PIXELS, _TOO_LARGE, "over_limit")
    require(
        pixels * frames <= MAX_ANIMATED_PIXELS,
        f"An animation is {MAX_ANIMATED_PIXELS:,} pixels at most, in all its frames.",
        "over_limit",
    )


def _turn_of(data: bytes, format: str) -> Image.Transpose | None:
    try:
        image = _opened(data, format)
        # A PNG's own method unpacks all of it, in case its EXIF comes last.
        exif = image.getexif() if b"eXIf" in data else Image.Image.getexif(image)
        return _TURNS.get(exif.get(ExifTags.Base.Orientation, 1))
    except MemoryError:
        raise
    except Exception:  # Metadata that cannot be read turns nothing in a browser either.
        return None


def _upright(plain: bytes, format: str, turn: Image.Transpose) -> Iterator[bytes]:
    """The truest encoding first, and then smaller ones."""
    image = _opened(plain, format)
    pixels = image.width * image.height * getattr(image, "n_frames", 1)
    too_long = f"An animation that lies on its side is {MAX_PIXELS:,} pixels at most, in all."
    require(pixels <= MAX_PIXELS, too_long, "over_limit")
    kept: dict[str, Any] = {k: image.info[k] for k in ("icc_profile", "loop") if k in image.info}
    has_poster = bool(image.info.get("default_image"))
    frames, durations = [], []
    for frame in ImageSequence.Iterator(image):
        frames.append(frame.transpose(turn))
        durations.append(frame.info.get("duration", 0))
    if len(frames) > 1:
        kept |= {"save_all": True, "append_images": frames[1:], "default_image": has_poster}
        # Each frame is now whole, so none is laid over the one before.
        kept |= {"duration": durations[1:] if has_poster else durations, "blend": 0, "disposal": 0}
    for manner in _manners(image, plain):
        frames[0].save(out := BytesIO(), format, **kept, **manner)
        yield out.getvalue()


def _manners(image: Image.Image, plain: bytes) -> list[dict[str, Any]]:
    smaller = [{"quality": quality} for quality in (90, 75, 50)]
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        sampling = JpegImagePlugin.get_sampling(image)
        same = {"qtables": image.quantization, "subsampling": sampling, "optimize": True}
        return [same, *smaller]
    if image.format == "PNG":
        colour = PngImagePlugin.PngInfo()
        for kind, body in png_colour(plain):
            colour.add(kind, body)
        return [{"pnginfo": colour}, {"pnginfo": colour, "optimize": True}]
    return [{"lossless": True}, *smaller] if b"VP8L" in plain else smaller
