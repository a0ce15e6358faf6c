"""Who gets a place next, and what becomes of work that nobody wants."""

import asyncio
import os
import random
import socket
import threading
import time

import psutil
import pytest

from domain.text.refusal import Refused
from server.notices.lookups import Lookups
from server.runtime.fair_queue import FairQueue
from server.runtime.processes import Processes


async def test_places_rotate_among_campaigns_and_among_their_members():
    queue, order = FairQueue(1, per_campaign=1, per_asker=1), []

    async def job(name):
        async with queue.turn(*name.split()):
            order.append(name)
            await asyncio.sleep(0)

    await asyncio.gather(*map(job, ["mill ann"] * 4 + ["mill bob", "crypt cy", "crypt cy"]))
    assert order[:5] == ["mill ann", "crypt cy", "mill bob", "crypt cy", "mill ann"]


async def test_a_greedy_member_is_refused_and_leaves_room_for_the_rest():
    queue = FairQueue(3, per_campaign=2, per_asker=1, backlog=2)
    async with queue.turn("mill", "ann"):
        second = asyncio.create_task(queue.turn("mill", "ann").__aenter__())
        await asyncio.sleep(0)
        with pytest.raises(Refused, match="2 such requests"):
            await queue.turn("mill", "ann").__aenter__()
        async with queue.turn("mill", "bob"), queue.turn("crypt", "cy"):
            assert not second.done()
        second.cancel()


async def test_no_place_is_lost_or_overfilled_whenever_anyone_leaves():
    queue, chance, inside = FairQueue(3, per_campaign=2, per_asker=1), random.Random(0), []

    async def job(campaign, asker):
        async with queue.turn(campaign, asker):
            assert (campaign, asker) not in inside and len(inside) < 3
            assert sum(each == campaign for each, _ in inside) < 2
            inside.append((campaign, asker))
            try:
                for _ in range(chance.randrange(4)):
                    await asyncio.sleep(0)
            finally:
                inside.remove((campaign, asker))

    tasks = []
    for _ in range(2000):
        tasks.append(asyncio.create_task(job(chance.choice("abc"), chance.choice("xyz"))))
        if chance.random() < 0.5:
            await asyncio.sleep(0)
            chance.choice(tasks[-10:]).cancel()
    outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    assert {type(each) for each in outcomes} == {type(None), asyncio.CancelledError}
    async with queue.turn("a"), queue.turn("b"), queue.turn("c"):
        pass


async def test_a_worker_has_the_usual_priority_and_is_stopped_with_its_job():
    processes = Processes(preload=[])
    assert await processes.run(os.nice, 0) == os.nice(0)
    worker = psutil.Process(await processes.run(os.getpid))
    with pytest.raises(ZeroDivisionError):
        await processes.run(divmod, 1, 0)
    job = asyncio.create_task(processes.run(time.sleep, 600))
    await asyncio.sleep(0)
    job.cancel()
    await asyncio.wait([job])
    await asyncio.to_thread(worker.wait, 30)
    with pytest.raises(Refused, match="stopped"):
        await processes.run(os._exit, 1)
    await processes.run(os.nice, 10)
    assert await processes.run(os.nice, 0) == os.nice(0)
    processes.close()


async def test_names_that_never_resolve_hold_up_no_other(monkeypatch):
    given_up = threading.Event()

    def look_up(host, port, *rest, **flags):
        if host != "quick.test":
            given_up.wait()
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("127.0.0.1", port))]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    slow = asyncio.gather(*(Lookups().resolve(f"{each}.test") for each in range(50)))
    await asyncio.sleep(0)
    try:
        (found,) = await asyncio.wait_for(Lookups().resolve("quick.test", 443), 30)
        assert (found["host"], found["port"]) == ("127.0.0.1", 443) and not slow.done()
    finally:
        given_up.set()
    await slow
