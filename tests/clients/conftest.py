import json
import os
import signal
import subprocess

import pexpect
import pytest

from tests.support.server import BIN, HOST_KEY, PATIENCE


class Machine:
    """Somebody's computer, with the real `hardtack` program and a configuration of its own."""

    def __init__(self, folder, programs=BIN, **env):
        self.config, self.programs = folder / "config", programs
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("HARDTACK_")}
        self.env |= {
            "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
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
            str(self.programs / program),
            [*words],
            env=self.env,
            encoding="utf-8",
            timeout=PATIENCE,
            dimensions=(50, 120),
            # A run in the background inherits an ignored Ctrl-C, and would pass that on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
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
