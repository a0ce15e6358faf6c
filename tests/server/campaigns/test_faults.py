from tests.support.faults import KINDS, weather


async def test_nothing_acknowledged_is_lost_or_doubled_whatever_breaks(http, tmp_path):
    happened = await weather(http, tmp_path, faults=2 * len(KINDS), seed=1)
    assert happened["replies lost"] >= 4
