import json
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pexpect
import pytest

from tests.support.pictures import GIF
from tests.support.server import events, free_port

MARA = "create Mara race=dwarf culture=barbarian code=Pay orders=none"


@pytest.fixture
def ann(gil, machine):
    ann = machine("ann", TZ="Asia/Tokyo")
    ann.run("join", gil.run("invite", "Ann"))
    ann.run("do", MARA)
    return ann


def edit_seats(machine, change):
    file = machine.config / "seats.json"
    store = json.loads(file.read_text())
    change(store["seats"])
    file.write_text(json.dumps(store))


def test_new_asks_for_a_ruleset_or_lists_them(host):
    assert re.search("desperate.*freeform", host.attempt("new", "Vale").stderr)
    terminal = host.terminal("new", "Vale")
    terminal.expect_exact("ruleset?")
    terminal.send("freeform\r")
    terminal.expect(pexpect.EOF)
    assert host.json("members")["ruleset"] == "freeform"


def test_the_inbox_tells_what_waits_and_what_is_new_past_a_dead_server(gil, ann):
    gil.run("do", "pace 2 days")
    ann.run("log")
    gil.run("do", "call check notice the ambush +adverse of=Mara")
    (news,) = ann.json("inbox", "--peek")
    assert (news["unread"], len(news["entries"])) == (1, 1)
    due = datetime.fromisoformat(news["waiting"][0]["due"]).astimezone(ZoneInfo("Asia/Tokyo"))

    dead = {"number": 2, "server": f"http://127.0.0.1:{free_port()}"}
    edit_seats(ann, lambda seats: seats.append(seats[0] | dead))
    done = ann.attempt("inbox")
    assert done.returncode == 3
    for told in ("1 new", "notice the ambush", f"{due:%H:%M} JST", "nothing is listening"):
        assert told in done.stdout
    edit_seats(ann, list.pop)
    assert "nothing new" in ann.run("inbox")

    edit_seats(ann, lambda seats: seats[0].update(seen=[2, "f" * 64]))
    done = ann.attempt("inbox")
    assert done.returncode == 4 and "notice the ambush" in done.stdout


def test_a_rewind_strikes_out_the_deed_and_leaves_the_post(gil, ann):
    seq = ann.json("post", "I heave.", "--action", "check lift the gate")["seq"]
    gil.run("do", f"rewind {seq - 1}")
    heading, post, *deed, rewind = ann.run("log", "--after", str(seq - 1)).splitlines()
    assert heading.split()[0] == str(seq) and post.endswith("> I heave.")
    assert "lift the gate" in "".join(deed) and all(line.endswith("~~") for line in deed)
    assert "~~" not in heading + rewind


def test_a_rewind_leaves_orders_and_notes_standing_wherever_they_are_shown(gil, ann):
    seq = ann.json("do", "orders default=pass")["seq"]
    gil.run("do", "note The gate is trapped")
    ann.run("do", "roll 1d6")
    gil.run("do", f"rewind {seq - 1}")
    struck = [line for line in gil.run("log", "--after", str(seq - 1)).splitlines() if "~~" in line]
    assert [line.split()[0] for line in struck] == [str(seq + 2)]
    assert "~~" not in gil.run("search", "trapped")


def test_a_post_with_a_picture_is_edited_and_retracted(gil, ann, tmp_path):
    picture, saved = tmp_path / "map.gif", tmp_path / "saved"
    picture.write_bytes(GIF)
    entry = ann.json("post", "--ooc", "--image", picture, input="A map.\n")
    (post,), seq = events(entry, "post.written"), str(entry["seq"])
    assert (post["text"], post["voice"]) == ("A map.", "out_of_character")
    face = str(ann.json("portrait", picture)["seq"])
    for each in (seq, face):
        gil.run("image", each, "--into", saved)
    assert [each.read_bytes() for each in saved.glob("*.gif")] == [GIF, GIF]
    assert "“map.” is now “chart.”" in ann.run("edit", seq, "A chart.")
    ann.run("retract", seq)
    assert "no image" in ann.attempt("image", seq, "--into", saved).stderr
    picture.write_text("<svg/>")
    assert "map.gif: An image must be" in ann.attempt("post", "x", "--image", picture).stderr


def test_plans_loans_and_absence_are_shown(gil, ann):
    gil.run("new", "Ford", "--ruleset=desperate", "--referee=Gil", "--option=table_dice=yes")
    ann.run("join", gil.run("invite", "Ann"))
    ann.run("do", MARA)
    gil.run("do", "terms buy rope tier=1")
    assert "rope" in ann.json("members")["terms"][0]
    gil.run("do", "fight 2 goblins started_by=foes faces=2,2,1,6")
    ann.run("do", "declare attack goblin 2 else pass")
    assert re.search(r"declared +attack goblin 2.*else pass", ann.run("sheet"), re.S | re.I)
    ann.run("do", "orders attack: reroll if ap >= 2, damage: keep")
    ann.run("do", "lend Mara to=Gil")
    ann.run("do", "away")
    assert re.search(r"orders +Reroll a miss.*or late.*from Ann to Gil", gil.run("sheet"), re.S)
    assert re.search("Ann.*away", gil.run("members"))
    assert gil.run("status", "--bbcode") == gil.json("status")["bbcode"] + "\n"


@pytest.mark.parametrize("live", ["follow", "play"])
def test_a_revoked_seat_stops_and_says_what_to_do(gil, ann, live):
    terminal = ann.terminal(live)
    terminal.expect_exact("joins the party")
    gil.run("revoke", "ann")
    terminal.expect_exact("hardtack join")
    terminal.expect(pexpect.EOF)
    assert terminal.wait() == 1
    ann.run("join", gil.run("reissue", "Ann"))
    (news,) = ann.json("inbox")
    assert news["entries"][0]["seq"] > 3


def test_a_reissue_keeps_my_own_seat_and_the_host_can_restore_it(gil):
    old = gil.run("link")
    assert old != gil.run("reissue", "Gil") == gil.run("link")
    gil.run("revoke", "Gil")
    advice = re.search("`hardtack (reissue .*)`", gil.attempt("party").stderr)
    gil.run(*advice[1].split())
    assert gil.json("members")["me"]["name"] == "Gil"
