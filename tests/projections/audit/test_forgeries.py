"""Each way to tamper, and the entry that the audit names for it."""

import copy
import random

import pytest

from hardtack_rules.testing import Game, play
from projections.audit import Head
from tests.domain.rulesets.desperate.support import BASICS, FIGHTER
from tests.support.forgery import audited, event, export, rechained

ROLL, BLIND, REVEAL, DAMAGE = 5, 6, 7, 8
SEED = {"member": "m2", "nonce": "00", "commitment": "11" * 32}


@pytest.fixture(scope="module")
def game():
    game = Game(table_dice=True)
    game.send("character.create", by="ann", **BASICS | FIGHTER)
    game.send("dice.roll", by="ann", expression="1d20+1")
    game.send("dice.roll", by="ann", expression="1d20", visibility="blind")
    game.send("roll.reveal", entry=BLIND)
    game.send("damage.deal", targets=["Mara"], dice="1")
    game.send("dice.roll", by="bob", expression="1d6")
    return game


def setting(kind, **fields):
    return lambda entry: event(entry, kind).update(fields)


def dropping(kind):
    return lambda entry: entry["events"].remove(event(entry, kind))


def adding(kind, **fields):
    return lambda entry: entry["events"].append({"type": kind, **fields})


def turn_the_die(entry):
    roll = event(entry, "dice.rolled")
    (old,) = roll["dice"][0]["faces"]
    roll["dice"][0]["faces"] = [old % 20 + 1]
    roll["total"] += old % 20 + 1 - old


def assert_named(report, seq, words=""):
    assert (report.verdict, report.bad_entry, report.entries) == ("tampered", seq, seq - 1)
    assert report.problem.startswith(f"Entry {seq}: ") and words in report.problem


FOUNDING = {"name": "x", "ruleset": "desperate", "modules": [], "options": {}, "revision": 1}
ANYONE_SEES = [
    (ROLL, turn_the_die, "its seed gives"),
    (ROLL, setting("dice.rolled", total=99), "dice come to"),
    (ROLL, setting("dice.rolled", dice=[{"sides": 20, "faces": [21]}]), "does not have"),
    (ROLL, setting("dice.rolled", by_hand=True), "brought no faces"),
    (ROLL, setting("dice.rolled", audience="all", salt="00"), "without uncovering"),
    (ROLL, setting("seed.opened", open="22" * 32), "committed to"),
    (ROLL, setting("seed.opened", open="no"), "hexadecimal"),
    (ROLL, setting("seed.opened", member="m3"), "committed to"),
    (ROLL, dropping("seed.opened"), "without opening"),
    (ROLL, dropping("action"), "no command"),
    (ROLL, lambda entry: entry.update(id="a luckier one"), "its seed gives"),
    (DAMAGE, lambda entry: entry.update(actor="m9"), "no member"),
    (DAMAGE, adding("seed.committed", **SEED), "swaps"),
    (DAMAGE, adding("seed.committed", **SEED | {"member": "m9"}), "one commitment"),
    (DAMAGE, adding("dice.rekeyed", key="k", reason=""), "not a rekey"),
    (DAMAGE, adding("campaign.created", **FOUNDING), "second time"),
    (DAMAGE, adding("game.rewound", to=99, entry=DAMAGE, reason=""), ""),
    (DAMAGE, setting("number.changed", who="nobody"), ""),
    (REVEAL, lambda entry: event(entry, "roll.revealed")["roll"].update(total=99), "reveals"),
    (REVEAL, setting("roll.revealed", entry=ROLL), "reveals"),
    (REVEAL, setting("roll.revealed", entry=99), "reveals"),
    (REVEAL, setting("roll.revealed", event=-1), "reveals"),
    (2, dropping("seed.committed"), "one commitment"),
    (1, dropping("member.joined"), "founding"),
]
A_REFEREE_SEES = [
    (DAMAGE, setting("number.changed", value=50), "the rules give"),
    (DAMAGE, dropping("number.changed"), "the rules give"),
    (DAMAGE, lambda entry: entry.update(actor="m2"), "refuse"),
    (DAMAGE, adding("rules.revised", revision=0), "earlier revision"),
    (BLIND, turn_the_die, "its seed gives"),
    (BLIND, setting("seed.uncovered", covered="22" * 32), "hidden dice"),
    (BLIND, dropping("seed.uncovered"), "without uncovering"),
]


@pytest.mark.parametrize(
    ("reader", "seq", "forge", "words"),
    [("bob", *each) for each in ANYONE_SEES]
    + [("ref", *each) for each in ANYONE_SEES + A_REFEREE_SEES],
)
def test_a_forgery_is_named_with_or_without_the_chain_rebuilt(game, reader, seq, forge, words):
    entries = export(game, reader)
    forge(entries[seq - 1])
    assert_named(audited(entries), seq, "hash")
    assert_named(audited(rechained(entries)), seq, words)


@pytest.mark.parametrize("reader", ["ref", "bob"])
@pytest.mark.parametrize(
    ("order", "seq"), [((1, 2, 3, 4, 6), 5), ((1, 2, 3, 4, 6, 5), 5), ((1, 2, 3, 4, 5, 5), 6)]
)
def test_a_dropped_swapped_or_repeated_entry_is_named(game, reader, order, seq):
    entries = [export(game, reader)[each - 1] for each in order]
    assert_named(audited(entries), seq)
    assert_named(audited(rechained(entries)), seq, "committed to")


def test_a_cut_tail_or_a_reworded_past_shows_against_a_kept_head(game):
    entries, kept = export(game), Head(game.state.seq, game.state.hash)
    assert_named(audited(entries[:6], kept=kept), 7, "missing")
    event(entries[0], "campaign.created")["name"] = "Another"
    assert audited(rechained(entries)).verdict == "sound"
    assert_named(audited(entries, kept=kept), kept.seq, "rewritten")


def test_dice_are_not_thrown_by_hand_where_the_campaign_forbids_it():
    game = Game()
    game.send("dice.roll", expression="1d6")
    entries = export(game, "bob")
    event(entries[3], "dice.rolled")["by_hand"] = True
    assert_named(audited(rechained(entries)), 4, "did not allow")


def test_a_total_behind_unreadable_notation_is_not_counted_as_checked(game):
    entries = export(game, "bob")
    event(entries[ROLL - 1], "dice.rolled").update(expression="?", total=99)
    assert audited(rechained(entries)).unverified.unread_totals == 1


def places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def test_no_forged_value_crashes_the_audit_or_is_blamed_on_an_earlier_entry():
    game, chance, verdicts = Game(seed=3), random.Random(0), set()
    game.send("pace.set", span="1 day")
    play(game, 3, moves=25)
    exports = [export(game), export(game, "ann")]
    for _ in range(120):
        entries = copy.deepcopy(chance.choice(exports))
        entry = chance.choice(entries)
        holder, key = chance.choice([p for p in places(entry) if p[1] != "events"])
        holder[key] = chance.choice([0, -1, 2**40, "", "m1", "x", [], {}, True])
        if not all(isinstance(each, dict) for each in entry["events"]):
            continue
        report = audited(rechained(entries))
        verdicts.add(report.verdict)
        assert report.verdict == "sound" or report.bad_entry >= entry["seq"]
    assert verdicts >= {"tampered", "unreadable"}
