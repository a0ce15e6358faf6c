import json
import os
import subprocess

import pexpect
import pytest

from tests.support.server import BIN, HOST_KEY


class Machine:
    """Somebody's computer, with the real `hardtack` program and a configuration of its own."""

    def __init__(self, folder, **env):
        self.config = folder / "config"
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("HARDTACK_")}
        self.env |= {
            "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}",
            "HARDTACK_CONFIG": str(self.config),
            "HARDTACK_DATA": str(folder / "data"),
            "TERM": "xterm",
            "PROMPT_TOOLKIT_NO_CPR": "1",
            **env,
        }

    def attempt(self, *words, input="", program="hardtack"):
        command = [program, *words]
        return subprocess.run(command, env=self.env, input=input, capture_output=True, text=True)

    def run(self, *words, **options):
        done = self.attempt(*words, **options)
        assert done.returncode == 0, (words, done.stderr)
        return done.stdout

    def json(self, *words, **options):
        return json.loads(self.run("--json", *words, **options))

    def terminal(self, *words, program="hardtack"):
        return pexpect.spawn(
            str(BIN / program), [*words], env=self.env, encoding="utf-8", dimensions=(50, 120)
        )


@pytest.fixture
def machine(tmp_path):
    """Makes machines."""
    return lambda name, **env: Machine(tmp_path / name, **env)


@pytest.fixture
def host(machine, server):
    return machine("host", HARDTACK_SERVER=server.url, HARDTACK_HOST_KEY=HOST_KEY)


@pytest.fixture
def gil(host):
    """The referee's machine, with a campaign."""
    host.run("new", "Salt Road", "--ruleset", "desperate", "--referee", "Gil")
    return host
