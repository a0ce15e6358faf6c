"""Each thing that `make bench` runs. A case gives a dict of figures."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from uvloop import run

from tests.bench import crowds, ours, pages, search
from tests.bench.moves import write_export
from tests.bench.peering import libraries, peer

SCRATCH = TemporaryDirectory()


@cache
def long_campaign():
    return ours.LongCampaign(SCRATCH.name, 100_000)


@cache
def many_posts():
    path = Path(SCRATCH.name, "posts.jsonl")
    write_export(path, 10_000, play=search.varied_posts)
    return path


REPEATED = {
    "tables": lambda: run(pages.fifty_tables()),
    "memory": lambda: peer("boardgame", "load", store="memory"),
    "load": lambda: run(ours.load()),
}
"""These make the headline figures, and the machine's speed drifts. So they take turns."""

ONCE = {
    "lone": lambda: run(pages.lone_table()),
    "spectators": lambda: run(crowds.costs(crowds.watched_fight, crowds.a_d6)),
    "open": lambda: run(crowds.costs(crowds.open_table, crowds.a_lost_hit_point)),
    "search": lambda: run(search.nowhere(many_posts())),
    "files": lambda: peer("boardgame", "load", store="flatfile"),
    "colyseus": lambda: peer("colyseus", "load", mode="message"),
    "ageing": lambda: run(ours.ageing(long_campaign())),
    "growth": lambda: peer("boardgame", "growth", store="memory"),
    "fan_out": lambda: run(ours.fan_out()),
    "crowd": lambda: peer("colyseus", "fanout", mode="message"),
    "dice": ours.dice,
    "libraries": libraries,
    "idle": lambda: run(ours.idle()),
    "slow": lambda: run(ours.slow_disk(0.005)),
}
