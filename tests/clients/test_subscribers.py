"""The library and the command line, as a bot's author uses them."""

import asyncio
import random
from contextlib import aclosing, suppress
from dataclasses import replace

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Stage
from standardwebhooks import Webhook

import hardtack
from tests.support.server import HOST_KEY, Seat, Server


class Fray:
    """A proxy that cuts each connection after a random number of bytes, even within a frame."""

    def __init__(self, port):
        self.port, self.random, self.cuts = port, random.Random(1), 0
        self.serving = []

    async def serve(self, asked, client):
        self.serving.append(asyncio.current_task())
        with suppress(OSError):
            answered, server = await asyncio.open_connection("127.0.0.1", self.port)
            # It grows, since a subscriber that is far behind needs room for one big frame.
            budget = self.random.uniform(100, 8000 + 200 * self.cuts)
            await asyncio.gather(self._pipe(asked, server), self._pipe(answered, client, budget))
        client.close()

    async def _pipe(self, source, sink, budget=2**40):
        with suppress(OSError):
            while data := await source.read(65_536):
                sink.write(data[: int(budget)])
                if (budget := budget - len(data)) < 1:
                    self.cuts += 1
                    break
        sink.close()


async def test_a_hundred_frayed_subscribers_get_every_entry_once_across_a_restart(http, own_server):
    referee, fray, last = await Seat.found(http, own_server), Fray(own_server.port), 61
    proxy = await asyncio.start_server(fray.serve, "127.0.0.1", 0, backlog=200)
    address = f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
    link = replace(hardtack.Link.parse(referee.link), server=address)
    logs, moved = [[] for _ in range(100)], asyncio.Event()

    async def subscribe(log):
        async with hardtack.connect(link) as campaign, aclosing(campaign.follow()) as feed:
            while len(log) < last:
                log.append((await anext(feed)).hash)
                moved.set()

    async with asyncio.TaskGroup() as tasks, hardtack.connect(link) as player:
        for log in logs:
            tasks.create_task(subscribe(log))
        while not all(logs):
            moved.clear()
            await moved.wait()
        for seq in range(2, last + 1):
            if seq == last // 2:
                own_server.kill()
                await asyncio.to_thread(own_server.start)
            assert (await player.send("dice.roll", expression="d6")).seq == seq
    proxy.close()
    await asyncio.gather(*fray.serving)
    whole = [entry["hash"] for entry in await referee.log()]
    assert len(whole) == last and logs == [whole] * 100
    assert fray.cuts > 100


async def test_a_filtered_feed_resumes_after_what_it_skipped(http, own_server):
    referee = await Seat.found(http, own_server)
    async with hardtack.connect(referee.link) as campaign:
        await campaign.send("dice.roll", expression="d6")
        post = await campaign.send("post.write", text="hi")
        async with aclosing(campaign.watch(types="dice.rolled")) as updates:
            rolled, skipped, _ = [await anext(updates) for _ in range(3)]
            assert (rolled.seq, len(rolled.events)) == (2, 1)
            assert skipped == hardtack.Skipped(hardtack.Head(3, post.hash))
            own_server.kill()
            own_server.start()
            await campaign.send("dice.roll", expression="d6")
            assert (await anext(u async for u in updates if isinstance(u, hardtack.Entry))).seq == 4
        page = await campaign.entries(after=2, limit=1, types=["dice.rolled"])
        assert (page.entries, page.next) == ([], 3)
        with pytest.raises(hardtack.Refused, match=r"Try dice\.rolled"):
            await anext(campaign.follow(types=["dice.roled"]))


async def test_a_read_only_link_gets_a_ticket_and_sends_nothing(http, referee):
    async with hardtack.connect(referee.link) as campaign:
        link = await campaign.read_only_link()
        assert not await campaign.is_read_only()
    async with hardtack.connect(link) as reader:
        assert await reader.is_read_only()
        with pytest.raises(hardtack.Refused, match="only read"):
            await reader.send("post.write", text="hi")
        async with http.get((await reader.ticket()).url) as stream:
            assert b"id: 1\n" in await stream.content.readuntil(b": live")


def test_a_read_only_link_never_replaces_a_full_one(gil, machine):
    link, screen = gil.run("link", "--read-only").strip(), machine("screen")
    screen.run("join", link)
    assert "only read" in screen.attempt("roll", "d6").stderr
    assert "would replace" in gil.attempt("join", link).stderr
    gil.run("roll", "d6")


def test_follow_can_filter_and_says_that_it_checks_no_chain(gil):
    gil.run("post", "unwanted")
    gil.run("roll", "2d6")
    terminal = gil.terminal("follow", "--types", "Dice.Rolled, fight")
    terminal.expect_exact("not checked")
    terminal.expect_exact("Gil rolls")
    assert "unwanted" not in terminal.before
    terminal.close()


async def test_webhooks_from_the_command_line(machine, tmp_path):
    received, app = asyncio.Queue(), web.Application()

    async def receive(request):
        received.put_nowait((await request.text(), dict(request.headers)))
        return web.Response(status=204)

    async def typed(*words, **options):
        return await asyncio.to_thread(gil.json, *words, **options)

    app.router.add_post("/", receive)
    async with Stage(app, host="127.0.0.1") as stage, asyncio.timeout(120):
        with Server(tmp_path / "server", "--allow-private-webhooks") as server:
            gil = machine("gil", HARDTACK_SERVER=server.url, HARDTACK_HOST_KEY=HOST_KEY)
            url = str(stage.make_url("/"))
            await typed("new", "Salt Road", "--ruleset", "desperate", "--referee", "Gil")
            hook = await typed("webhook", "add", "-", "--types", "dice.rolled", input=f"{url}\r\n")
            await typed("roll", "d6")
            first = Webhook(hook["secret"]).verify(*await received.get())
            await typed("webhook", "redeliver", hook["id"], "--after", "0")
            assert Webhook(hook["secret"]).verify(*await received.get()) == first
            await typed("webhook", "remove", hook["id"])

            assert gil.attempt("webhook", "add", url, "--ping", "Gil").returncode == 2
            await typed("webhook", "add", url, "--discord", "--personal", "--ping", "gil=1234567")
            (mine,) = await typed("webhook", "list")
            assert (mine["kind"], mine["mentions"]) == ("discord", {mine["member"]: "1234567"})
            assert "Gil" in gil.run("webhook", "list")
