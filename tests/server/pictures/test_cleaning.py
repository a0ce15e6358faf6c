"""An upload keeps its picture, and loses all else."""

import random
from hashlib import sha256
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageChops, ImageCms, ImageOps, ImageSequence, PngImagePlugin

from domain.text.refusal import Refused
from server.pictures.cleaning import cleaned as clean
from tests.support.pictures import chunk, claiming, flicker, saved

SECRET = b"12 Mill Lane"
FORMATS = ("JPEG", "PNG", "GIF", "WEBP")
PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def scene(colour="red"):
    image = Image.new("RGB", (64, 32), "blue")
    image.paste(colour, (0, 0, 16, 16))
    return image


def photo(format, orientation=1, image=None, **options):
    """With the secret in each place that the format has for one."""
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[ExifTags.Base.Orientation] = orientation
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = SECRET.decode()
    text.add_text("Comment", SECRET)
    text.add_text("Title", SECRET, zip=True)
    text.add_itxt("XML:com.adobe.xmp", SECRET)
    text.add(b"prVt", SECRET)
    text.add(b"gAMA", (50_000).to_bytes(4))
    marks = {"exif": exif, "xmp": SECRET, "comment": SECRET, "pnginfo": text}
    data = saved(image or scene(), format, icc_profile=PROFILE, **marks, **options)
    if format == "JPEG":
        for marker, name in ((0xED, b"Photoshop 3.0\0"), (0xE0, b"JFXX\0"), (0xE2, b"FPXR\0")):
            body = name + SECRET
            data = data[:2] + bytes([0xFF, marker]) + (len(body) + 2).to_bytes(2) + body + data[2:]
    if format == "GIF":
        data = data[:-1] + b"!\xff\x0bXMP DataXMP" + bytes([len(SECRET)]) + SECRET + b"\0;"
    return data + SECRET


def frames(data):
    return [each.convert("RGBA") for each in ImageSequence.Iterator(Image.open(BytesIO(data)))]


def assert_silent(data):
    image = Image.open(BytesIO(data))
    image.load()
    assert SECRET not in data and not image.getexif()
    assert not {"comment", "xmp", "Title", "photoshop"} & image.info.keys()


def assert_alike(one, other):
    assert one.size == other.size
    difference = ImageChops.difference(one.convert("RGB"), other.convert("RGB")).tobytes()
    assert sum(difference) / len(difference) < 4


@pytest.mark.parametrize("format", FORMATS)
def test_an_upright_picture_loses_its_metadata_and_not_one_pixel(format):
    data = photo(format)
    assert_silent(stored := clean(data))
    assert frames(stored)[0].tobytes() == frames(data)[0].tobytes() and clean(stored) == stored


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_it_is_stored_upright_and_in_its_own_colours(format, orientation):
    data = photo(format, orientation)
    assert_silent(stored := clean(data))
    image = Image.open(BytesIO(stored))
    assert_alike(image, ImageOps.exif_transpose(Image.open(BytesIO(data))))
    assert (image.format, image.info["icc_profile"]) == (format, PROFILE)
    assert format != "PNG" or image.info["gamma"] == 0.5


@pytest.mark.parametrize(
    ("format", "mode"),
    [
        ("JPEG", "CMYK"),
        ("JPEG", "L"),
        ("PNG", "P"),
        ("PNG", "LA"),
        ("PNG", "I;16"),
        ("WEBP", "RGBA"),
    ],
)
def test_any_kind_of_pixel_can_be_turned(format, mode):
    image = scene().convert("L" if mode == "I;16" else "RGB").convert(mode)
    if "A" in mode:
        image.putalpha(128)
    data = photo(format, 6, image, **{"transparency": 0} if mode == "P" else {})
    (before,), (after,) = frames(data), frames(clean(data))
    assert_alike(after, before := before.rotate(-90, expand=True))
    assert after.getchannel("A").tobytes() == before.getchannel("A").tobytes()


@pytest.mark.parametrize(
    ("format", "orientation"), [("GIF", 1), ("PNG", 1), ("PNG", 6), ("WEBP", 1), ("WEBP", 6)]
)
def test_an_animation_keeps_its_frames_and_their_timing(format, orientation):
    more = {"append_images": [scene("lime"), scene("white")], "duration": [100, 200, 300]}
    data = photo(format, orientation, save_all=True, loop=3, lossless=True, **more)
    assert_silent(stored := clean(data))
    for after, before in zip(frames(stored), frames(data), strict=True):
        assert_alike(after, before.rotate(-90, expand=True) if orientation == 6 else before)
    assert [each.info["duration"] for each in frames(stored)] == [100, 200, 300]
    assert Image.open(BytesIO(stored)).info["loop"] == 3


def test_a_second_picture_inside_a_jpeg_is_dropped():
    stored = clean(saved(scene(), "MPO", save_all=True, append_images=[scene("lime")]))
    assert stored.count(b"\xff\xd8") == 1 and Image.open(BytesIO(stored)).format == "JPEG"


def test_a_progressive_jpeg_loses_a_comment_between_its_scans():
    data = saved(scene(), "JPEG", progressive=True, restart_marker_blocks=1)
    at = data.rindex(b"\xff\xda")
    assert clean(data[:at] + b"\xff\xfe\0\x0e" + SECRET + data[at:]) == data


def test_unreadable_metadata_is_no_reason_to_refuse():
    data = saved(scene(), "PNG")
    assert clean(data[:33] + chunk(b"eXIf", b"MM\0*garbage") + data[33:]) == data


@pytest.mark.parametrize("bomb", [claiming(8000, 8000), claiming(10**5, 10**5), flicker(1, 65535)])
def test_a_bomb_is_refused_by_its_header(bomb):
    with pytest.raises(Refused, match="52,000,000 pixels"):
        clean(bomb)


@pytest.mark.parametrize("format", FORMATS)
def test_a_damaged_file_is_refused_or_stored_sound(format):
    data, chance = photo(format, 6), random.Random(0)
    with pytest.raises(Refused, match=f"That {format} is damaged: ."):
        clean(saved(scene(), format)[:-12])
    for _ in range(200):
        damaged = bytearray(data)
        damaged[chance.randrange(16, len(data))] = chance.randrange(256)
        try:
            stored = clean(bytes(damaged))
        except Refused:
            continue
        assert frames(stored)


async def test_a_spectator_downloads_the_clean_picture_by_the_hash_that_was_answered(referee):
    _, image = await referee.call("POST", "images", data=photo("JPEG", 6))
    await referee.send("post.write", text="The mill", images=[image["hash"]])
    spectator = await referee.invite("Cy", "spectator")
    url = f"{referee.url}/v1/campaigns/{referee.campaign}/images/{image['hash']}"
    async with referee.http.get(url, headers={"Authorization": f"Bearer {spectator.token}"}) as got:
        stored = await got.read()
    assert (sha256(stored).hexdigest(), len(stored)) == (image["hash"], image["size"])
    assert_silent(stored)
    assert Image.open(BytesIO(stored)).size == (32, 64)
