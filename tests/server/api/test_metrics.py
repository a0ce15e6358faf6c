import asyncio
import signal
import sys

import aiohttp
import psutil
from prometheus_client.parser import text_string_to_metric_families

from tests.support.server import HOST_KEY, PATIENCE, RedisServer, Seat, Server, command

HOST = {"Authorization": f"Bearer {HOST_KEY}"}


class Scrape(list):
    def each(self, name, **labels):
        named = (each for each in self if each.name == f"hardtack_{name}")
        return {
            each.labels.get("worker"): each.value
            for each in named
            if labels.items() <= each.labels.items()
        }

    def total(self, name, **labels):
        return sum(self.each(name, **labels).values())


async def scrape(server):
    """On a new connection, which any worker may take."""
    async with aiohttp.request("GET", f"{server.url}/metrics", headers=HOST) as response:
        assert (response.status, response.content_type) == (200, "text/plain")
        families = list(text_string_to_metric_families(await response.text()))
    assert len({each.name for each in families}) == len(families)
    return Scrape(sample for family in families for sample in family.samples)


async def scrape_until(server, condition):
    async with asyncio.timeout(PATIENCE):
        while not condition(seen := await scrape(server)):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    return seen


async def test_only_the_host_may_scrape(http, server, referee):
    for headers in ({}, {"Authorization": f"Bearer {referee.token}"}):
        async with http.get(f"{server.url}/metrics", headers=headers) as response:
            assert response.status == 401


async def test_the_figures_follow_play_and_damage(http, own_server):
    referee, other = await Seat.found(http, own_server), await Seat.found(http, own_server)
    socket = await referee.socket()
    for _ in range(3):
        await socket.send("dice.roll", expression="d6")
    await socket.say("command", command=command("dice.roll", expression="d"))
    await socket.until("error")
    assert (await referee.attempt("dice.roll", expression="d"))[1]["code"] == "bad_dice"
    seen = await scrape(own_server)
    assert seen.each("entries_appended_total") == {"0": 3}
    assert seen.total("append_seconds_count") >= 3 and seen.total("append_seconds_sum") > 0
    assert seen.total("commands_refused_total", code="bad_dice") == 2
    assert seen.total("requests_refused_total", code="bad_dice") == 1
    wanted = {"sockets": 1, "subscriptions": 1, "campaigns_in_memory": 1, "campaigns_damaged": 0}
    assert {name: seen.total(name) for name in wanted} == wanted
    if sys.platform == "linux":  # prometheus-client reads them from /proc.
        assert any(each.name == "process_resident_memory_bytes" and each.value for each in seen)

    own_server.redis().xadd(f"hardtack:{{{other.campaign}}}:log", {"entry": "{}"}, id="2-0")
    for _ in range(2):
        assert (await other.attempt("dice.roll", expression="d6"))[1]["code"] == "damaged"
    assert (await scrape(own_server)).total("campaigns_damaged") == 1
    await http.delete(f"{own_server.url}/v1/campaigns/{other.campaign}", headers=HOST)
    await socket.ws.close()
    seen = await scrape_until(own_server, lambda seen: not seen.total("sockets"))
    assert seen.total("campaigns_damaged") == seen.total("subscriptions") == 0


async def test_a_scrape_answers_while_redis_is_stalled_or_gone(http, tmp_path):
    with RedisServer(tmp_path / "r") as store, Server(tmp_path, "--redis", store.url) as server:
        socket = await (await Seat.found(http, server)).socket()
        store.process.send_signal(signal.SIGSTOP)
        for _ in range(3):
            await socket.say("command", command=command("dice.roll", expression="d6"))
        await scrape_until(server, lambda seen: seen.total("commands_waiting") == 3)
        store.kill()
        seen = await scrape_until(server, lambda seen: not seen.total("commands_waiting"))
        assert seen.total("commands_refused_total", code="unavailable") == 3
        assert seen.total("redis_failures_total") and not seen.total("entries_appended_total")


async def test_any_worker_answers_for_all_and_a_new_one_takes_a_dead_ones_number(http, tmp_path):
    with Server(tmp_path, "--workers", "2") as server:
        referee = await Seat.found(http, server)
        await scrape_until(server, lambda seen: seen.each("sockets").keys() == {"0", "1"})
        sockets, last = [], {}
        async with asyncio.timeout(PATIENCE):
            while len(sockets) < 8 or not all(last.values()):
                sockets.append(await referee.socket())
                await sockets[-1].send("dice.roll", expression="d6")
                now = (await scrape(server)).each("entries_appended_total")
                assert all(now[worker] >= count for worker, count in last.items())
                last = now
        names = ("entries_appended_total", "sockets", "subscriptions")
        await scrape_until(server, lambda seen: {seen.total(n) for n in names} == {len(sockets)})

        children = psutil.Process(server.process.pid).children()
        next(each for each in children if "spawn_main" in " ".join(each.cmdline())).kill()
        await asyncio.sleep(0.1)
        seen = await scrape_until(server, lambda seen: seen.each(names[0]).get("1") == 0)
        assert seen.each(names[0])["0"] > 0
