"""The corpus's host: a data folder, a backup, the command line's seats and the page's storage."""

import asyncio
import json
import lzma
import random
import shutil
import struct
import tarfile
import zlib

import aiohttp
from aiohttp import web
from playwright.async_api import async_playwright

from tests.clients.conftest import Machine
from tests.corpus.reading import VIEWS
from tests.support import programs
from tests.support.server import Seat, Server, free_port, until


def png(shade):
    def chunk(kind, data):
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes([0, shade])))
    return b"\x89PNG\r\n\x1a\n" + head + pixels + chunk(b"IEND", b"")


async def _receiver():
    async def take(request):
        return web.Response(status=204)

    app, port = web.Application(), free_port()
    app.router.add_post("/{path:.*}", take)
    runner = web.AppRunner(app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", port).start()
    return runner, f"http://127.0.0.1:{port}"


def _seat(http, server, link):
    fields = dict(pair.split("=") for pair in link.partition("#")[2].split("&"))
    return Seat(http, server.url, fields["campaign"], "", fields["token"], link)


async def _salt_road(http, server, machine, hooks):
    """A campaign with one of everything that is kept beside a log."""
    machine.run("new", "Salt Road", "--ruleset", "murdersoup", "--referee", "Gil")
    gil = _seat(http, server, machine.json("link")["link"])
    ann, bob = await gil.invite("Ann"), await gil.invite("Bob")
    watcher = await gil.invite("Overlay", "spectator")
    await ann.send("character.create", name="Mara", origin="human")
    images = [(await ann.call("POST", "images", data=png(n)))[1]["hash"] for n in (10, 20, 30)]
    await ann.send("post.write", text="The map, so far", images=images[:1])
    await ann.send("portrait.set", image=images[1])
    await bob.send("post.write", text="I keep the key", to=["Gil"])
    for fields in ({"url": f"{hooks}/signed"}, {"url": f"{hooks}/chat", "kind": "discord"}):
        assert (await gil.call("POST", "webhooks", json=fields))[0] == 201
    chance = random.Random(1)
    for _ in range(260):  # Past the first snapshot.
        await chance.choice((gil, ann, bob)).send("dice.roll", expression="2d6")
    reissued = (await gil.call("POST", f"members/{bob.member}/token"))[1]["token"]
    read_only = (await ann.call("POST", "read-only-tokens"))[1]["token"]
    await gil.send("pace.set", span="36h")
    await gil.send("check.call", command={"type": "check.roll", "task": "duck"})
    await gil.get("chapters")
    tokens = {"gil": gil.token, "ann": ann.token, "bob": reissued, "watcher": watcher.token}
    tokens |= {"revoked": bob.token, "read_only": read_only}
    return gil, ann, {"id": gil.campaign, "tokens": tokens, "images": images}


async def _page_storage(server, link):
    """With a post that was sent and never answered."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=programs.browser())
        page = await browser.new_page()
        await page.goto(link)
        await page.get_by_role("link", name="Audit").click()
        await page.get_by_text("The chain and the dice are sound").wait_for()
        await page.get_by_role("link", name="Table").click()
        await page.get_by_label("Your post").wait_for()
        await page.context.set_offline(True)
        await page.get_by_text("Connection lost").wait_for()
        await page.get_by_label("Your post").fill("I wait by the door [[1d20]]")
        await page.get_by_role("button", name="Post", exact=True).click()
        await page.get_by_text("Sending…").wait_for()
        stored = await page.evaluate("({...localStorage})")
        await browser.close()
    return stored


async def write_host(folder, scratch):
    runner, hooks = await _receiver()
    server = Server(scratch, "--demo", "--allow-private-webhooks", env={"HARDTACK_HOST_KEY": ""})
    machine = Machine(scratch / "machine", HARDTACK_SERVER=server.url)
    machine.env["HARDTACK_DATA"] = str(server.data)
    async with aiohttp.ClientSession() as http:
        with server:
            gil, ann, salt_road = await _salt_road(http, server, machine, hooks)
            machine.run("join", ann.link)
            for words in (("log",), ("audit",), ("use", "1")):
                machine.run(*words)
            storage = await _page_storage(server, ann.link)
            seats = {"Salt Road": gil}
            for sample in json.loads((server.data / "demo.json").read_text()).values():
                token = sample["tokens"]["Referee"]
                seats[sample["name"]] = Seat(http, server.url, sample["id"], "m1", token)
            campaigns = {
                seat.campaign: {
                    "token": seat.token,
                    "head": (await seat.log())[-1],
                    "views": {name: await seat.view(name) for name in VIEWS},
                }
                for seat in seats.values()
            }
            while any(each["behind"] for each in (await gil.get("webhooks"))["webhooks"]):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            salt_road["webhooks"] = (await gil.get("webhooks"))["webhooks"]
            machine.run("host", "backup", "-o", str(scratch / "backup.jsonl"))
            with server.redis() as redis:
                keys = {key.decode(): redis.type(key).decode() for key in sorted(redis.keys())}
        shutil.rmtree(server.data / "backups", ignore_errors=True)
        with server:
            until(lambda: "backed up" in server.log)
    await runner.cleanup()

    folder.mkdir()
    with tarfile.open(folder / "data.tar.xz", "w:xz") as archive:
        archive.add(server.data, "data", filter=_portable)
    (folder / "backup.jsonl.xz").write_bytes(lzma.compress((scratch / "backup.jsonl").read_bytes()))
    shutil.copy(machine.config / "seats.json", folder)
    (folder / "page-storage.json").write_text(json.dumps(storage, indent=1) + "\n")
    known = {"url": server.url, "keys": keys, "salt_road": salt_road, "campaigns": campaigns}
    (folder / "expected.json.xz").write_bytes(lzma.compress(json.dumps(known).encode()))


def _portable(member):
    """Redis's log and the link to its socket tell only of the machine."""
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return None if member.name.endswith(("redis.log", "socket")) else member
