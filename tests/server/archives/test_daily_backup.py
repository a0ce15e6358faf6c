import asyncio
import gzip
import json
import os
import stat
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from redis.exceptions import ConnectionError
from structlog.testing import capture_logs

from server.archives import daily
from server.runtime import metrics
from server.runtime.clock import Clock
from server.runtime.settings import Settings
from server.serve import running
from tests.support.server import BIN, HOST_KEY, RedisServer, Seat, Server, free_port, until

HOST = {"Authorization": f"Bearer {HOST_KEY}"}


class Calendar(Clock):
    at = datetime(2030, 1, 1, tzinfo=UTC)

    def now(self):
        return self.at


@pytest.fixture
async def host(tmp_path, monkeypatch):
    """A server that keeps two backups, whose checks the test makes itself."""
    monkeypatch.setenv("HARDTACK_HOST_KEY", HOST_KEY)
    monkeypatch.setattr(daily, "watch", lambda services: None)
    clock, port, folder = Calendar(), free_port(), tmp_path / "data" / "backups"
    settings = Settings(folder.parent, None, "127.0.0.1", port, None, False, backups=2)
    async with running(settings, clock) as services:

        async def later(hours):
            clock.at += timedelta(hours=hours)
            await daily.back_up_if_due(services)
            return sorted(path.name for path in folder.glob("*"))

        yield SimpleNamespace(
            url=f"http://127.0.0.1:{port}", services=services, folder=folder, later=later
        )


def day(number):
    return f"hardtack-2030-01-{number:02}T000000Z.jsonl.gz"


async def restored(http, server, path):
    url = f"{server.url}/v1/restores?replace=true"
    async with http.post(url, data=path.read_bytes(), headers=HOST) as response:
        assert response.status == 201, await response.text()
        return (await response.json())["campaigns"]


async def test_a_backup_is_taken_at_start_and_restores_on_another_server(http, tmp_path, server):
    with Server(tmp_path, "--workers", "2") as first:
        referee = await Seat.found(http, first)
        await referee.send("dice.roll", expression="d20")
        log = await referee.log()
        first.stop()
        assert not (first.data / "backups").exists()
        first.start()
        until(lambda: "backed up" in first.log, 120)
        async with http.get(f"{first.url}/metrics", headers=HOST) as response:
            assert "\nhardtack_backup_age_seconds " in await response.text()
    (path,) = (first.data / "backups").iterdir()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert gzip.decompress(path.read_bytes()).startswith(b'{"part":"backup"')
    restore = await asyncio.create_subprocess_exec(
        *(BIN / "hardtack", "host", "restore", path, "--server", server.url),
        env=server.env | {"HARDTACK_CONFIG": str(tmp_path / "config")},
    )
    assert await restore.wait() == 0
    assert (await referee.on(server).log())[: len(log)] == log


async def test_of_the_servers_on_one_redis_one_takes_it_and_another_can_take_over(http, tmp_path):
    with RedisServer(tmp_path / "r") as store:
        with Server(tmp_path / "off", "--redis", store.url, "--backups", "0") as off:
            await Seat.found(http, off)
        first, second = (Server(tmp_path / name, "--redis", store.url) for name in "ab")
        with first:
            until(lambda: "backed up" in first.log, 120)
            with second:
                until(lambda: any((second.data / "scratch").iterdir()))
        assert [(each.data / "backups").exists() for each in (off, first, second)] == [0, 1, 0]
        assert 24 * 3600 < store.client().ttl("hardtack:backup") <= 26 * 3600
        store.client().delete("hardtack:backup")
        with second:
            until(lambda: "backed up" in second.log, 120)


async def test_one_is_taken_a_day_and_only_our_own_oldest_go(http, host):
    assert await host.later(0) == []
    await Seat.found(http, host)
    assert await host.later(0) == await host.later(23) == [day(1)]
    others = ["hardtack-2099-01-01T000000Z.jsonl", "hardtack-mine.jsonl"]
    for name in (*others, "left.draft", "hardtack-2029-01-01T000000Z.jsonl"):
        (host.folder / name).touch()
        os.utime(host.folder / name, (0, 0))
    assert await host.later(1) == [day(1), day(2), *others]
    assert await host.later(24) == [day(2), day(3), *others]
    assert daily.age(host.services) == timedelta(0)


async def test_a_failure_is_logged_deletes_nothing_and_is_tried_again(http, host, monkeypatch):
    await Seat.found(http, host)
    await host.later(0)
    await host.later(24)

    async def cut_off(*_):
        raise ConnectionError("Redis went away")

    before = metrics.COUNTED.get_sample_value("hardtack_backup_failures_total")
    with monkeypatch.context() as patch, capture_logs() as logged:
        patch.setattr(host.services.logs, "extent", cut_off)
        assert await host.later(24) == [day(1), day(2)]
    assert any("the daily backup failed" in each["event"] for each in logged)
    assert metrics.COUNTED.get_sample_value("hardtack_backup_failures_total") == before + 1
    assert await host.later(0) == [day(2), day(3)]


async def test_damaged_campaigns_are_still_backed_up_and_their_last_good_copies_stay(http, host):
    sound, *harmed = seats = [await Seat.found(http, host) for _ in range(5)]
    for seat in seats:
        for _ in range(2):
            last = await seat.send("dice.roll", expression="d6")
    await host.later(0)
    redis, before = host.services.logs.redis, metrics.damaged_campaigns()
    holed, forged, overwritten, gone = (f"hardtack:{{{seat.campaign}}}:log" for seat in harmed)
    await redis.xdel(holed, "2-0")
    await redis.xadd(forged, {"entry": json.dumps(last | {"seq": 4})}, id="4-0")
    await redis.set(overwritten, "no stream")
    await redis.delete(gone)
    for _ in range(3):
        names = await host.later(24)
    assert names == [day(3), day(4), *sorted(f"last-good-{s.campaign}.jsonl.gz" for s in harmed)]
    assert metrics.damaged_campaigns() == before + 4
    saved = gzip.decompress((host.folder / day(4)).read_bytes())
    assert all(f'"id":"{seat.campaign}"'.encode() in saved for seat in harmed[:2])
    assert await restored(http, host, host.folder / day(4)) == [sound.campaign]
    for seat in harmed:
        path = host.folder / f"last-good-{seat.campaign}.jsonl.gz"
        assert await restored(http, host, path) == [seat.campaign]
        assert (await seat.send("dice.roll", expression="d6"))["seq"] == 5
    assert metrics.damaged_campaigns() == before


async def test_an_emptied_redis_does_not_push_out_the_last_backup_of_its_campaigns(http, host):
    lost = await Seat.found(http, host)
    await host.later(0)
    await host.services.logs.redis.flushall()
    await Seat.found(http, host)
    for _ in range(3):
        names = await host.later(24)
    assert names == [day(3), day(4), f"other-redis-{day(1)}"]
    assert await restored(http, host, host.folder / names[-1]) == [lost.campaign]
