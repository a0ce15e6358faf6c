import json
import re
from concurrent.futures import ThreadPoolExecutor

import pexpect

from hardtack_cli.commands import invitations
from hardtack_cli.main import run
from tests.support.server import events, free_port


def loaded_by(machine, *words):
    machine.env["PYTHONPROFILEIMPORTTIME"] = "1"
    done = machine.attempt(*words)
    loaded = set(re.findall(r"\| +([\w.]+)", done.stderr))
    assert done.returncode == 0 and "click" in loaded
    return loaded


def test_help_loads_nothing_heavy(host):
    heavy = {"aiohttp", "asyncio", "rich", "prompt_toolkit", "domain"}
    assert not loaded_by(host, "--help") & heavy


def test_looking_back_through_a_server_loads_no_rules(gil):
    for line in ("search zzz", "replay --list", "luck"):
        assert not loaded_by(gil, *line.split()) & {"domain.catalogue.deciding", "prompt_toolkit"}


def test_text_is_sent_as_typed_and_shown_as_text(gil):
    text = "-so [red]it's[/] :dog: to=x \x1b[2J\x9b\u202e >= 1"
    assert events(gil.json("post", text), "post.written")[0]["text"] == text
    assert "> -so [red]it's[/] :dog: to=x \\x1b[2J\\x9b\\u202e >= 1\n" in gil.run("log")
    piped = gil.json("post", "-", input="\ufeffOne\r\n\r\nTwo\r\n")
    assert events(piped, "post.written")[0]["text"] == "One\n\nTwo"

    gil.run("do", "create [b]D'Arcy[/] race=dwarf culture=barbarian code=[/x]")
    assert "[b]D'Arcy[/]" in gil.run("party")
    assert re.search(r"\[b\]D'Arcy\[/\].*code +\[/x\]", gil.run("sheet"), re.DOTALL)


def test_every_row_of_a_long_post_is_marked(gil):
    terminal = gil.terminal("post", "Mara dies. " * 40)
    rows = [row for row in terminal.read().splitlines() if "dies" in row]
    assert len(rows) > 2 and all("> " in row for row in rows)


def test_failures_are_one_line_with_their_own_exit_codes(gil):
    nowhere = f"http://127.0.0.1:{free_port()}/#campaign=c&token=t"
    for status, cause, words in [
        (1, "Gil", ["whisper", "Zed", "psst"]),
        (2, "--to", ["post", "--too", "Ann", "a secret"]),
        (2, "not JSON", ["send", "{"]),
        (2, "quotes", ["join", "http://127.0.0.1/#campaign=c"]),
        (3, "nothing is listening", ["join", nowhere]),
    ]:
        done = gil.attempt(*words)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
        assert cause in done.stderr
    assert json.loads(gil.attempt("roll", "2d", "--json").stderr)["code"] == "bad_dice"
    assert gil.json("log")["seq"] == 1


def test_seats_joined_at_once_are_all_kept_and_private(gil, machine):
    shared, names = machine("shared"), ["Ann", "Bob", "Cy"]
    invited = [gil.attempt("invite", name) for name in names]
    assert "--public-url" in invited[0].stderr
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda each: shared.run("join", "-", input=each.stdout), invited * 2))
    seats = shared.json("campaigns")
    assert sorted(each["name"] for each in seats) == names
    assert "token" not in seats[0]
    assert (shared.config / "seats.json").stat().st_mode & 0o777 == 0o600

    shared.run("use", "bob")
    assert shared.json("members")["me"]["name"] == "Bob"
    assert shared.json("members", "--seat", "cy in salt")["me"]["name"] == "Cy"
    assert shared.run("forget", "Bob") == invited[1].stdout
    assert "hardtack use" in shared.attempt("post", "As whom?").stderr


def test_a_damaged_store_is_named_and_left_alone(host):
    host.config.mkdir(parents=True)
    (host.config / "seats.json").write_text("{torn")
    assert "seats.json is damaged" in host.attempt("new", "Lost").stderr
    assert (host.config / "seats.json").read_text() == "{torn"


def test_this_machines_host_key_is_not_for_other_servers(tmp_path, monkeypatch, capsys):
    (tmp_path / "host-key").write_text("secret")
    monkeypatch.setenv("HARDTACK_DATA", str(tmp_path))
    monkeypatch.delenv("HARDTACK_HOST_KEY", raising=False)
    monkeypatch.delattr(invitations.hardtack, "Host")  # Nothing can be dialled, even if this fails.
    assert run(["new", "Away", "--server", "http://games.example"]) == 2
    assert "--host-key" in capsys.readouterr().err


def test_play_asks_for_what_is_missing_and_tells_what_others_do(gil, machine):
    ann = machine("ann")
    ann.run("join", gil.run("invite", "Ann"))
    terminal = ann.terminal("play")
    for awaited, typed in [
        ("Ann›", "create D'Arcy"),
        ("which?", ""),
        ("occupation?", "magic-user"),
        ("culture?", "wizard"),
        ("no choice called", "3"),
        ("trade)?", "baker"),
        ("types)?", "1, conj"),
        ("break)?", "Burn no book"),
        ("joins the party", "whisper gil it's me"),
        ("whispers to Gil", "roll 2d"),
    ]:
        terminal.expect_exact(awaited)
        terminal.send(f"{typed}\r")
    gil.run("post", "A door slams.")
    terminal.expect_exact("A door slams.")
    terminal.send("quit\r")
    terminal.expect(pexpect.EOF)
    assert terminal.wait() == 0
    facts = {each["name"]: each["text"] for each in ann.json("sheet", "darcy")[0]["facts"]}
    assert (facts["craft"], facts["magic"]) == ("baker", "alteration, conjuration")


def test_follow_prints_entries_as_they_come_until_interrupted(gil):
    terminal = gil.terminal("follow", "--json")
    assert json.loads(terminal.readline())["seq"] == 1
    sent = gil.json("send", '{"type": "dice.roll", "expression": "2d6"}')
    assert json.loads(terminal.readline())["hash"] == sent["hash"]
    terminal.sendintr()
    assert "Traceback" not in terminal.read()
    assert terminal.wait() == 130


def test_the_working_is_one_flag_away(gil):
    gil.run("roll", "2d1+3")
    working = "2d1 + 3 [1, 1] = 5"
    for command in (["log"], ["transcript", "--format", "bbcode"]):
        brief, full = (
            gil.run(*command, *flag).replace("\u200b", "") for flag in ([], ["--working"])
        )
        assert "rolls 5 on 2d1 + 3" in brief and working not in brief and working in full
