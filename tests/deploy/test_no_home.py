"""A user with no HOME and no entry in the password database, as under systemd's DynamicUser."""

import pytest

from tests.clients.conftest import Machine
from tests.deploy.floors import programs_on_floors
from tests.support.server import BIN, Server

# Only root can become a user who has no entry, so the look-up is made to find none.
NO_ENTRY = """
import pwd
def getpwuid(uid):
    raise KeyError(uid)
pwd.getpwuid = getpwuid
"""


@pytest.fixture
def programs(request):
    return programs_on_floors() if getattr(request, "param", "") == "floors" else BIN


@pytest.fixture
def nobody(programs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sitecustomize.py").write_text(NO_ENTRY)
    nobody = Machine(tmp_path, programs, PYTHONPATH=str(tmp_path))
    folders = ("HOME", "XDG_", "HARDTACK_")
    nobody.env = {name: value for name, value in nobody.env.items() if not name.startswith(folders)}
    yield nobody
    assert not (tmp_path / "~").exists()


def server_of(machine, folder):
    server = Server(folder, program=machine.programs / "hardtack-server")
    server.env = machine.env
    machine.env["HARDTACK_SERVER"] = server.url
    return server


@pytest.mark.parametrize("programs", ["pinned", "floors"], indirect=True)
def test_with_no_setting_help_works_and_one_line_names_the_setting(nobody, tmp_path):
    """On both, since platformdirs has changed what it does with no home."""
    port = str(server_of(nobody, tmp_path).port)
    for program in ("hardtack", "hardtack-server"):
        assert "Usage" in nobody.run("--help", program=program)
    for setting, done in [
        ("HARDTACK_DATA", nobody.attempt("--port", port, program="hardtack-server")),
        ("HARDTACK_DATA", nobody.attempt("host", "list")),
        ("HARDTACK_CONFIG", nobody.attempt("campaigns")),
    ]:
        (line,) = done.stderr.splitlines()
        assert done.returncode == 1 and setting in line


def test_with_the_settings_no_home_is_needed(nobody, tmp_path):
    server = server_of(nobody, tmp_path)
    with server:
        key = (server.data / "host-key").read_text().strip()
        assert nobody.json("host", "list", "--host-key", key) == []

    server.command[1:3] = []  # --data
    nobody.env |= {"HARDTACK_DATA": str(server.data), "HARDTACK_CONFIG": str(nobody.config)}
    with server:
        nobody.run("new", "Salt Road", "--ruleset", "freeform")
        nobody.run("export", "-o", "log.jsonl")

        del nobody.env["HARDTACK_CONFIG"]
        assert "Salt Road" in nobody.run("host", "list")
        # The copy's seat cannot be kept, so its link must be shown.
        said = nobody.attempt("import", "log.jsonl").stderr
        assert "#campaign=" in said and "HARDTACK_CONFIG" in said
