"""docs/log-format.md and docs/test-vectors.json, held to the code."""

import json
import re
from itertools import islice
from pathlib import Path
from typing import get_args

import pytest
import rfc8785
from msgspec import inspect

from domain.dice import sources
from domain.log.record import Record, canonical
from domain.model.state import AnyEvent
from domain.model.stored import tag_of
from hardtack import chain
from hardtack_rules.testing import Game
from tests.support import verify
from tests.support.forgery import audited

DOCS = Path(__file__).parents[3] / "docs"
VECTORS = json.loads((DOCS / "test-vectors.json").read_bytes())
PLAIN = {inspect.StrType: "", inspect.IntType: "int", inspect.BoolType: "bool"}


def spelt(kind, records):
    match kind:
        case inspect.Metadata():
            return spelt(kind.type, records)
        case inspect.StructType():
            records[kind.cls.__name__] = fields_of(kind, records)
            return kind.cls.__name__
        case inspect.UnionType():
            return "/".join(spelt(each, records) or "str" for each in kind.types)
        case inspect.LiteralType():
            return "/".join(f'"{value}"' for value in kind.values)
        case inspect.CollectionType():
            return f"[{spelt(kind.item_type, records) or 'str'}]"
        case inspect.TupleType():
            return f"({' '.join(spelt(each, records) or 'str' for each in kind.item_types)})"
        case inspect.DictType():
            return f"{{{spelt(kind.value_type, records) or 'str'}}}"
        case inspect.CustomType():
            return "Tagged"
        case inspect.NoneType():
            return "null"
        case inspect.AnyType():
            return "any"
    return PLAIN[type(kind)]


def fields_of(struct, records):
    return ", ".join(
        f"{each.encode_name}{'' if each.required else '?'} {spelt(each.type, records)}".strip()
        for each in struct.fields
        if each.name not in ("audience", "salt", "within")
    )


def rows():
    """The rows of the two tables: events, then the records inside them."""
    records = {}
    events = {
        tag_of(kind): fields_of(inspect.type_info(kind), records) for kind in get_args(AnyEvent)
    }
    return [
        [f"| `{name}` | `{fields}` |" for name, fields in sorted(table.items())]
        for table in (events, records)
    ]


def test_the_manual_lists_every_event_and_record_with_its_fields():
    listed = re.findall(r"^\| `[\w.]+` \| `.*` \|$", (DOCS / "log-format.md").read_text(), re.M)
    events, records = rows()
    assert set(listed) == {*events, *records}


@pytest.mark.parametrize("encode", [canonical, chain._canonical, rfc8785.dumps])
def test_canonical_json(encode):
    for vector in VECTORS["canonical"]:
        assert encode(vector["value"]) == vector["text"].encode()


def test_sealing():
    for vector in VECTORS["sealing"]:
        sealed = {"type": "sealed", "digest": vector["digest"]}
        assert verify.sealed(vector["event"]) == chain._sealed(vector["event"]) == sealed
        entry = VECTORS["logs"]["referee"][0] | {"events": [vector["event"]]}
        assert Record.read(canonical(entry)).digest_of(0) == vector["digest"]


@pytest.mark.parametrize("reader", VECTORS["logs"])
def test_the_chain(reader):
    entries, head = VECTORS["logs"][reader], chain.Head()
    verify.assert_chained(entries)
    for entry in entries:
        assert Record.read(canonical(entry)).hash_after(head.hash) == entry["hash"]
        head = head.then(entry)
    assert head._asdict() == VECTORS["head"]
    assert audited(entries).verdict == "sound"


@pytest.mark.parametrize("reader", VECTORS["later"]["logs"])
def test_a_rewind_a_retraction_and_a_later_rekey(reader):
    later = VECTORS["later"]
    entries = later["logs"][reader]
    verify.assert_chained(entries)
    report, state = audited(entries), Game.opened(map(canonical, entries)).state
    assert (report.verdict, report.unverified.rekeys) == ("sound", 1)
    assert {"seq": state.seq, "hash": state.hash} == later["head"]
    assert [*map(list, state.table.undone)] == later["undone"]
    assert sorted(state.table.retracted) == later["retracted"]
    assert {who: state.game.numbers(who) for who in later["numbers"]} == later["numbers"]
    assert ("I leap" in json.dumps(entries)) == (reader == "referee")
    assert verify.assert_fair(entries) > 5


@pytest.mark.parametrize("vector", VECTORS["rolls"], ids=lambda vector: vector["expression"])
def test_how_dice_are_recorded(vector):
    game = Game("freeform", table_dice=True)
    game.send("dice.roll", expression=vector["expression"], faces=vector["drawn"])
    (roll,) = game.rolls()
    assert (roll | {"drawn": vector["drawn"]}).items() >= vector.items()


def test_the_dice_of_the_log():
    assert verify.assert_fair(VECTORS["logs"]["referee"]) == 5


def test_seeds_and_faces():
    for vector in VECTORS["seeds"]:
        id, secret = vector["command_id"], bytes.fromhex(vector["secret"])
        covered = sources.covered_seed(secret, vector["member"], vector["nonce"])
        dice = sources.CommittedDice(covered, id)
        assert covered.hex() == vector["covered"]
        assert dice.open.hex() == verify.sha(vector["covered"]) == vector["open"]
        assert (
            sources.commitment_to(dice.open) == verify.sha(vector["open"]) == vector["commitment"]
        )
        assert list(islice(verify.words(vector["open"], id), 10)) == vector["public_words"]
        assert [dice.public(sides) for sides in vector["sides"]] == vector["public_faces"]
        assert [dice.hidden(sides) for sides in vector["sides"]] == vector["hidden_faces"]


def test_words_that_are_thrown_away():
    for vector in VECTORS["faces"]:
        assert sources.face(iter(vector["words"]), vector["sides"]) == vector["face"]


if __name__ == "__main__":  # After a change to an event: python -m tests.domain.log.test_format
    page = (DOCS / "log-format.md").read_text()
    for heading, table in zip(("Type", "Record"), rows(), strict=True):
        top = f"| {heading} | Fields |\n|---|---|\n"
        before, _, rest = page.partition(top)
        page = before + top + "\n".join(table) + rest[rest.index("\n\n") :]
    (DOCS / "log-format.md").write_text(page)
