"""What `make bench` prints: each measure, what it stands against, and the ratio to reach."""

from collections.abc import Callable
from operator import ge, le
from typing import NamedTuple


class Figure(NamedTuple):
    """One of the figures that a case gives. With no case, `scale` gives it."""

    case: str | None = None
    name: str = ""
    scale: Callable[[float], float] = float

    def among(self, medians):
        return self.scale(medians[self.case][self.name] if self.case else 1)


class Row(NamedTuple):
    measure: str
    ours: Figure
    against: str
    theirs: Figure
    meets: Callable[[float, float], bool] = le
    must: float | None = None
    goal: float | None = None

    def line(self, medians):
        ours, theirs = self.ours.among(medians), self.theirs.among(medians)
        targets = [
            f"{name} {target:g}" + ("" if self.meets(ours / theirs, target) else ": missed")
            for name, target in (("must", self.must), ("goal", self.goal))
            if target
        ]
        return (
            f"  {self.measure:<46}{ours:>11,.2f}   {self.against:<24}{theirs:>11,.2f}"
            f"{ours / theirs:>9.2f} times   {', '.join(targets)}"
        ).rstrip()


def fixed(value):
    return Figure(scale=lambda _: value)


def peer_rate(case):
    return Figure(case, "cpu_s_per_1000", lambda seconds: 1000 / seconds)


def against_bare(measure, case, unit, **targets):
    bare = "bare sockets", Figure(case, f"bare, {unit}")
    return [
        Row(f"{measure}: {way}", Figure(case, f"{way}, {unit}"), *bare, **targets)
        for way in ("page", "six views", "six patched")
    ]


def searching(which):
    def row(unit, **targets):
        ours, theirs = Figure("search", f"{which}, {unit}"), Figure("search", f"reading, {unit}")
        return Row(f"no hit in 10,000 posts: {which}, {unit}", ours, "an export", theirs, **targets)

    return [row("ms", must=1, goal=0.1), row("CPU")]


MEMORY = "boardgame.io in memory", peer_rate("memory")
JOIN = "boardgame.io's join", Figure("growth", "log10000_sync_ms")
DELIVERY = "Colyseus", Figure("crowd", "cpu_s_per_1000")
RATE = "moves per CPU-second", Figure("load", "moves per server CPU-second")
P99 = "a lone table's p99, ms", Figure("load", "a lone table, p99, ms")
KB = "a kB", fixed(1)

GROUPS = {
    "pages": [
        Row(
            "a move with five real pages, ms of CPU",
            Figure("lone", "pages, ms"),
            "five bare sockets",
            Figure("lone", "bare, ms"),
            must=2,
            goal=1.3,
        ),
        Row("an attack, to a player's page", Figure("lone", "a player's kB"), *KB, must=4, goal=2),
        Row("an attack, to the referee's", Figure("lone", "the referee's kB"), *KB, must=4, goal=2),
    ],
    "tables": [
        Row("moves per CPU-second, as pages", Figure("tables", "by socket"), *MEMORY, ge, 0.4, 1),
        Row("the same, with commands by HTTP", Figure("tables", "by HTTP"), *MEMORY),
        Row("the same, with the Fight panel on show", Figure("tables", "wide"), *MEMORY),
        Row("the same rounds on bare sockets", Figure("tables", "bare"), *MEMORY),
    ],
    "bots": [
        Row(*RATE, *MEMORY, ge, must=1.6, goal=2),
        Row(
            "moves a second",
            Figure("load", "moves a second"),
            MEMORY[0],
            Figure("memory", "moves_per_s"),
        ),
        Row(*P99, MEMORY[0], Figure("memory", "alone_p99_ms")),
    ],
    # The musts are 17 ms for the d6, and 20 ms and 138 kB for the hit point. Each is given here as
    # a multiple of what bare sockets cost on the machine that docs/performance.md describes.
    "crowds": [
        *against_bare("a d6, 300 spectators, ms", "spectators", "ms", must=3.5, goal=1),
        *against_bare("a hit point, 40 players, ms", "open", "ms", must=11),
        *against_bare("a hit point, 40 players, kB", "open", "kB", must=7),
    ],
    "search": [*searching("first"), *searching("later")],
    "peers": [
        Row(*RATE, "boardgame.io on files", peer_rate("files")),
        Row(*RATE, "Colyseus", peer_rate("colyseus")),
        Row(*P99, "boardgame.io on files", Figure("files", "alone_p99_ms"), goal=0.5),
        Row("a delivery, steady, µs", Figure("fan_out", "steady"), *DELIVERY, goal=1.25),
        Row("a delivery, burst, µs", Figure("fan_out", "burst"), *DELIVERY, goal=0.5),
        Row(
            "4d6kh3 a second",
            Figure("dice", "rolls"),
            "d20",
            Figure("libraries", "rolls_per_s"),
            ge,
            goal=2,
        ),
    ],
    "age": [
        Row(
            "a move at 100,000 entries, µs",
            Figure("ageing", "old move"),
            "a new log",
            Figure("ageing", "young move"),
            goal=1.2,
        ),
        Row(
            "rebuild, events a second",
            Figure("ageing", "rebuild"),
            "eventsourcing",
            Figure("libraries", "events_per_s"),
            ge,
            goal=5,
        ),
        Row("cold join, ms", Figure("ageing", "join"), *JOIN, goal=1),
        Row("cold view, ms", Figure("ageing", "view"), *JOIN, goal=1),
        *(
            Row(f"Redis's bytes an entry, in `{part}`", Figure("ageing", part), "a kB", fixed(1000))
            for part in ("log", "commands", "snapshots")
        ),
    ],
    "host": [
        Row(
            "moves a second, Redis 5 ms slow",
            Figure("slow", "moves a second"),
            "a trip a move",
            fixed(200),
        ),
        Row("10,000 campaigns, MB", Figure("idle", "megabytes"), "the goal", fixed(500), goal=1),
    ],
}
