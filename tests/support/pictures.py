"""Small true pictures to upload."""

import random
import struct
import zlib
from functools import cache
from io import BytesIO

from PIL import ExifTags, Image


def saved(image, format, **options):
    image.save(out := BytesIO(), format, **options)
    return out.getvalue()


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


PNG = saved(Image.new("RGB", (2, 2), "teal"), "PNG")
GIF = saved(Image.new("RGB", (2, 2), "teal"), "GIF")


def claiming(width, height):
    """A PNG whose header says that it is this large."""
    return PNG[:8] + chunk(b"IHDR", struct.pack(">II", width, height) + PNG[24:29]) + PNG[33:]


def flicker(frames, side=2):
    """A GIF that draws one small frame again and again, on a canvas of this size."""
    start = GIF.index(b",\0\0\0\0")
    return GIF[:6] + struct.pack("<HH", side, side) + GIF[10:start] + GIF[start:-1] * frames + b";"


def stuffed(*chunks):
    """A PNG with these before its pixels."""
    return PNG[:33] + b"".join(chunks) + PNG[33:]


def text_chunk(size):
    return chunk(b"zTXt", b"Comment\0\0" + zlib.compress(bytes(size)))


@cache
def grainy(width=4000, height=3000):
    """It packs as badly as a photo does. Its top left corner is red."""
    chance = random.Random(0)
    shapes = Image.frombytes("RGB", (80, 60), chance.randbytes(80 * 60 * 3))
    grain = Image.frombytes("L", (width, height), chance.randbytes(width * height))
    image = Image.blend(
        shapes.resize(grain.size, Image.Resampling.BILINEAR), grain.convert("RGB"), 0.1
    )
    image.paste("red", (0, 0, width // 10, height // 10))
    return image


def phone_photo(format="JPEG", size=(4000, 3000), **options):
    """Held upright, so it lies on its side. As a JPEG it is about 6 MB."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "12 Mill Lane"
    return saved(grainy(*size), format, **{"quality": 95, "exif": exif.tobytes(), **options})


def rescanned(scans):
    jpeg = saved(Image.new("L", (8, 8)), "JPEG")
    start = jpeg.index(b"\xff\xda")
    return jpeg[:start] + jpeg[start:-2] * scans + jpeg[-2:]
