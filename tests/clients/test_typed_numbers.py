"""Numbers as people type them, through the command line and the library."""

import json

import click
import pytest

import hardtack
from server.main import main as server_program


def test_numbers_are_read_in_fields_lists_options_and_files(host):
    host.run("new", "Salt Road", "--ruleset", "freeform", "--referee", "Gil")
    host.run("do", "create Mara fields=Class: Thief, Silver: 1,200, Luck: +2")
    host.run("do", "field Silver by=−1 000 who=Mara")
    [mara] = host.json("party")["characters"]
    assert mara["numbers"] == {"Silver": 200, "Luck": 2}
    assert host.run("log", "--last", "1,000") == host.run("log", "--last", "1000")
    assert "“1.000” is not a whole number" in host.attempt("log", "--last", "1.000").stderr

    file = '[[item]]\nname = "Crown"\nnote = "worth = 1,200"\nuses = 1,000  # a guess\n'
    [crown] = host.json("define", "-", input=file)["events"][0]["command"]["items"]
    assert (crown["uses"], crown["note"]) == (1000, "worth = 1,200")


def test_a_verb_takes_a_typed_number(host):
    host.run("new", "Salt Road", "--ruleset", "pilgrim", "--referee", "Gil")
    offers = host.json("actions")["actions"]
    host.run("send", json.dumps(next(o["example"] for o in offers if o["verb"] == "create")))
    assert "must be a whole number" in host.attempt("do", "treasure", "1.200").stderr
    assert host.json("do", "treasure", "1,200")["events"][0]["command"]["groats"] == 1200


def test_a_refusal_says_what_to_type(gil):
    words = ("do", "pace session_span=soon")
    assert gil.attempt(*words).stderr.split() == [
        "hardtack:",
        "Session",
        "span:",
        "“soon”",
        "is",
        "not",
        "a",
        "span",
        "such",
        "as",
        "36h",
        "or",
        "2",
        "days.",
        "(Typed",
        "as",
        "session_span=…)",
    ]
    assert json.loads(gil.attempt("--json", *words).stderr)["fields"] == ["session_span"]


async def test_a_bot_may_send_a_typed_number_and_is_told_which_field_is_wrong(referee):
    async with hardtack.connect(referee.link) as campaign:
        ogre = {"name": "Ogre", "hit_dice": "+4"}
        entry = await campaign.send("content.define", monsters=[ogre])
        assert entry.events[0]["command"]["monsters"][0]["hit_dice"] == 4
        with pytest.raises(hardtack.Refused) as caught:
            await campaign.send("content.define", monsters=[ogre | {"hit_dice": "4,0"}])
        assert (caught.value.code, caught.value.fields) == ("malformed", ("monsters[0].hit_dice",))


async def test_a_query_reads_numbers_as_a_command_does(referee):
    status, page = await referee.call("GET", "entries?limit=1,000&after=%2B0")
    assert (status, len(page["entries"])) == (200, 1)
    status, problem = await referee.call("GET", "entries?limit=1.000")
    assert (status, problem["fields"]) == (400, ["limit"])


def test_the_servers_own_options_read_typed_numbers():
    def read(typed):
        return server_program.make_context("server", ["--data", ".", "--rate-limit", typed]).params

    assert read("1,200")["rate_limit"] == 1200
    with pytest.raises(click.BadParameter, match="such as 12 or 1,200"):
        read("1.200")
