"""Small true pictures to upload."""

import struct
import zlib
from io import BytesIO

from PIL import Image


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


def rescanned(scans):
    jpeg = saved(Image.new("L", (8, 8)), "JPEG")
    start = jpeg.index(b"\xff\xda")
    return jpeg[:start] + jpeg[start:-2] * scans + jpeg[-2:]
