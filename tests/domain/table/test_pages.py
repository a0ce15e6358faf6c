import itertools
import random

import pytest

from domain.text.merging import merged
from hardtack_rules.testing import Game
from hardtack_rules.testing.random_play import assert_replays
from projections.text.html import as_html
from projections.text.pages import page_html

MAP = "a" * 64
LONG = "\n".join(map(str, range(9000)))


@pytest.fixture
def game():
    game = Game("freeform")
    yield game
    assert_replays(game, ("pages", "notes"))


def texts(game, reader):
    return {page["title"]: page["text"] for page in game.view("pages", reader)["pages"]}


def export(game, reader):
    return b"".join(game.shown(reader, seq) for seq in range(1, game.state.seq + 1)).decode()


def test_a_page_is_for_all_is_edited_by_its_title_and_keeps_its_text_out_of_the_state(game):
    game.send("page.write", title="Rumours", text="The well is a door [[1d6]]")
    assert (game.text("ann"), game.rolls()) == ("ref writes the page “Rumours”.", [])
    game.send("page.write", by="ann", title="rumours", text="The miller lies")
    assert texts(game, "bob") == {"Rumours": "The miller lies"}
    assert "miller" not in repr(game.state) + game.text("bob")


def test_an_edit_keeps_its_readers_and_a_handout_shows_no_draft(game):
    game.send("page.write", title="Forged letter", text="DRAFT", to=[])
    draft = game.state.seq
    game.send("page.set", page="Forged letter", title="Letter")
    game.send("page.write", title="Letter", text="Come at dusk")
    assert texts(game, "ann") == {}
    game.send("page.share", page="Letter", to=["ann"])
    assert (texts(game, "ann"), texts(game, "bob")) == ({"Letter": "Come at dusk"}, {})
    assert "DRAFT" not in export(game, "ann") and "Forged" not in export(game, "ann")
    assert game.refused("page.set", by="ann", page="Letter", restore=draft).code == "not_found"
    assert game.refused("page.write", by="ann", title="Letter", text="", base=draft).fields
    assert game.refused("page.share", by="ann", page="Letter").code == "forbidden"


def test_a_page_is_narrowed_locked_pinned_restored_and_deleted(game):
    game.send("page.write", title="Map", text="North")
    first = game.state.seq
    game.send("page.write", title="Axes", text="Two")
    game.send("page.write", title="Map", text="SOUTH", to=["ann"])
    assert game.text("bob") == "ref takes away the page “Map”."
    assert "SOUTH" not in export(game, "bob")
    game.send("page.set", page="Map", pinned=True, locked=True, restore=first)
    assert [*texts(game, "ann").items()] == [("Map", "North"), ("Axes", "Two")]
    assert game.refused("page.write", by="ann", title="Map", text="x").code == "forbidden"
    assert game.refused("page.delete", by="ann", page="Axes").code == "forbidden"
    game.send("page.delete", page="Axes")
    assert texts(game, "bob") == {}


def test_a_title_tells_nobody_of_a_hidden_page(game):
    unknown = game.refused("page.delete", by="ann", page="Traitor").detail
    game.send("page.write", title="Traitor", text="Bob", to=[])
    assert game.refused("page.delete", by="ann", page="Traitor").detail == unknown
    game.send("page.write", by="ann", title="Traitor", text="Who?", to=[])
    game.send("page.write", title="Traitor", text="Still Bob")
    assert (texts(game, "ann"), texts(game, "bob")) == ({"Traitor": "Who?"}, {})
    assert [page["text"] for page in game.view("pages")["pages"]] == ["Still Bob", "Who?"]


def test_a_referees_secret_takes_no_players_page_and_joins_no_open_one(game):
    game.send("page.write", by="ann", title="Notes", text="Mine")
    game.send("page.write", title="Notes", text="SECRET", to=[])
    game.send("page.write", title="Map", text="Roads")
    assert game.refused("page.write", title="Map", text="SECRET", to=[], base=0).fields
    assert texts(game, "ann") == {"Map": "Roads", "Notes": "Mine"}


def test_a_deputy_cannot_reach_a_diary(game):
    game.send("page.write", by="ann", title="Diary", text="Mine", to=[])
    game.send("deputy.allow", by="ann", member="bob")
    assert game.refused("page.share", by="bob", as_="ann", page="Diary").code == "forbidden"


def test_two_edits_at_once_lose_nothing(game):
    game.send("page.write", title="Loot", text="Rope\nGold: 10\nA lamp")
    base = game.state.seq
    game.send("page.write", by="ann", title="Loot", text="Silk rope\nGold: 12\nA lamp", base=base)
    game.send("page.set", page="Loot", title="Haul")
    game.send("page.write", by="bob", title="Loot", text="Rope\nGold: 15\nA lamp", base=base)
    assert "clashes with another edit in 1 place" in game.text("ann")
    assert all(each in texts(game, "ann")["Haul"] for each in ("Silk", "12", "15", "clash"))


def test_a_file_that_was_merged_once_does_not_undo_the_other_edit_later(game):
    game.send("page.write", title="Key", text="One\n\nTwo")
    base = game.state.seq
    game.send("page.write", by="ann", title="Key", text="One\n\nTwo, flooded")
    game.send("page.write", title="Key", text="1\r\n\r\nTwo", base=base)
    game.send("page.write", title="Key", text="I\n\nTwo", base=game.state.seq, as_sent=True)
    assert texts(game, "ann") == {"Key": "I\n\nTwo, flooded"}


@pytest.mark.parametrize(
    ("base", "one", "other", "both"),
    [
        ("- a", "- a\n- b", "- a\n- c", "- a\n- b\n- c"),
        ("A red door. A cat.", "A blue door. A cat.", "A red door. A dog.", "A blue door. A dog."),
        ("a\nb\nc", "b\nc", "a\nb\nC", "b\nC"),
        ("", "a", "b", "a\nb"),
        ("A red door", "A blue door", "A red gate", "A blue gate"),
        ("Rope", "A lamp\nRope", "Silk rope", "A lamp\nSilk rope"),
        ("a", "a\nb\nc", "a\nb", "a\nb\nc"),
        ("a\n\n\nb\n", "a\nx\n\nb\ny\n", "a\n\n\nB\n", "a\nx\n\nB\ny\n"),
        pytest.param(LONG, f"a\n{LONG}", f"{LONG}\nz", f"a\n{LONG}\nz", id="long"),
    ],
)
def test_changes_to_different_parts_merge(base, one, other, both):
    assert merged(base, one, other) == (both, 0)


def test_no_merge_loses_a_word_or_runs_two_together():
    chance, fresh = random.Random(0), (f"<{n}>" for n in itertools.count())

    def edited(pieces):
        pieces = [*pieces]
        for _ in range(3):
            at = chance.randint(0, len(pieces))
            pieces[at : at + chance.randint(0, 2)] = chance.choice([[], ["\n"], [next(fresh)]])
        return pieces

    for _ in range(1000):
        start = [chance.choice(["\n", next(fresh)]) for _ in range(10)]
        texts = [" ".join(e).replace(" \n ", "\n") for e in (start, edited(start), edited(start))]
        base, one, other = ({*each.split()} for each in texts)
        assert {*merged(*texts)[0].split()} >= ((one | other) - base) | (one & other), texts


def test_a_table_is_drawn_unless_that_would_lose_words_or_open_a_spoiler():
    head = "Loot:\n| Item | Who |\n|---|--:|\n"
    html = page_html(head + "| *Idol* <b> | |\n| [spoiler]a | b[/spoiler] |")
    assert "<th>Who</th></tr></thead><tbody><tr><td><em>Idol</em> &lt;b&gt;</td><td></td>" in html
    assert html.count("<td><details") == 2
    assert "<table" not in page_html(head + "| a | b | c |") + as_html(head, [])
    assert "<span>cursed</span>" in page_html(head + "| a | ||cursed|| |")


def test_a_rewind_leaves_pages_and_opening_secrets_shows_them_only_with_notes(game):
    game.send("character.create", by="ann", name="Mara")
    game.send("page.write", title="Key", text="TRAP", to=[])
    game.send("game.rewind", to=3, reason="a test")
    assert texts(game, "ref") == {"Key": "TRAP"}
    for notes in (False, True):
        game.send("secrets.open", last=game.state.seq, whispers=True, notes=notes)
        assert ("TRAP" in export(game, "ann")) == notes


def test_a_note_is_about_anything_and_is_edited_and_deleted_as_a_page(game):
    game.send("note.write", text="It is a door", about="the old well")
    seq = game.state.seq
    game.send("note.edit", note=seq, text="It is a mouth")
    (note,) = game.view("notes")["notes"]
    assert (note["seq"], note["text"], note["about"]) == (seq, "It is a mouth", "the old well")
    assert texts(game, "ref") == {} and "mouth" not in export(game, "ann")
    game.send("page.delete", page=f"p{seq}")
    assert game.view("notes")["notes"] == []


def test_links_and_images_are_marked_and_dice_stay_as_typed():
    html = page_html(f'[[1d6]] <b> ![A "map"](image:{MAP}) ||[it](page:Room 1 (east))||')
    assert "[[1d6]] &lt;b&gt;" in html and f'<span data-image="{MAP}">A &quot;map' in html
    assert '<span data-page="Room 1 (east)">it</span></span></label>' in html
    assert '<span data-page="The map">The map</span>' in as_html("See [The map](page).", [])
    assert page_html("## Room\n\n*a* **b**\n\n" * 1000).count("<h2") == 1000


def test_a_page_names_an_author_who_has_left(game):
    game.send("page.write", by="ann", title="Map", text="North")
    game.send("member.remove", member="ann")
    assert game.view("pages", "bob")["pages"][0]["author_name"] == "ann"
