"""Making a still picture a sensible size. A map gets more room than a photo, for its small text."""

from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from math import sqrt
from typing import Any

from msgspec import Struct
from PIL import Image, ImageCms

from server.pictures.formats import MAX_STORED_BYTES

_MEBIBYTE = 1024 * 1024
_MAX_SIDE = 16_383
"""Of a WebP."""
_MAX_PROFILE_BYTES = 64 * 1024
_SAMPLE = (256, 256)


class Allowance(Struct, frozen=True):
    kept: int
    """A file of up to this many bytes is stored as it came."""
    aim: int
    """Any other is brought within this many."""
    steps: tuple[tuple[int, int], ...]
    """Pixels and quality, best first. Even noise fits at the last."""


_SMALLER = ((3072 * 2304, 82), (3072 * 2304, 70), (2304 * 1728, 70), (1280 * 960, 70), (2**18, 60))
PHOTO = Allowance(3 * _MEBIBYTE // 2, 3 * _MEBIBYTE // 2, _SMALLER)
DRAWING = Allowance(MAX_STORED_BYTES, 3 * _MEBIBYTE, ((5120 * 5120, 80), (4096**2, 70), *_SMALLER))


def is_flat(image: Image.Image) -> bool:
    """A few colours cover half of a drawing or a screenshot. In a photo, grain varies them all."""
    sample = image.resize(_SAMPLE, Image.Resampling.NEAREST).convert("RGB")
    pixels = sample.width * sample.height
    counts = sorted((count for count, _ in sample.getcolors(pixels) or ()), reverse=True)
    return sum(counts[:4]) > pixels / 2


def shrunk(
    image: Image.Image, turn: Image.Transpose | None, allowance: Allowance, losslessly: bool
) -> bytes:
    """As a JPEG, or a WebP if it is see-through. `losslessly` first tries every pixel, as a PNG."""
    image, profile = _in_plain_colours(image)

    def saved(version: Image.Image, format: str, **manner: Any) -> bytes:
        upright = version if turn is None else version.transpose(turn)
        upright.info = {}  # Some of Pillow's writers copy metadata from here.
        upright.save(out := BytesIO(), format, icc_profile=profile, **manner)
        return out.getvalue()

    if losslessly and len(whole := saved(image, "PNG")) <= allowance.kept:
        return whole
    for version, quality in _versions(image, allowance):
        if version.mode == "RGBA":
            data = saved(version, "WEBP", quality=quality, method=2)
        else:
            data = saved(version, "JPEG", quality=quality, optimize=True)
        if len(data) <= allowance.aim:
            break
    return data


def _versions(image: Image.Image, allowance: Allowance) -> Iterator[tuple[Image.Image, int]]:
    """It goes by area, so a panorama or a long screenshot keeps its shorter side."""
    width, height = image.size
    for pixels, quality in allowance.steps:
        scale = min(1, sqrt(pixels / (width * height)), _MAX_SIDE / max(width, height))
        size = max(1, round(width * scale)), max(1, round(height * scale))
        if size != image.size:
            image = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)
        yield image, quality


def _in_plain_colours(image: Image.Image) -> tuple[Image.Image, bytes | None]:
    """In RGB or RGBA, with the profile that says what they mean if it is not sRGB."""
    profile: bytes | None = image.info.get("icc_profile")
    is_rgb = bool(profile) and (profile or b"")[16:20] == b"RGB "
    if image.mode.startswith("I"):  # Converting would clip its 16 bits, and not scale them.
        image = image.point(lambda level: level / 256).convert("L")
    is_clear = image.has_transparency_data and _has_holes(image)
    mode = "RGBA" if is_clear else "RGB"
    if profile and not (is_rgb and len(profile) <= _MAX_PROFILE_BYTES):
        with suppress(ImageCms.PyCMSError):  # A browser ignores a bad profile too.
            theirs, srgb = BytesIO(profile), ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, theirs, srgb, outputMode=mode) or image
        profile = None
    return image if image.mode == mode else image.convert(mode), profile


def _has_holes(image: Image.Image) -> bool:
    """A screenshot has an alpha channel, and nothing in it."""
    alpha = (image if "A" in image.getbands() else image.convert("RGBA")).getchannel("A")
    return alpha.getextrema() != (255, 255)
