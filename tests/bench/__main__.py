"""`make bench`: 50 tables of 5 sockets on loopback, then one table alone, in each ruleset."""

import argparse
import tempfile
from statistics import median

import aiohttp
import uvloop

from domain.rulesets import RULESETS
from tests.bench.load import Table, drive
from tests.support.server import Server

WARM_SECONDS, SECONDS = 2, 4
FIGHTING = [name for name, rules in RULESETS.items() if "combat.attack" in rules.command_types]
PER_EVENT = "server CPU per event, µs"


async def run(ruleset):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
            tables = [await Table.open(http, server, ruleset) for _ in range(50)]
            await drive(server, tables, WARM_SECONDS)
            busy = await drive(server, tables, SECONDS)
            alone = await drive(server, tables[:1], 2, moves=2000)
            for table in tables:
                await table.close()
    return busy | {f"a lone table, {name}": alone[name] for name in ("p50, ms", "p99, ms")}


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("rulesets", nargs="*", default=FIGHTING)
parser.add_argument("--runs", type=int, default=3, help="interleaved; the medians are shown")
asked = parser.parse_args()
runs = [{name: uvloop.run(run(name)) for name in asked.rulesets} for _ in range(asked.runs)]
medians = {
    measure: [median(each[name][measure] for each in runs) for name in asked.rulesets]
    for measure in runs[0][asked.rulesets[0]]
}
medians["per event, against the first"] = [v / medians[PER_EVENT][0] for v in medians[PER_EVENT]]
print(f"{'':<50}", *(f"{name:>11}" for name in asked.rulesets))
for measure, values in medians.items():
    print(f"{measure:<50}", *(f"{value:>11,.2f}" for value in values))
