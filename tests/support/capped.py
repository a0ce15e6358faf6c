"""A server that dies, or fails to allocate, if any input costs it too much."""

import sys
from contextlib import contextmanager

from tests.support.server import Server

MEMORY_KIB = 1024**2
CPU_SECONDS = 120


@contextmanager
def capped_server(folder, *arguments, env=()):
    """Its Redis and its workers inherit the caps."""
    # glibc reserves 64 MiB of addresses for each thread's arena, which would count as memory.
    server = Server(folder, *arguments, env={"MALLOC_ARENA_MAX": "2", **dict(env)})
    caps = f"ulimit -t {CPU_SECONDS}"
    # Elsewhere, a process may have reserved more addresses than this before it runs a line.
    if sys.platform == "linux":
        caps += f"; ulimit -v {MEMORY_KIB}"
    server.command[:0] = ["sh", "-ec", f'{caps}; exec "$@"', "sh"]
    with server:
        yield server
        assert server.process.poll() is None, server.log
    assert "unexpected failure" not in server.log
