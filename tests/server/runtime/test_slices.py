"""Long sums are paused. Each one here cannot end until something else has had a turn."""

import asyncio
from weakref import WeakSet

import pytest
from greenlet import getcurrent

from domain.dice.notation import parse
from domain.text.refusal import Refused
from server.runtime.slices import in_slices, in_step


def roll_until(signs):
    for _ in range(100_000):
        if signs:
            return signs[0]
        parse("100d6kh3")[0].roll(lambda sides: 1)
    raise AssertionError("it was never paused")


async def test_the_loop_and_other_sums_go_on_beside_a_long_one():
    signs = []
    long = asyncio.gather(*(in_slices(table, roll_until, signs) for table in "ab"))
    await asyncio.sleep(0)
    signs.append(await in_slices("c", max, 1, 2))
    assert await long == [2, 2]


@pytest.mark.parametrize("is_cancelled", [False, True])
async def test_paused_sums_leave_nothing_behind(is_cancelled):
    signs, workers, all_begun = [], WeakSet(), asyncio.Event()

    def work():
        workers.add(getcurrent())
        if len(workers) == 4:
            all_begun.set()
        return roll_until(signs)

    tasks = [asyncio.create_task(in_slices(table, work)) for table in "abcd"]
    await all_begun.wait()
    for task in tasks if is_cancelled else ():
        task.cancel()
    signs.append(True)
    await asyncio.wait(tasks)
    assert len([each for each in workers if not each.dead]) == (0 if is_cancelled else 1)


async def test_a_refusal_comes_out_whether_or_not_the_sum_was_paused():
    signs = []
    asyncio.get_running_loop().call_soon(signs.append, "d0")
    for _ in range(2):
        with pytest.raises(Refused):
            await in_slices("a", lambda: parse(roll_until(signs)))
    assert await in_slices("a", max, 1, 2) == 2


async def test_a_trip_goes_on_without_the_campaigns_whose_commands_are_long():
    signs, stages = [], []

    def work(name):
        stages.append(f"{name} read")
        yield
        if name.startswith("long"):
            roll_until(signs)
        yield
        stages.append(f"{name} written")

    names = ["a", "long", "b", "longer"]
    left = in_step({name: work(name) for name in names})
    assert {"long", "longer"} <= left.keys()
    signs.append(True)
    for name, rest in left.items():
        assert f"{name} written" not in stages
        await rest.finish(name)
    assert sorted(stages) == sorted(f"{n} {stage}" for n in names for stage in ("read", "written"))
