"""When the private Redis fails, the host gets the cause and the cure in one line."""

import asyncio
import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.server.storage.test_durability import refusal_to_start
from tests.server.storage.test_topologies import persist
from tests.support.server import Seat, Server, until


def aof_of(server):
    (path,) = (server.data / "redis").rglob("*.incr.aof")
    return path


async def test_a_zeroed_tail_is_named_and_its_cure_works(http, own_server):
    referee = await Seat.found(http, own_server)
    own_server.stop()
    with aof_of(own_server).open("ab") as file:
        file.write(bytes(512))
    (line,) = refusal_to_start(own_server).splitlines()
    assert "corrupt" in line
    cure = shlex.split(re.search("“(.*? --fix .*?)”", line)[1])
    await asyncio.to_thread(subprocess.run, cure, input=b"y\n", check=True, capture_output=True)
    own_server.start()
    await referee.send("dice.roll", expression="d6")


@pytest.mark.parametrize(
    ("name", "content"),
    [("*.manifest", None), ("*.manifest", b""), ("*.incr.aof", None), ("*.rdb", b"REDIS0009junk")],
)
async def test_files_that_are_beyond_mending_point_to_the_backup(http, own_server, name, content):
    await Seat.found(http, own_server)
    own_server.stop()
    (path,) = (own_server.data / "redis").rglob(name)
    path.unlink() if content is None else path.write_bytes(content)
    (line,) = refusal_to_start(own_server).splitlines()
    assert "missing or corrupt" in line and "hardtack host restore" in line


async def test_a_truncated_tail_is_logged(http, own_server):
    referee = await Seat.found(http, own_server)
    await referee.send("post.write", text="The last words")
    own_server.stop()
    path = aof_of(own_server)
    path.write_bytes(path.read_bytes().partition(b"The last words")[0])
    own_server.start()
    until(lambda: "was truncated" in own_server.log)
    assert await referee.head() == 1


async def test_a_full_disk_is_named_once_and_play_goes_on_when_there_is_room(http, tmp_path):
    """A limit on the size of Redis's files stands in for a small disk, which takes root."""
    (full := tmp_path / "full").touch()
    (wrapper := tmp_path / "bin" / "redis-server").parent.mkdir()
    wrapper.write_text(
        f'#!/bin/sh\n[ -e "{full}" ] && ulimit -f 200\nexec {shutil.which("redis-server")} "$@"\n'
    )
    wrapper.chmod(0o755)
    with Server(tmp_path / "server", env={"PATH": str(wrapper.parent)}) as server:
        referee, kept = await Seat.found(http, server), 1
        while (await referee.attempt("post.write", text="word " * 4000))[0] == 200:
            kept += 1
        for _ in range(30):
            assert (await referee.attempt("post.write", text="word " * 4000))[0] == 503
            await asyncio.sleep(0.05)
        until(lambda: "disk is full" in server.log)
        faults = [
            line for line in map(json.loads, server.log.splitlines()) if line["level"] == "error"
        ]
        (told,) = [each["why"] for each in faults if "why" in each]
        assert "Free some space" in told and len(faults) < 8
        full.unlink()
        assert (await persist(referee, "post.write", text="word " * 4000))["seq"] == kept + 1


async def test_a_socket_that_is_cleared_out_of_tmp_is_made_again(http, own_server):
    referee = await Seat.found(http, own_server)
    shutil.rmtree(Path(own_server.redis_url.removeprefix("unix://")).parent)
    until(lambda: "socket was deleted" in own_server.log)
    await persist(referee, "dice.roll", expression="d6")
    assert own_server.redis().ping()
