"""By stored log, how many entries today's rules decide otherwise.

After a deliberate change to a rule, run `python -m tests.corpus.differ`, and check that the counts
which moved are of logs that the change should reach.
"""

import io
import json
import lzma
from pathlib import Path

from projections.audit import audit
from projections.history.archive import Archive

TESTS = Path(__file__).parents[1]
LIST = Path(__file__).with_name("differ.json")


def expected(path):
    return json.loads(LIST.read_text()).get(str(path.relative_to(TESTS)), 0)


def count(path):
    data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    return audit(Archive(io.BytesIO(data))).unverified.other_revision


if __name__ == "__main__":
    paths = [*TESTS.glob("corpus/format-*/logs/*/*.jsonl.xz"), *TESTS.glob("fixtures/*/*.jsonl")]
    counts = {str(path.relative_to(TESTS)): n for path in sorted(paths) if (n := count(path))}
    LIST.write_text(json.dumps(counts, indent=1) + "\n")
