"""A quiet table's moves, beside each kind of work that might stall them."""

import argparse

import uvloop

from tests.bench.ours import allow_many_sockets
from tests.bench.stalls import report

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("word", nargs="?", default="", help="only the cases or modules so named")
allow_many_sockets()
uvloop.run(report(parser.parse_args().word))
