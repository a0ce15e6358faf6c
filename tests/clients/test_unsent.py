"""A post outlives the refusal of its action."""

import subprocess

import pexpect
import pytest


@pytest.fixture
def late(gil):
    """Mara has had her turn, and Osk keeps the phase open."""
    for name in ("Mara", "Osk"):
        gil.run("do", f"create {name} race=dwarf culture=barbarian code=Pay")
    gil.run("do", "fight goblin surprise=party")
    gil.run("do", "pass Mara")
    return gil


def test_piped_text_is_kept_with_a_line_that_sends_it_again(late):
    words = ("post", "--who", "Mara", "--action", "attack goblin")
    refused = late.attempt(*words, input="For the\n\nclan!")
    assert refused.returncode == 1
    again = refused.stderr.partition("To send it again: ")[2]
    told = subprocess.run(again, shell=True, env=late.env, capture_output=True, text=True).stdout
    assert "clan!" in told and "declares" in told

    terminal = late.terminal("post", "Ha!", "--who", "Mara", "--action", "attack troll")
    terminal.expect_exact("[p] post without the action")
    terminal.send("p")
    terminal.expect_exact("Ha!")
    terminal.expect(pexpect.EOF)

    prompt = late.terminal("play")
    prompt.expect_exact("Gil›")
    prompt.send("post Again! who=Mara action=attack goblin\r")
    prompt.expect_exact("[d] post, and declare the action")
    prompt.send("k")
    prompt.expect_exact("Nothing was posted.")
    prompt.expect_exact("action=attack goblin")
    prompt.send("\r")
    prompt.expect_exact("[d] post")
    prompt.send("d")
    prompt.expect_exact("declares")
    prompt.close()
