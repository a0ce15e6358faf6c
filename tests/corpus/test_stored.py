"""Whatever has been stored stays readable, with the meaning that it had."""

import json
import lzma

import pytest

from tests.corpus.stored import LIST, drift, stored_today, without_repeats
from tests.corpus.test_logs import FORMATS


@pytest.fixture(scope="module")
def today():
    return stored_today()


def test_the_list_holds_all_that_is_stored_today(today):
    listed = json.loads(LIST.read_text())
    assert list(drift(listed, today)) == []
    unlisted = [path for path, line in without_repeats(today).items() if listed.get(path) != line]
    assert not unlisted, "Run `python -m tests.corpus.stored`, and commit what it adds."


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_the_list_has_only_grown_since_each_release(today, folder):
    released = json.loads(lzma.decompress((folder / "stored.json.xz").read_bytes()))
    assert list(drift(released, today)) == []
    assert released.keys() <= json.loads(LIST.read_text()).keys()


HP = "trait regenerates .hp"
STATUS = "event status.changed .status"


@pytest.mark.parametrize(
    ("path", "change", "says"),
    [
        (HP, {"default": 5}, "had the default 3"),
        (HP, {"int le": 10}, "tighter le"),
        (HP, {"takes": ["str"]}, "no longer takes int"),
        (HP, {"required": True}, "now required"),
        (STATUS, {"takes": ['"alive"', '"dead"']}, "retired"),
        ("event post.written .text", {"str max_length": 9}, "tighter"),
        ("step strike .blow .attack .damage", {"default": "1d8"}, "1d6"),
        ("command desperate dice.roll .visibility", {"default": "blind"}, "public"),
        ("option desperate claims", {"default": "ask"}, "trust"),
        ("trait regenerates .speed", {"takes": ["int"], "required": True}, "needs a default"),
        ("trait regenerates", None, "is gone"),
    ],
)
def test_each_kind_of_drift_is_named(today, path, change, says):
    changed = today | {path: today.get(path, {}) | (change or {})}
    if change is None:
        del changed[path]
    (fault,) = drift(today, changed)
    assert fault.startswith(path) and says in fault


@pytest.mark.parametrize(
    ("path", "change"),
    [
        (HP, {"int le": 10**6}),
        (STATUS, {"takes": ["str"]}),
        ("trait regenerates .speed", {"takes": ["int"], "default": 1}),
    ],
)
def test_growth_is_no_drift(today, path, change):
    assert not list(drift(today, today | {path: today.get(path, {}) | change}))
