"""`make bench`: each measure against its target, then the stalls. It needs Linux and Node 20."""

import argparse
import json
import sys
import time
from collections import defaultdict
from statistics import median

import uvloop

from tests.bench import stalls
from tests.bench.cases import ONCE, REPEATED
from tests.bench.ours import allow_many_sockets
from tests.bench.rows import GROUPS

STALLS = "stalls"


def measured(rows, runs):
    """The median of each figure, by case. Only the cases that these rows read are run."""
    needed = {figure.case for row in rows for figure in (row.ours, row.theirs)}
    found = defaultdict(list)
    for name, case in [*REPEATED.items()] * runs + [*ONCE.items()]:
        if name in needed:
            began = time.perf_counter()
            found[name].append(case())
            figures = json.dumps(found[name][-1], ensure_ascii=False)
            print(f"{name} ({time.perf_counter() - began:.0f} s) {figures}", file=sys.stderr)
    return {name: {k: median(r[k] for r in each) for k in each[0]} for name, each in found.items()}


everything = [*GROUPS, STALLS]
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("only", nargs="*", help=f"any of: {', '.join(everything)}")
parser.add_argument("--runs", type=int, default=3, help="of the loads; the medians are shown")
asked = parser.parse_args()
if unknown := set(asked.only) - set(everything):
    parser.error(f"there is no {min(unknown)!r}. Choose from: {', '.join(everything)}")
only = asked.only or everything
groups = {name: rows for name, rows in GROUPS.items() if name in only}
allow_many_sockets()
medians = measured([row for rows in groups.values() for row in rows], asked.runs)
for name, rows in groups.items():
    print(f"\n{name}", *(row.line(medians) for row in rows), sep="\n", flush=True)
if STALLS in only:
    print()
    uvloop.run(stalls.report())
