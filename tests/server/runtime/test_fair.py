"""Turns on the event loop, on a clock that only the work moves."""

import asyncio

import pytest

from server.runtime import fair
from server.runtime.fair import SLICE_SECONDS, give_way, going_first


class Work:
    def __init__(self):
        self.now, self.done = 1.0, []

    async def __call__(self, campaign, name=None, pieces=1, each=SLICE_SECONDS * 1.1):
        for _ in range(pieces):
            await give_way(campaign)
            self.now += each
            self.done.append(name or campaign)


@pytest.fixture
def work(monkeypatch):
    work = Work()
    monkeypatch.setattr(fair, "monotonic", lambda: work.now)
    return work


async def test_a_lone_reader_is_not_suspended_within_its_slice(work):
    asyncio.get_running_loop().call_soon(work.done.append, "the loop")
    await work("a", pieces=50, each=SLICE_SECONDS / 100)
    assert work.done == ["a"] * 50


async def test_a_crowd_takes_one_slice_while_a_command_takes_several_turns_of_the_loop(work):
    crowd = asyncio.gather(*(work(f"table {n % 7}", pieces=2) for n in range(300)))
    for _ in range(20):
        before = len(work.done)
        for _ in range(fair.FREE_TURNS):
            await asyncio.sleep(0)
        assert len(work.done) - before <= 1
    await crowd
    assert len(work.done) == 600


@pytest.mark.parametrize("tables", [1, 100])
async def test_a_quiet_tables_read_passes_a_crowd(work, tables):
    crowd = asyncio.gather(*(work(f"table {n % tables}") for n in range(500)))
    for _ in range(150 * (fair.FREE_TURNS + 1)):
        await asyncio.sleep(0)
    before = len(work.done)
    await work("quiet")
    await crowd
    assert 100 < before <= work.done.index("quiet") < before + 3


async def test_a_campaign_with_many_readers_gets_no_more_time_than_one_with_few(work):
    await asyncio.gather(*(work("big") for _ in range(100)), work("small", pieces=100))
    assert 45 <= work.done[:100].count("small") <= 55


async def test_a_commands_reading_goes_before_its_own_tables_crowd(work):
    async def command():
        with going_first():
            await work("a", "command")

    await asyncio.gather(*(work("a") for _ in range(100)), command())
    assert work.done.index("command") < 3


async def test_readers_who_hang_leave_or_fail_keep_nobody_waiting(work):
    async def hang():
        await work("a")
        await asyncio.Event().wait()

    async def fail():
        await work("a")
        raise ValueError

    hanging = [asyncio.create_task(hang()) for _ in range(20)]
    await asyncio.sleep(0)
    for task in hanging[::2]:
        task.cancel()
    await asyncio.gather(fail(), work("a", "last"), return_exceptions=True)
    assert work.done == ["a"] * 12 + ["last"]
    for task in hanging:
        task.cancel()
