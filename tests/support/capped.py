"""A server that dies, or fails to allocate, if any input costs it too much."""

from contextlib import contextmanager

from tests.support.server import Server

MEMORY_BYTES = 1024**3
CPU_SECONDS = 120


@contextmanager
def capped_server(folder, *arguments, env=()):
    """Its Redis and its workers inherit the caps."""
    # glibc reserves 64 MiB of addresses for each thread's arena, which would count as memory.
    server = Server(folder, *arguments, env={"MALLOC_ARENA_MAX": "2", **dict(env)})
    server.command[:0] = ["prlimit", f"--as={MEMORY_BYTES}", f"--cpu={CPU_SECONDS}"]
    with server:
        yield server
        assert server.process.poll() is None, server.log
    assert "unexpected failure" not in server.log
