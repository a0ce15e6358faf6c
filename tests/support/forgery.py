"""Exports as plain JSON, and what a forger does to them."""

import io
import json

from projections.audit import audit
from projections.history.archive import Archive
from tests.support.verify import hash_of


def export(game, reader="ref"):
    return [json.loads(game.shown(reader, record.seq)) for record in game.records]


def rechained(entries):
    previous = "0" * 64
    for seq, entry in enumerate(entries, 1):
        entry["seq"] = seq
        previous = entry["hash"] = hash_of(entry, previous)
    return entries


def audited(entries, **how):
    return audit(Archive(io.BytesIO("\n".join(map(json.dumps, entries)).encode())), **how)


def event(entry, type):
    return next(each for each in entry["events"] if each["type"] == type)
