"""What a released version left with a host and with its players opens whole, and plays on."""

import json
import lzma
import tarfile
from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from tests.clients.conftest import Machine
from tests.corpus.reading import lacks
from tests.corpus.test_logs import FORMATS
from tests.corpus.write_host import png
from tests.support.server import Seat, Server, as_host, events
from tests.web.support import assert_clean, open_page


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def released(request, tmp_path):
    folder = request.param / "host"
    with tarfile.open(folder / "data.tar.xz") as archive:
        archive.extractall(tmp_path / "old")
    known = json.loads(lzma.decompress((folder / "expected.json.xz").read_bytes()))
    return SimpleNamespace(folder=folder, data=tmp_path / "old" / "data", **known)


@pytest.fixture
def upgraded(released):
    """Webhooks may not reach this machine, so those of the corpus dial nothing."""
    with Server(released.data.parent, env={"HARDTACK_HOST_KEY": ""}) as server:
        yield server
    assert "unexpected failure" not in server.log and "is damaged" not in server.log


async def assert_whole(http, server, released):
    for id, known in released.campaigns.items():
        referee, head = Seat(http, server.url, id, "m1", known["token"]), known["head"]
        assert (await referee.log())[head["seq"] - 1] == head
        views = {name: await referee.view(name, at=head["seq"]) for name in known["views"]}
        assert list(lacks(views, known["views"])) == []
        await referee.send("dice.roll", expression="3d6")
        report = await referee.get("audit")
        assert report["verdict"] == "sound" and not report["unverified"]["undecided"], report

    road = released.salt_road
    seats = {who: Seat(http, server.url, road["id"], "", t) for who, t in road["tokens"].items()}
    reads = {who: (await seat.call("GET", "entries"))[0] for who, seat in seats.items()}
    assert reads == dict.fromkeys(seats, 200) | {"revoked": 401}
    assert (await seats["read_only"].attempt("dice.roll", expression="d6"))[0] == 403
    assert b"I keep the key" in await seats["bob"].export()
    assert b"I keep the key" not in await seats["watcher"].export()
    for hash, shade in zip(road["images"], (10, 20, 30), strict=True):
        async with seats["ann"].request("GET", f"images/{hash}") as response:
            assert await response.read() == png(shade)
    await seats["ann"].send("post.write", text="The one that I had not posted", images=[hash])
    hooks = (await seats["gil"].get("webhooks"))["webhooks"]
    assert [(each["id"], each["kind"]) for each in hooks] == [
        (each["id"], each["kind"]) for each in road["webhooks"]
    ]


async def test_a_data_folder(http, upgraded, released):
    with upgraded.redis() as redis:
        rebuilt = (":snapshots", ":marks")  # A new build drops them as it opens a campaign.
        lasting = {key: kind for key, kind in released.keys.items() if not key.endswith(rebuilt)}
        assert {key: redis.type(key).decode() for key in lasting} == lasting
    await assert_whole(http, upgraded, released)
    host = Machine(released.data.parent, HARDTACK_SERVER=upgraded.url)
    listed = host.json("host", "list")
    assert {each["id"]: each.get("problem") for each in listed} == dict.fromkeys(released.campaigns)


@pytest.mark.parametrize("kind", ["by hand", "daily"])
async def test_a_backup(http, own_server, released, kind):
    if kind == "daily":
        backup = next((released.data / "backups").iterdir()).read_bytes()
    else:
        backup = lzma.decompress((released.folder / "backup.jsonl.xz").read_bytes())
    status, answer = await as_host(http, own_server, "POST", "restores", backup)
    assert (status, sorted(answer["campaigns"])) == (201, sorted(released.campaigns))
    await assert_whole(http, own_server, released)


def test_the_command_lines_seats(upgraded, released, tmp_path):
    machine = Machine(tmp_path / "machine")
    machine.config.mkdir(parents=True)
    seats = (released.folder / "seats.json").read_text().replace(released.url, upgraded.url)
    (machine.config / "seats.json").write_text(seats)
    assert [each["name"] for each in machine.json("campaigns")] == ["Gil", "Ann"]
    assert "Mara" in machine.run("party")
    machine.run("--seat", "Ann", "roll", "d20")
    kept = json.loads(seats)["seats"][1]["audited"][0]
    assert f"It still holds entry {kept} as you saw it" in machine.run("audit", "--seat", "Ann")


async def test_the_pages_storage(http, browser, upgraded, released):
    stored = json.loads((released.folder / "page-storage.json").read_text())
    items = [{"name": name, "value": value} for name, value in stored.items()]
    state = {"origins": [{"origin": upgraded.url, "localStorage": items}]}
    page = await open_page(browser, upgraded.url, storage_state=state)
    await page.get_by_role("link", name="Salt Road").click()
    await expect(page.locator(".story").get_by_text("I wait by the door")).to_be_visible()
    await expect(page.get_by_label("Your post")).to_have_value("")
    await page.get_by_role("link", name="Audit", exact=True).click()
    await expect(page.locator(".verdict")).to_contain_text(
        "holds every head that this browser kept"
    )
    await expect(page.locator("#warnings")).to_be_empty()
    road = released.salt_road
    log = await Seat(http, upgraded.url, road["id"], "m1", road["tokens"]["gil"]).log()
    assert ["door" in post["text"] for e in log for post in events(e, "post.written")].count(
        True
    ) == 1
    assert_clean(page)
