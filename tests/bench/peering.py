"""Installing the peers, and running each in a process of its own."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PEERS = Path(__file__).with_name("peers")
KEPT = Path(sys.prefix, "peers")
ENV = os.environ | {"NODE_PATH": str(KEPT / "node_modules"), "NODE_ENV": "production"}


def install_peers():
    if (KEPT / "installed").exists():
        return
    KEPT.mkdir(exist_ok=True)
    shutil.copy(PEERS / "package.json", KEPT)
    quietly = ("--no-audit", "--no-fund", "--no-package-lock", "--ignore-scripts", "--silent")
    subprocess.run(["npm", "install", *quietly], cwd=KEPT, check=True)
    wanted = ("-r", PEERS / "requirements.txt", "--target", KEPT / "python", "--upgrade")
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *wanted], check=True)
    (KEPT / "installed").touch()


def printed_by(*command, **env):
    install_peers()
    output = subprocess.check_output(command, cwd=PEERS, env=ENV | env)
    return json.loads(output.splitlines()[-1])


def peer(name, scenario, **options):
    with tempfile.TemporaryDirectory() as folder:
        return printed_by("node", "bench.js", name, scenario, json.dumps(options), folder)


def libraries():
    return printed_by(sys.executable, "libraries.py", PYTHONPATH=str(KEPT / "python"))
