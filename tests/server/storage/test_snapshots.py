"""What is kept to save replaying must never change an answer."""

import zlib

import pytest

from server.archives.jobs import admit
from server.storage.history import unpacked
from tests.bench.moves import write_export
from tests.server.archives.test_archives import as_host, seated
from tests.support.server import Seat


async def aged(http, server, days):
    """On this campaign's day `n`, the log has `n` entries."""
    referee = await Seat.found(http, server)
    socket = await referee.socket()
    for _ in range(days - 1):
        await socket.send("time.advance", days=1)
    return referee


def key_of(seat):
    return f"hardtack:{{{seat.campaign}}}:snapshots"


def snapshots(server, seat):
    stored = server.redis().hgetall(key_of(seat))
    del stored[b"build"]
    return {field: unpacked(zlib.decompress(value)) for field, value in stored.items()}


async def day(seat, at):
    return (await seat.view("campaign", at=at))["day"]


async def test_imports_forks_and_restores_come_with_the_snapshots_that_replay_makes(
    http, own_server
):
    referee = await aged(http, own_server, 520)
    _, backup = await as_host(http, own_server, "GET", "backup")
    own_server.redis().delete(key_of(referee))
    own_server.stop()
    own_server.start()
    export = await referee.export()
    replayed = snapshots(own_server, referee)
    assert sorted(each.seq for each in replayed.values()) == [250, 500]

    _, imported = await as_host(http, own_server, "POST", "imports", export)
    _, forked = await referee.call("POST", "forks", json={})
    assert (await as_host(http, own_server, "POST", "restores?replace=true", backup))[0] == 201
    for seat in (referee, seated(http, own_server, imported), seated(http, own_server, forked)):
        assert snapshots(own_server, seat) == replayed
        assert own_server.redis().ttl(key_of(seat)) == -1

    # Packed otherwise, a snapshot shows that the fork took it and did not replay.
    field = min(replayed, key=lambda each: replayed[each].seq)
    marked = zlib.compress(zlib.decompress(own_server.redis().hget(key_of(referee), field)), 0)
    own_server.redis().hset(key_of(referee), field, marked)
    _, early = await referee.call("POST", "forks", json={"at": 300})
    early = seated(http, own_server, early)
    assert snapshots(own_server, early) == {field: replayed[field]}
    assert own_server.redis().hget(key_of(early), field) == marked
    assert not own_server.redis().keys("*incoming*")


def test_the_audit_of_an_import_writes_its_snapshots(tmp_path):
    _, state, _ = write_export(tmp_path / "export", 500)
    admit(tmp_path / "export", tmp_path)
    made = [unpacked(zlib.decompress(each.read_bytes())) for each in tmp_path.glob("snapshots/*")]
    assert sorted(each.seq for each in made) == [250, 500] and state in made


@pytest.mark.parametrize("harm", ["junk", "cut short", "misplaced"])
async def test_a_damaged_snapshot_is_passed_over_and_made_again(http, own_server, harm):
    referee, redis = await aged(http, own_server, 520), own_server.redis()
    assert [await day(referee, at) for at in (250, 500)] == [250, 500]
    sound = snapshots(own_server, referee)
    first, second = sorted(sound, key=lambda field: sound[field].seq)
    damaged = {
        "junk": zlib.compress(b"junk"),
        "cut short": redis.hget(key_of(referee), second)[:-9],
        "misplaced": redis.hget(key_of(referee), first),
    }
    redis.hset(key_of(referee), second, damaged[harm])
    assert await day(referee, 510) == 510
    assert snapshots(own_server, referee) == sound


async def test_a_state_asked_for_before_a_restore_is_not_given_after_it(http, own_server):
    referee = await aged(http, own_server, 3)
    _, backup = await as_host(http, own_server, "GET", "backup")
    for _ in range(3):
        await referee.send("time.advance", days=10)
    assert await day(referee, 5) == 23
    assert (await as_host(http, own_server, "POST", "restores?replace=true", backup))[0] == 201
    for _ in range(3):
        await referee.send("time.advance", days=1)
    assert [await day(referee, at) for at in (5, 6)] == [4, 5]
