"""Pictures from a phone to a transcript, by HTTP, the library, the command line and the page."""

import gzip
import re
from base64 import b64encode
from hashlib import sha256
from io import BytesIO
from types import SimpleNamespace
from urllib.parse import unquote
from zipfile import ZipFile

import pexpect
import pytest
from PIL import Image
from playwright.async_api import expect

import hardtack
from tests.support.pictures import phone_photo, saved
from tests.support.server import HOST_KEY, Seat, events
from tests.web.support import assert_accessible, assert_clean, open_page

SHADES = {"map": "teal", "face": "tan", "whisper": "red", "scene": "blue", "retracted": "lime"}
IMAGES = {name: saved(Image.new("RGB", (9, 9), shade), "PNG") for name, shade in SHADES.items()}
HASHES = {name: sha256(data).hexdigest() for name, data in IMAGES.items()}


@pytest.fixture
async def table(http, server):
    """Bob may see the map and Mara's face, and no other picture."""
    gil = await Seat.found(http, server, "freeform", name="Höhle: the “Mill”", referee="Gil")
    ann, bob = await gil.invite("Ann"), await gil.invite("Bob")
    for data in IMAGES.values():
        await ann.call("POST", "images", data=data)
    await ann.send("character.create", name="Mara")
    await ann.send("portrait.set", image=HASHES["face"])
    shown = await ann.send("post.write", images=[HASHES["map"]])
    await ann.send("post.write", text="That map again", images=[HASHES["map"]])
    await ann.send("post.write", images=[HASHES["whisper"]], to=[])
    regretted = await ann.send("post.write", images=[HASHES["retracted"]])
    await ann.send("post.retract", post=regretted["seq"])
    await gil.send("scene.set", name="Crypt", members=["Mara"])
    await ann.send("post.write", images=[HASHES["scene"]])
    return SimpleNamespace(gil=gil, ann=ann, bob=bob, shown=shown["seq"])


async def fetched(seat, path, **query):
    async with seat.request("GET", path, params=query) as response:
        assert response.status == 200
        return response.content_disposition.filename, await response.read()


def embedded(page):
    counts = {name: page.count(b64encode(data)) for name, data in IMAGES.items()}
    assert max(counts.values()) <= 1
    return {name for name, count in counts.items() if count}


def beside(document):
    """The pictures that it points at, which must be all that lie there."""
    links = re.findall(r"^(?:!\[.*\]\(|\[img\])(.*\.png)", document.read_text(), re.MULTILINE)
    files = {document.parent / unquote(link) for link in links}
    assert files == {*document.parent.glob("*/*.png")}
    return {name for name, data in IMAGES.items() for each in files if each.read_bytes() == data}


async def test_a_post_needs_words_or_an_image(table):
    ann = table.ann
    page = await table.bob.get("entries", after=table.shown - 1, limit=1, narrate="true")
    assert page["entries"][0]["text"] == "Mara (Ann) shows an image."
    worded = await ann.send("post.write", text="Look", scene="all", images=[HASHES["map"]])
    emptied = await ann.send("post.edit", post=worded["seq"], text=" ")
    assert events(emptied, "post.edited")[0]["text"] == ""
    plain = await ann.send("post.write", text="Words")
    for type, fields in (("post.write", {}), ("post.edit", {"post": plain["seq"]})):
        for text in ({}, {"text": ""}, {"text": " \n"}):
            status, problem = await ann.attempt(type, **fields, **text)
            assert (status, problem["detail"]) == (400, "A post needs some words, or an image.")


async def test_a_page_holds_each_image_that_its_reader_may_see_once(table):
    async def seen(seat, **query):
        return embedded((await fetched(seat, "transcript", format="html", **query))[1])

    assert await seen(table.gil) == {*IMAGES}
    assert await seen(table.ann) == {*IMAGES} - {"retracted"}
    assert await seen(table.bob) == await seen(table.gil, **{"as": "Bob"}) == {"map", "face"}
    assert await seen(table.bob, first=table.shown, last=table.shown) == {"map", "face"}
    await table.gil.call("DELETE", f"images/{HASHES['map']}")
    assert b"it was deleted" in (await fetched(table.bob, "transcript", format="html"))[1]


async def test_a_download_is_named_for_its_reader_and_a_zip_has_its_images(table):
    last, as_bob = 12, {"as": "Bob"}
    name, text = await fetched(table.gil, "transcript", last=last)
    assert name == "höhle-the-mill-transcript-1-12-as-seen-by-gil-referee.md"
    assert b"as seen by Gil (referee)" in text
    assert (await fetched(table.gil, "export", **as_bob))[
        0
    ] == "höhle-the-mill-as-seen-by-bob.jsonl"
    name, data = await fetched(table.gil, "transcript", zip="true", **as_bob)
    document, image = (bundle := ZipFile(BytesIO(data))).namelist()
    assert name.endswith("-as-seen-by-bob.zip") and document == name.replace(".zip", ".md")
    assert bundle.read(image) == IMAGES["map"]
    assert bundle.read(document) == (await fetched(table.bob, "transcript"))[1]
    assert f"]({image})".encode() in bundle.read(document)
    status, _ = await table.gil.call("GET", "transcript", params={"zip": "true", "folder": "../up"})
    assert status == 400


@pytest.mark.parametrize("format", ["markdown", "bbcode"])
async def test_a_players_transcript_leaves_none_of_a_referees_images(table, tmp_path, format):
    path = tmp_path / "our story (1).txt"
    async with hardtack.connect(table.gil.link) as campaign:
        await campaign.past().transcript(path, format)
        assert beside(path) == {*IMAGES} - {"face"}
        await campaign.past(as_="Bob").transcript(path, format)
        assert beside(path) == {"map"}
        await campaign.past().transcript(path, format, last=2)
        assert [*tmp_path.iterdir()] == [path]


async def test_offline_a_transcript_takes_its_images_from_a_backup_or_a_folder(
    table, server, machine, tmp_path
):
    laptop, backup, export = machine("laptop"), tmp_path / "all.gz", tmp_path / "log.jsonl"
    (out := tmp_path / "out").mkdir()
    async with hardtack.Host(server.url, HOST_KEY) as host:
        await host.backup(export, campaign=table.gil.campaign)
    backup.write_bytes(gzip.compress(export.read_bytes()))
    laptop.run("transcript", backup, "-o", out / "story.md")
    assert beside(out / "story.md") == {*IMAGES} - {"face"}
    page = laptop.run("transcript", backup, "--format", "html", "--as", "Bob")
    assert embedded(page.encode()) == {"map", "face"} and "as seen by Bob" in page

    for seat, whose, images in (
        (table.gil, "Gil (referee)", {*IMAGES} - {"face"}),
        (table.ann, "Ann", {"map", "whisper", "scene"}),
        (table.bob, "everyone", {"map"}),
    ):
        export.write_bytes((await fetched(seat, "export"))[1])
        page = laptop.run(
            "transcript", export, "--format=html", "--images", out / "story-md-images"
        )
        assert embedded(page.encode()) == images and f"as seen by {whose}<" in page
    bare = laptop.attempt("transcript", export)
    assert "An image is missing" in bare.stdout and "--images" in bare.stderr


async def test_the_command_line_posts_a_photo_alone_and_names_its_files(
    table, machine, tmp_path, monkeypatch
):
    (laptop := machine("laptop")).run("join", table.gil.link)
    (photo := tmp_path / "IMG_0001.JPG").write_bytes(phone_photo())
    assert "shows an image" in laptop.run("post", "--image", photo)
    assert "only to Ann" in laptop.run("whisper", "Ann", "--image", photo)
    assert "-o FILE" in laptop.attempt("transcript").stderr
    monkeypatch.chdir(tmp_path)
    for subcommand in ("transcript", "export"):
        laptop.terminal(subcommand, "--as", "bo").expect(pexpect.EOF)
    named = {each.suffix for each in tmp_path.glob("höhle-the-mill-*as-seen-by-bob-*")}
    assert named == {".md", ".jsonl", ""}
    (stored,) = tmp_path.glob("*-md-images/*.jpg")
    assert Image.open(stored).size == (2304, 3072)


async def test_the_page_posts_a_photo_alone_and_downloads_it(table, browser):
    page = await open_page(browser, table.bob.link)
    heic = phone_photo("HEIF", size=(800, 600))
    files = [
        {"name": "IMG_1.JPG", "mimeType": "image/jpeg", "buffer": phone_photo()},
        {"name": "IMG_2.HEIC", "mimeType": "image/heic", "buffer": heic},
    ]
    await page.locator(".composer input[type=file]").set_input_files(files)
    await expect(page.get_by_role("button", name="Remove image 2")).to_be_visible()
    await page.get_by_role("button", name="Post", exact=True).click()
    posted = page.get_by_role("img", name="An image posted by Bob")
    await expect(posted.first).to_have_js_property("naturalHeight", 3072)
    await expect(posted.last).to_have_js_property("naturalHeight", 800)
    await assert_accessible(page)
    async with page.expect_popup() as opened:
        await posted.first.click()
    await expect((await opened.value).locator("img")).to_have_js_property("naturalWidth", 2304)

    await page.get_by_role("link", name="Replay").click()
    await page.get_by_label("Format").select_option("Markdown")
    async with page.expect_download() as saving:
        await page.get_by_role("button", name="Download").click()
    download = await saving.value
    assert download.suggested_filename.endswith("-as-seen-by-bob.zip")
    assert len(ZipFile(await download.path()).namelist()) == 4
    assert_clean(page)


async def test_a_transcripts_page_shows_its_images_and_fetches_nothing(table, browser, tmp_path):
    (path := tmp_path / "story.html").write_bytes(
        (await fetched(table.bob, "transcript", format="html"))[1]
    )
    page = await open_page(browser, path.as_uri())
    await expect(page.get_by_alt_text("posted by Mara")).to_have_js_property("naturalWidth", 9)
    await expect(page.locator(".face").last).to_have_css("background-image", re.compile("data:"))
    assert "as seen by Bob" in await page.title()
    assert_clean(page)
