"""When a stored log is harmed: who is told, what can still be read, and the way on."""

import asyncio
import json
import shutil
from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from tests.clients.conftest import Machine
from tests.support.server import HOST_KEY, Seat, Server, as_host, until
from tests.support.verify import hash_of
from tests.web.support import open_page


@pytest.fixture
async def table(http, tmp_path):
    """Twelve entries, of which the ninth is a post and the fifth a whisper."""
    with Server(tmp_path / "server", "--backups", "0") as server:
        gil, other = await Seat.found(http, server, name="Mill"), await Seat.found(http, server)
        ann = await gil.invite("Ann")
        for seq in range(3, 13):
            to = {"to": [gil.member]} if seq == 5 else {}
            await (gil if seq == 5 else ann).send(
                "post.write", text=f"Entry {seq} says [[d6]]", **to
            )
        host = Machine(tmp_path / "host", HARDTACK_SERVER=server.url, HARDTACK_HOST_KEY=HOST_KEY)
        yield SimpleNamespace(server=server, gil=gil, ann=ann, other=other, host=host)
    assert "unexpected failure" not in server.log


def log_key(seat):
    return f"hardtack:{{{seat.campaign}}}:log"


async def restart(server, old=b"", new=b""):
    """With bytes of its append-only file changed. In threads, so that clients see it hang up."""
    await asyncio.to_thread(server.stop)
    for path in (server.data / "redis").rglob("*.incr.aof"):
        path.write_bytes(path.read_bytes().replace(old, new, 1))
    await asyncio.to_thread(server.start)


async def warnings_for(seat):
    return [
        each["text"]
        for each in (await seat.view("waiting"))["waiting"]
        if "damaged" in each["text"]
    ]


@pytest.mark.parametrize("is_restarted", [False, True])
async def test_a_deleted_entry_is_named_everywhere_and_the_rest_downloads(
    table, browser, tmp_path, is_restarted
):
    (laptop := Machine(tmp_path / "ann")).run("join", table.ann.link)
    page = await open_page(browser, table.ann.link)
    await expect(page.get_by_text("Entry 12 says")).to_be_visible()
    table.server.redis().xdel(log_key(table.gil), "9-0")
    if is_restarted:
        await restart(table.server)

    for seat in (table.gil, table.ann):
        assert [each["seq"] for each in await seat.log()] == [*range(1, 9), 10, 11, 12]
        report = await seat.get("audit")
        assert (report["verdict"], report["bad_entry"]) == ("tampered", 9)
        for path in ("luck", "transcript", "story", "entries"):
            assert "entry 9 is missing" in (await seat.call("GET", path))[1]["detail"], path
        assert (
            "entry 9 is missing" in (await seat.attempt("dice.roll", expression="d6"))[1]["detail"]
        )
    assert b"Entry 5 says" not in await table.ann.export()
    done = laptop.attempt("audit")
    assert done.returncode == 1 and done.stdout.startswith("Tampered. Entry 9")
    assert laptop.run("export").count("\n") == 11
    assert "Mill" in table.host.attempt("host", "list").stderr

    await page.reload()
    await page.get_by_role("link", name="Audit").click()
    await expect(page.locator(".verdict")).to_contain_text("Entry 9: It is missing")
    async with page.expect_download() as saved:
        await page.get_by_role("button", name="Download the export").click()
    assert (await (await saved.value).path()).read_bytes().count(b"\n") == 11


async def test_a_changed_byte_is_told_backed_up_and_put_right(http, table, server, tmp_path):
    gil, host, whole = table.gil, table.host, await table.gil.export()
    table.server.command += ["--backups", "7"]
    await restart(table.server, b"Entry 9 says", b"Entry 9 sayr")
    until(lambda: "backed up" in table.server.log, 120)
    await table.ann.send("post.write", text="Later play")
    (warning,) = await warnings_for(gil)
    assert "Entry 9" in warning and not await warnings_for(table.ann)
    assert "a campaign is damaged" in table.server.log

    saved = host.attempt("host", "backup", "-o", str(file := tmp_path / "backup.jsonl"))
    assert saved.returncode == 0 and "Entry 9" in saved.stderr and "host repair" in saved.stderr
    elsewhere = Machine(tmp_path / "new", HARDTACK_SERVER=server.url, HARDTACK_HOST_KEY=HOST_KEY)
    done = elsewhere.attempt("host", "restore", str(file))
    assert done.returncode == 1 and "Left out: Mill" in done.stdout and "--repair" in done.stdout
    assert await table.other.on(server).head() == 2
    (daily,) = (table.server.data / "backups").glob("hardtack-*")
    elsewhere.run("host", "restore", str(daily), "--campaign", gil.campaign, "--repair")
    assert (await gil.on(server).export()).startswith(whole)

    socket = await table.ann.socket()
    assert "Exactly as first written: entry 9" in host.run("host", "repair", "Mill")
    assert (await socket.receive())["code"] == "unavailable"
    assert (await gil.export()).startswith(whole) and b"Later play" in await gil.export()
    assert not await warnings_for(gil) and not host.attempt("host", "list").stderr
    await table.ann.send("dice.roll", expression="d6")
    assert (await gil.get("audit"))["verdict"] == "sound"
    assert "is not damaged" in host.run("host", "repair", "Mill")


@pytest.mark.parametrize("harm", ["deleted", "the last deleted", "overwritten"])
async def test_a_backup_mends_a_lost_entry_and_later_play_stays(table, tmp_path, harm):
    table.host.run("host", "backup", "-o", file := str(tmp_path / "backup.jsonl"))
    if harm != "the last deleted":
        await table.ann.send("post.write", text="Later play")
    whole = await table.gil.export()
    if harm == "overwritten":
        await restart(table.server, b'"Entry 9 says', b"\x00\n\xff" * 4 + b"!")
    else:
        table.server.redis().xdel(log_key(table.gil), "9-0" if harm == "deleted" else "12-0")
    assert (await table.gil.attempt("dice.roll", expression="d6"))[1]["code"] == "damaged"
    assert (await table.ann.get("audit"))["verdict"] == "tampered"
    table.host.run("host", "repair", "Mill", "--from", file)
    assert (await table.gil.export()).startswith(whole)
    await table.ann.send("dice.roll", expression="d6")


async def test_with_no_copy_a_repair_asks_first_and_keeps_the_rest(http, table, browser):
    table.server.redis().xdel(log_key(table.gil), "9-0")
    refused = table.host.attempt("host", "repair", "Mill")
    assert refused.returncode == 2 and "entry 9" in refused.stderr and "--yes" in refused.stderr
    done = table.host.json("host", "repair", "Mill", "--yes")
    assert done["lost"] == [9, 10] and done["copy"]  # The tenth opens a seed that the ninth gave.
    export = await table.gil.export()
    assert b"Entry 10 says" in export and b"Entry 12 says" in export
    await table.ann.send("dice.roll", expression="d6")
    assert (await table.gil.get("audit"))["unverified"]["mended"] == 2
    for query, status in (("", 422), ("?accept_mended=true", 201)):
        assert (await as_host(http, table.server, "POST", f"imports{query}", export))[0] == status
    table.host.run("join", table.gil.link)
    done = table.host.attempt("audit", "--entry", "10")
    assert done.returncode == 4 and "Mended. " in done.stdout and "Sound" not in done.stdout
    assert "nothing in it can be checked" in done.stdout
    page = await open_page(browser, table.ann.link)
    await expect(page.get_by_text("damaged in storage").first).to_be_visible()
    await page.get_by_role("link", name="Audit", exact=True).click()
    await expect(page.locator(".verdict")).to_contain_text("The host has mended this log")


async def test_a_deleted_last_entry_is_not_sound_even_to_one_who_never_saw_it(table, browser):
    table.host.run("join", table.ann.link)
    page = await open_page(browser, "about:blank")
    await page.route_web_socket("**/ws", lambda socket: None)
    await page.goto(table.ann.link)
    await expect(page.get_by_text("Entry 12 says")).to_be_visible()
    await table.ann.send("post.write", text="Unseen")
    table.server.redis().xdel(log_key(table.gil), "13-0")
    done = table.host.attempt("audit")
    assert done.returncode == 1 and done.stdout.startswith("Tampered. Entry 13")
    await page.get_by_role("link", name="Audit", exact=True).click()
    await expect(page.locator(".verdict")).to_contain_text("Entry 13: The export stops")


@pytest.mark.parametrize("secret", ["", "not hex", "ab" * 32])
async def test_a_lost_or_corrupt_dice_secret_is_replaced(table, secret):
    with table.server.redis() as redis:
        vault = f"hardtack:{{{table.gil.campaign}}}:vault"
        (field,) = (field for field in redis.hkeys(vault) if field.startswith(b"dice:"))
        redis.hset(vault, field, secret) if secret else redis.hdel(vault, field)
    await restart(table.server)
    await table.ann.send("dice.roll", expression="d6")
    report = await table.gil.get("audit")
    assert (report["verdict"], report["unverified"]["rekeys"]) == ("sound", 1)
    assert "dice secret was lost" in table.server.log


async def test_damage_gives_nobody_back_what_was_taken_from_them(table):
    gil, vault = table.gil, f"hardtack:{{{table.gil.campaign}}}:vault"
    thief, deposed = [await gil.invite(name, "referee") for name in ("Thief", "Deposed")]
    lost = [
        await gil.send("tokens.revoke", member=thief.member),
        await gil.send("member.role", member=deposed.member, role="player"),
        await gil.send("post.retract", post=9),
    ]
    until(lambda: any(b"retracted" in field for field in table.server.redis().hkeys(vault)))
    table.server.redis().xdel(log_key(gil), *(f"{each['seq']}-0" for each in lost))
    await restart(table.server)
    for _ in ("before the repair", "and after"):
        assert (await thief.call("GET", "export"))[0] == 401
        seen = await deposed.export()
        assert b"Entry 5 says" not in seen and b"Entry 9 says" not in seen
        table.host.run("host", "repair", "Mill", "--yes")


@pytest.mark.parametrize(
    "event", [{"type": "moon.exploded"}, {"type": "rules.revised", "revision": 1, "core": 99}]
)
async def test_what_a_newer_version_wrote_asks_for_an_upgrade_and_is_left_alone(http, table, event):
    last = (await table.gil.log())[-1]
    entry = last | {"seq": 13, "id": "new", "events": [last["events"][0], event]}
    entry["hash"] = hash_of(entry, last["hash"])
    stored = json.dumps(entry, sort_keys=True, separators=(",", ":"))
    table.server.redis().xadd(log_key(table.gil), {"entry": stored}, id="13-0")
    for _, problem in (
        await table.gil.attempt("post.write", text="hi"),
        await table.ann.call("GET", "views/party"),
    ):
        assert problem["code"] == "upgrade_needed" and "upgrade Hardtack" in problem["detail"]
    _, backup = await as_host(http, table.server, "GET", "backup")
    assert stored.encode() in backup and "is damaged" not in table.server.log
    assert "upgrade Hardtack" in table.host.attempt("host", "repair", "Mill", "--yes").stderr
    assert table.server.redis().xlen(log_key(table.gil)) == 13


async def test_a_server_on_a_copy_of_the_data_folder_leaves_the_live_one_alone(
    http, table, tmp_path
):
    shutil.copytree(table.server.data, tmp_path / "copy" / "data", symlinks=True)
    with Server(tmp_path / "copy") as copy:
        await table.ann.on(copy).send("post.write", text="In the copy")
    assert table.server.redis().ping() and await table.ann.head() == 12
    assert "restarted" not in table.server.log
