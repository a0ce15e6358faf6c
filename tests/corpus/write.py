"""Writes the corpus of a format as it is released: `python -m tests.corpus.write format-2`."""

import asyncio
import lzma
import sys
import tempfile
from hashlib import sha256
from pathlib import Path

from tests.corpus.stored import LIST
from tests.corpus.write_host import write_host
from tests.corpus.write_logs import write_logs


def main(name):
    folder = Path(__file__).parent / name
    if folder.exists():
        raise SystemExit(f"{folder} is there already, and a corpus is never written again.")
    write_logs(folder / "logs")
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(write_host(folder / "host", Path(scratch)))
    (folder / "stored.json.xz").write_bytes(lzma.compress(LIST.read_bytes()))
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    sums = (f"{sha256(p.read_bytes()).hexdigest()}  {p.relative_to(folder)}\n" for p in files)
    (folder / "SHA256SUMS").write_text("".join(sums))


if __name__ == "__main__":
    main(*sys.argv[1:])
