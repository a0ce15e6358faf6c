"""Writers on two servers, while the primary loses its replica and then dies, again and again.

python -m tests.support.failovers address|sentinel|cluster FAILOVERS
"""

import asyncio
import random
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import aiohttp

from tests.support.faults import Storm, Wire
from tests.support.server import Seat, Server, events, until
from tests.support.topologies import Cluster, OneAddress, SentinelSet

KINDS = {"address": OneAddress, "sentinel": SentinelSet, "cluster": Cluster}


async def started(stack, kind, folder, build=None):
    topology = stack.enter_context(KINDS[kind](build))
    front = [await Wire(0).open()] if kind == "address" else []
    for wire in front:
        stack.callback(wire.listener.close)
        stack.callback(wire.cut)
    return await asyncio.to_thread(topology.start, folder, *front)


async def fail_over(topology, campaign, storm):
    primary, replica = await asyncio.to_thread(topology.pair_for, campaign)
    await _until_acked(storm, campaign)
    await asyncio.to_thread(topology.cut_off, primary, replica)
    await asyncio.sleep(0.15)  # Time for writes that only the doomed primary could have.
    primary.kill()
    await asyncio.to_thread(topology.promote, replica)
    await _until_acked(storm, campaign)
    await asyncio.to_thread(topology.rejoin, primary, replica)


async def _until_acked(storm, campaign):
    def count():
        return sum(id == campaign for id, _ in [*storm.acked])

    before = count()
    await asyncio.to_thread(until, lambda: count() > before + 2)


async def failing_over(http, folder, kind, failovers, build=None):
    """Gives how many commands were acknowledged, having checked that the logs hold each once."""
    storm = Storm(0)
    with ExitStack() as stack:
        topology = await started(stack, kind, folder / "redis", build)
        servers = [
            Server(folder / name, "--redis", topology.url, "--backups", "0") for name in "ab"
        ]
        for server in servers:
            await asyncio.to_thread(server.start)
        try:
            referees = [await Seat.found(http, servers[0]) for _ in range(3)]
            seats = [*referees, *[await each.invite("Ann") for each in referees]]
            async with asyncio.TaskGroup() as group:
                for n, seat in enumerate(seats):
                    group.create_task(storm.write(seat, servers, random.Random(n)))
                for _ in range(failovers):
                    await fail_over(topology, referees[0].campaign, storm)
                storm.is_over = True
            logs = {each.campaign: await each.log() for each in referees}
            rolls = [(id, e) for id, log in logs.items() for e in log if events(e, "dice.rolled")]
            assert {(id, entry["id"]): entry["seq"] for id, entry in rolls} == storm.acked
            assert len(rolls) == len(storm.acked)
            for seat in seats:
                assert (await seat.get("audit"))["verdict"] == "sound"
        finally:
            for server in servers:
                await asyncio.to_thread(server.stop)
        assert not any("unexpected failure" in server.log for server in servers)
    return len(storm.acked)


async def main(kind, failovers):
    with tempfile.TemporaryDirectory() as folder:
        async with aiohttp.ClientSession() as http:
            count = await failing_over(http, Path(folder), kind, int(failovers))
            print(
                f"{count:,} commands were acknowledged over {failovers} failovers, and none lost."
            )


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
