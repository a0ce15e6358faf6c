"""A phone's photo is stored at a sensible size, and a map stays legible."""

import asyncio
import random
import zlib
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageCms, ImageDraw, ImageStat

from domain.text.refusal import Refused
from server.pictures.cleaning import cleaned
from server.pictures.scaling import DRAWING, PHOTO
from server.runtime.turns import Turns
from server.services import MAX_UPLOADS_AT_ONCE, TOO_MANY_UPLOADS
from tests.support.pictures import PNG, chunk, grainy, phone_photo, saved, stuffed, text_chunk
from tests.support.server import Seat

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def opened(data):
    return Image.open(BytesIO(data))


def dungeon(size):
    image = Image.new("RGB", size, "ivory")
    draw = ImageDraw.Draw(image)
    for x in range(0, size[0], 200):
        for y in range(0, size[1], 200):
            draw.rectangle((x, y, x + 150, y + 150), outline="navy")
            draw.text((x + 10, y + 10), f"Pit trap {x}, {y}", "black", font_size=11)
    return image


PHOTOS = {
    "12 megapixels": lambda: phone_photo(),
    "50 megapixels": lambda: phone_photo(size=(8160, 6144)),
    "progressive": lambda: phone_photo(progressive=True),
    "with a depth map": lambda: phone_photo("MPO", save_all=True, append_images=[grainy(64, 48)]),
    "with a film after it": lambda: phone_photo() + b"\0\0\0\x18ftypmp42" + bytes(5 << 20),
    "HEIC": lambda: phone_photo("HEIF", size=(800, 600), quality=50),
}


@pytest.mark.parametrize("kind", PHOTOS)
def test_a_photo_is_stored_small_upright_and_silent(kind):
    image = opened(stored := cleaned(PHOTOS[kind]()))
    assert len(stored) <= PHOTO.aim and image.format == "JPEG"
    assert image.height == pytest.approx(600 * 4 / 3 if kind == "HEIC" else 3072, abs=10)
    assert image.getpixel((image.width - 9, 9)) == pytest.approx((255, 0, 0), abs=8)
    assert b"Mill Lane" not in stored and b"ftyp" not in stored[-100:] and not image.getexif()
    assert cleaned(stored) == stored


def test_a_photo_keeps_its_colour_profile():
    assert opened(cleaned(phone_photo(icc_profile=PROFILE))).info["icc_profile"] == PROFILE


@pytest.mark.parametrize(("format", "mode"), [("JPEG", "CMYK"), ("JPEG", "L"), ("PNG", "I;16")])
def test_any_kind_of_pixel_keeps_its_shade(format, mode):
    source = grainy(3200, 2400).convert("RGB" if mode == "CMYK" else "L")
    wide = source.convert("I").point(lambda level: level * 256) if mode == "I;16" else source
    data = saved(wide.convert(mode), format, quality=95, compress_level=0)
    image = opened(stored := cleaned(data))
    assert len(stored) < len(data) and image.mode == "RGB"
    before, after = (ImageStat.Stat(each.convert("RGB")).mean for each in (source, image))
    assert after == pytest.approx(before, abs=2)


def test_a_large_screenshot_keeps_every_pixel():
    source = dungeon((4000, 3000))
    image = opened(cleaned(saved(source.convert("RGBA"), "PNG", compress_level=0)))
    assert image.format == "PNG" and image.tobytes() == source.tobytes()


def test_a_map_that_comes_as_a_large_jpeg_keeps_its_small_text():
    source = dungeon((5000, 4000))
    data = saved(source, "JPEG", quality=100, subsampling=0)
    assert len(data) > DRAWING.kept
    image = opened(cleaned(data))
    assert image.size == source.size
    assert ImageChops.difference(image.convert("L"), source.convert("L")).getextrema()[1] < 64


def test_what_is_see_through_stays_so():
    token = grainy(1600, 1200).copy()
    token.putalpha(Image.linear_gradient("L").resize(token.size))
    image = opened(cleaned(saved(token, "PNG", compress_level=0)))
    assert image.getchannel("A").tobytes() == token.getchannel("A").tobytes()


def test_even_noise_is_made_to_fit():
    noise = Image.frombytes("RGB", (3000, 2000), random.Random(0).randbytes(3000 * 2000 * 3))
    assert len(cleaned(saved(noise, "JPEG", quality=95))) <= PHOTO.aim


@pytest.mark.parametrize(
    "bomb",
    [
        [text_chunk(50 << 20)],
        [chunk(b"iTXt", b"Comment\0\1\0\0\0" + zlib.compress(bytes(50 << 20)))],
        [chunk(b"iCCP", b"icc\0\0" + zlib.compress(bytes(1 << 19)))] * 20_000,
        [chunk(b"zTXt", b"a\0\0" + zlib.compress(bytes(1 << 19))[:-4] + b"oops")] * 20_000,
    ],
)
def test_a_bomb_in_a_pngs_metadata_is_refused(bomb):
    with pytest.raises(Refused, match="unpack to 4 MiB"):
        cleaned(stuffed(*bomb))


def test_a_heic_that_is_cut_short_is_refused():
    with pytest.raises(Refused, match=r"That HEIF is damaged: ."):
        cleaned(phone_photo("HEIF", size=(160, 120))[:-200])


def test_a_campaigns_queue_has_an_end_and_another_has_its_own():
    turns = Turns(MAX_UPLOADS_AT_ONCE, TOO_MANY_UPLOADS)
    places = [turns.place("mill") for _ in range(MAX_UPLOADS_AT_ONCE)]
    (lock,) = {place.__enter__() for place in places}
    with pytest.raises(Refused, match="16 uploads at once"), turns.place("mill"):
        pass
    with turns.place("crypt") as other:
        assert other is not lock


async def test_one_tables_photos_do_not_hold_up_anothers(http, server, referee):
    other, photo = await Seat.found(http, server), phone_photo()
    batch = [asyncio.create_task(referee.call("POST", "images", data=photo)) for _ in range(8)]
    await asyncio.wait(batch, return_when=asyncio.FIRST_COMPLETED)
    assert (await other.call("POST", "images", data=PNG))[0] == 201
    assert not all(each.done() for each in batch)
    assert {status for status, _ in await asyncio.gather(*batch)} == {201}
