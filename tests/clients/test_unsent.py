"""A post outlives the refusal of its action."""

import asyncio
import subprocess

import pexpect
import pytest

import hardtack
from tests.support.pictures import GIF


@pytest.fixture
def late(gil):
    """Mara has had her turn, and Osk keeps the phase open."""
    link = gil.run("link").strip()

    async def prepare():
        async with hardtack.connect(link) as table:
            for name in ("Mara", "Osk"):
                sheet = {"name": name, "race": "dwarf", "culture": "barbarian", "code": "Pay"}
                await table.submit({"type": "character.create", **sheet})
            await table.submit({"type": "fight.start", "monsters": ["goblin"], "surprise": "party"})
            await table.submit({"type": "combat.pass", "who": "Mara"})

    asyncio.run(prepare())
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


def test_a_voice_and_its_portrait_are_given_from_the_command_line(gil, tmp_path):
    (file := tmp_path / "hobb.gif").write_bytes(GIF)
    told = gil.run("post", "--speaker", "Mother Hobb", "--portrait", str(file), "Well?")
    assert "Mother Hobb (voiced by Gil)" in told
    assert gil.run("voices").strip() == "Mother Hobb (with a portrait)"
    assert "Mother Hobb" in gil.run("search", "hobb")
