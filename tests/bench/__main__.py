"""`make bench`: Hardtack beside its peers, interleaved. It needs Linux and Node 20 or later."""

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import uvloop

from tests.bench import ours

PEERS = Path(__file__).with_name("peers")
KEPT = Path(sys.prefix, "peers")
ENV = os.environ | {"NODE_PATH": str(KEPT / "node_modules"), "NODE_ENV": "production"}


def install_peers():
    if (KEPT / "installed").exists():
        return
    KEPT.mkdir(exist_ok=True)
    shutil.copy(PEERS / "package.json", KEPT)
    quietly = ("--no-audit", "--no-fund", "--no-package-lock", "--ignore-scripts", "--silent")
    subprocess.run(["npm", "install", *quietly], cwd=KEPT, check=True)
    wanted = ("-r", PEERS / "requirements.txt", "--target", KEPT / "python", "--upgrade")
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *wanted], check=True)
    (KEPT / "installed").touch()


def printed_by(*command, **env):
    output = subprocess.check_output(command, cwd=PEERS, env=ENV | env)
    return json.loads(output.splitlines()[-1])


def peer(name, scenario, **options):
    with tempfile.TemporaryDirectory() as folder:
        return printed_by("node", "bench.js", name, scenario, json.dumps(options), folder)


CASES = {
    "load": lambda: uvloop.run(ours.load()),
    "memory": lambda: peer("boardgame", "load", store="memory"),
    "files": lambda: peer("boardgame", "load", store="flatfile"),
    "colyseus": lambda: peer("colyseus", "load", mode="message"),
    "ageing": lambda: uvloop.run(ours.ageing(long)),
    "growth": lambda: peer("boardgame", "growth", store="memory"),
    "fan_out": lambda: uvloop.run(ours.fan_out()),
    "crowd": lambda: peer("colyseus", "fanout", mode="message"),
    "dice": ours.dice,
    "libraries": lambda: printed_by(
        sys.executable, "libraries.py", PYTHONPATH=str(KEPT / "python")
    ),
}
ONCE = {"idle": lambda: uvloop.run(ours.idle()), "slow": lambda: uvloop.run(ours.slow_disk(0.005))}


def rows(m):
    """Each measure, our figure, and what it stands against."""
    rate, p99 = m["load"]["moves per server CPU-second"], m["load"]["a lone table, p99, ms"]
    moves, old, fan = m["load"]["moves a second"], m["ageing"], m["fan_out"]
    peers = {"memory": "boardgame.io in memory", "files": "boardgame.io on files"}
    for case, name in (peers | {"colyseus": "Colyseus"}).items():
        yield "moves per server CPU-second", rate, name, 1000 / m[case]["cpu_s_per_1000"]
    yield "moves a second", moves, peers["memory"], m["memory"]["moves_per_s"]
    for case, name in peers.items():
        yield "a lone table's p99, ms", p99, name, m[case]["alone_p99_ms"]
    yield "a move at 100,000 entries, µs", old["old move"] / 3, "a new log", old["young move"] / 3
    yield (
        "rebuild, events a second",
        old["rebuild"],
        "eventsourcing",
        m["libraries"]["events_per_s"],
    )
    for name in ("join", "view"):
        yield f"cold {name}, ms", old[name], "boardgame.io's join", m["growth"]["log10000_sync_ms"]
    for name in ("steady", "burst"):
        yield f"a delivery, {name}, µs", fan[name], "Colyseus", m["crowd"]["cpu_s_per_1000"]
    yield "4d6kh3 a second", m["dice"]["rolls"], "d20", m["libraries"]["rolls_per_s"]
    yield "moves a second, Redis 5 ms slow", m["slow"]["moves a second"], "a trip a move", 200
    yield "10,000 campaigns, MB", m["idle"]["megabytes"], "the goal", 500


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--runs", type=int, default=3, help="the medians are shown")
asked = parser.parse_args()
resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
install_peers()
runs = {name: [] for name in CASES | ONCE}
with tempfile.TemporaryDirectory() as scratch:
    long = ours.LongCampaign(scratch, 100_000)
    for name, case in [*CASES.items()] * asked.runs + [*ONCE.items()]:
        runs[name].append(case())
        print(name, json.dumps(runs[name][-1], ensure_ascii=False), file=sys.stderr, flush=True)
medians = {name: {k: median(r[k] for r in each) for k in each[0]} for name, each in runs.items()}
for measure, mine, name, theirs in rows(medians):
    print(f"{measure:<34}{mine:>12,.2f}   {name:<24}{theirs:>12,.2f}{mine / theirs:>8.2f} times")
for part in ("log", "commands", "snapshots"):
    print(f"Redis's bytes an entry, in `{part}`: {medians['ageing'][part]:,.0f}")
