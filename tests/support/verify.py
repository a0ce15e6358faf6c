"""The chain and the dice, checked from the log format alone, with none of the product's code."""

import hashlib
import hmac
import struct

import rfc8785


def sealed(event):
    if "audience" not in event:
        return event
    return {"type": "sealed", "digest": hashlib.sha256(rfc8785.dumps(event)).hexdigest()}


def hash_of(entry, previous):
    body = {key: value for key, value in entry.items() if key not in ("hash", "text")}
    body["events"] = [sealed(event) for event in entry["events"]]
    return hashlib.sha256(previous.encode() + rfc8785.dumps(body)).hexdigest()


def assert_chained(entries):
    previous = "0" * 64
    for seq, entry in enumerate(entries, 1):
        assert (entry["seq"], entry["hash"]) == (seq, hash_of(entry, previous))
        previous = entry["hash"]


def words(seed, command_id):
    for block in range(10**6):
        digest = hmac.digest(bytes.fromhex(seed), f"{block}:{command_id}".encode(), "sha256")
        yield from struct.unpack(">8I", digest)


def sha(seed):
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def assert_fair(entries):
    """Of a referee's log. Gives the number of faces checked."""
    standing, checked = {}, 0
    for entry in entries:
        by_type = {event["type"]: event for event in entry["events"]}
        streams = {}
        if opened := by_type.get("seed.opened"):
            assert sha(opened["open"]) == standing[entry["actor"]]
            streams[False] = words(opened["open"], entry["id"])
        if uncovered := by_type.get("seed.uncovered"):
            assert sha(uncovered["covered"]) == opened["open"]
            streams[True] = words(uncovered["covered"], entry["id"])
        for event in entry["events"]:
            if event["type"] in ("seed.opened", "seed.committed"):
                standing[event["member"]] = event["commitment"]
            if event["type"] == "dice.rolled" and not event.get("by_hand"):
                for throw in event["dice"]:
                    sides = throw["sides"]
                    fair = (w for w in streams["audience" in event] if w < 2**32 - 2**32 % sides)
                    assert throw["faces"] == [next(fair) % sides + 1 for _ in throw["faces"]]
                    checked += len(throw["faces"])
    return checked
