import json
from collections import Counter

import rfc8785
from hypothesis import given
from hypothesis import strategies as st

from domain.dice.sources import face
from domain.log.record import canonical
from hardtack_rules.testing import Game, play
from tests.support.verify import assert_chained, assert_fair

keys = st.text(st.characters(codec="ascii"))
values = st.recursive(
    st.none() | st.booleans() | st.integers(1 - 2**53, 2**53 - 1) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(keys, inner),
    max_leaves=12,
)


@given(values)
def test_our_canonical_json_is_rfc_8785(value):
    assert canonical(value) == rfc8785.dumps(value)


def test_every_reader_checks_one_chain_and_a_referee_every_die():
    game = Game(seed=7)
    play(game, 7, moves=250)
    for reader in game.state.table.members.values():
        shown = [record.shown_to(reader, game.state.table) for record in game.records]
        assert_chained([json.loads(each) for each in shown])
        assert all(each == rfc8785.dumps(json.loads(each)) for each in shown)
    assert assert_fair([json.loads(record.data) for record in game.records]) > 100


def test_every_sealable_event_has_its_own_salt_of_128_bits():
    game = Game()
    game.send("post.write", by="ann", text="yes", to=["bob"])
    salts = [event["salt"] for event in game.events() if "audience" in event]
    assert len(salts) == len(set(salts)) == 32
    assert all(len(bytes.fromhex(salt)) >= 16 for salt in salts)


def test_the_covered_seed_goes_only_to_those_who_see_every_hidden_die():
    game = Game()
    game.send("dice.roll", by="ann", expression="1d20", visibility="private")
    assert game.events("seed.uncovered", "ann") and not game.events("seed.uncovered", "bob")
    game.send("dice.roll", by="ann", expression="1d20", visibility="blind")
    assert game.events("seed.uncovered") and not game.events("seed.uncovered", "ann")
    assert not game.events("dice.rolled", "ann")
    game.send("dice.roll", by="ann", expression="1d20")
    assert not game.events("seed.uncovered")


def test_words_that_would_favour_low_faces_are_thrown_away():
    top = 2**32
    assert face(iter([top - 1, top - 4, top - 5]), 6) == 6
    last_whole_run = [face(iter([word]), 6) for word in range(top - 10, top - 4)]
    assert Counter(last_whole_run) == Counter(range(1, 7))
