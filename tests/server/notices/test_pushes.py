"""Web Push from real servers, to a push service on loopback."""

import asyncio
import subprocess
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from server.notices import pushes, sender, web_push
from server.notices.devices import MAX_DEVICES, BrowserKeys, QuietHours
from server.runtime.clock import Clock
from server.runtime.settings import Settings
from server.serve import running
from server.storage import keys
from tests.support.pushes import Browser, Phone, decoded, encoded
from tests.support.receivers import TOKEN, eventually
from tests.support.server import HOST_KEY, RedisServer, Seat, as_host, free_port


class Hands(Clock):
    ahead = timedelta()

    def now(self):
        return super().now() + self.ahead


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture
def clock():
    return Hands()


@pytest.fixture
def redis(store):
    with store.client() as redis:
        redis.flushall()
        yield redis


@pytest.fixture
def serving(tmp_path, store, redis, clock, monkeypatch):
    """Servers in this process, so that their waits can be short."""
    monkeypatch.setenv("HARDTACK_HOST_KEY", HOST_KEY)
    monkeypatch.setattr(sender, "BACK_OFF", (0.01,) * 3)
    monkeypatch.setattr(sender, "SWEEP_SECONDS", 0.02)
    monkeypatch.setattr(pushes, "BREATH_SECONDS", 0.01)

    @asynccontextmanager
    async def serve():
        port = free_port()
        place = (tmp_path / str(port), store.url, "127.0.0.1", port, None, False)
        settings = Settings(*place, allow_private_webhooks=True, rate_limit=0, backups=0)
        async with running(settings, clock):
            yield SimpleNamespace(url=f"http://127.0.0.1:{port}")

    return serve


@pytest.fixture
async def phones():
    async with AsyncExitStack() as stack:
        yield [await stack.enter_async_context(Phone().listening()) for _ in range(3)]


@pytest.fixture
async def ref(http, phones, serving):
    async with serving() as server:
        yield await Seat.found(http, server)


async def whisper(ref, to="Ann"):
    return (await ref.send("post.write", text="swordfish", to=[to]))["seq"]


async def hears(phone, ref):
    """A whisper arrives alone, so nothing had been waiting, or was sent before it."""
    seq = await whisper(ref)
    assert (await phone.next())["body"] == f"Referee whispers to you in entry {seq}."


async def has_none(redis, seat):
    async def is_unlisted():
        return not redis.sismember(keys.PUSHED, seat.campaign)

    await eventually(is_unlisted)
    assert not redis.exists(keys.key(seat.campaign, keys.DEVICES))


def test_encryption_gives_the_example_of_rfc_8291():
    to = BrowserKeys(
        "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
        "BTBZMqHH6r4Tts7J_aSIgg",
    )
    ours, salt = "yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw", decoded("DGv6ra1nlYgDCS1FRnbzlw")
    text = b"When I grow up, I want to be a watermelon"
    assert encoded(web_push.encrypted(text, to, ours, salt)) == (
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWA"
        "mS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxs"
        "j_Qulcy4a-fN"
    )
    assert web_push.encrypted(text, to)[:86] != web_push.encrypted(text, to)[:86]


def test_a_server_starts_without_the_cryptography():
    check = "import sys, server.serve; sys.exit('cryptography.hazmat' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


@pytest.mark.parametrize(
    ("start", "end", "at", "is_quiet"),
    [
        ("22:00", "08:00", "2027-03-27T07:30", True),
        ("22:00", "08:00", "2027-03-28T07:30", False),
        ("22:00", "08:00", "2027-03-28T21:00", True),
        ("09:00", "17:00", "2027-01-01T09:00", True),
        ("09:00", "17:00", "2027-01-01T17:00", False),
    ],
)
def test_quiet_hours_follow_the_members_clocks(start, end, at, is_quiet):
    moment = datetime.fromisoformat(at).replace(tzinfo=UTC)
    assert QuietHours(start, end, "Europe/London").hold(moment) == is_quiet


async def test_a_round_of_play_by_post(ref, phones, clock, http):
    (hers, his, refs), ann, bob = phones, await ref.invite("Ann"), await ref.invite("Bob")
    for phone, seat in zip(phones, (ann, bob, ref), strict=True):
        await phone.turn_on(seat)
    await ref.send("pace.set", span="1 day", reminders=["2h"])
    post = (await ref.send("post.write", text="Well?", awaits=["Ann", "Bob"]))["seq"]
    turn = await hers.next()
    assert turn["title"] == (await his.next())["title"] == "Your turn · Test"
    assert turn["link"] == f"#campaign={ref.campaign}&post={post}&member={ann.member}"

    await bob.send("post.write", text="I wait.")
    clock.ahead = timedelta(hours=23)
    reminder = await hers.next()
    assert reminder["body"] == f"Time is running out.\n{turn['body']}"
    assert (reminder["tag"], reminder["due"]) == (turn["tag"], turn["due"])
    first, second, other = (each.headers for each, _ in (*hers.requests, *his.requests))
    assert first["Topic"] == second["Topic"] != other["Topic"]
    assert int(second["TTL"]) <= 3600, "it is not kept past the deadline"

    await ann.send("post.write", text="I knock.")
    assert (await refs.next())["body"].startswith(f"Everyone has answered entry {post}.")
    await hears(hers, ref)
    assert [len(each.requests) for each in phones] == [3, 1, 1]
    _, figures = await as_host(http, ref, "GET", "../metrics")
    assert b'hardtack_deliveries_total{kind="push",outcome="delivered"' in figures


async def test_quiet_hours_hold_what_comes_and_send_what_still_stands(ref, phones, clock):
    (hers, _, refs), ann, now = phones, await ref.invite("Ann"), clock.now() + timedelta(hours=9)
    start, end = (f"{now + timedelta(hours=each):%H:%M}" for each in (-1, 1))
    device = await hers.turn_on(ann, quiet={"start": start, "end": end, "zone": "Asia/Tokyo"})
    await refs.turn_on(ref)
    kept, taken_back = await whisper(ref), await whisper(ref)
    await ref.send("post.retract", post=taken_back)
    await ref.send("post.write", text="Well?", awaits=["Ann"])
    await ann.send("post.write", text="I knock.")
    await refs.next()
    assert (await ann.call("POST", f"devices/{device}/tests"))[1]["accepted"]
    assert "This is a test" in (await hers.next())["body"]
    clock.ahead = timedelta(hours=2)
    assert (await hers.next())["body"] == f"Referee whispers to you in entry {kept}."


async def test_what_each_answer_leads_to(ref, phones, clock, redis):
    (phone, stalled, _), ann = phones, await ref.invite("Ann")
    stalled.script = ["stall"]
    await stalled.turn_on(ann)
    await phone.turn_on(ann)
    phone.script = [503, (307, {"Location": stalled.url})]
    await hears(phone, ref)
    await stalled.asked(1)

    phone.script = [413]
    await whisper(ref)
    assert (await phone.next())["body"] == "There is news for you."

    async def has_problem(status):
        problems = [each["problem"] for each in (await ann.get("devices"))["devices"]]
        return f"It answered {status}." in problems

    phone.script = [(429, {"Retry-After": "7200"})]
    await whisper(ref)
    await eventually(lambda: has_problem(429))
    await whisper(ref)
    clock.ahead = timedelta(hours=2)
    assert (await phone.next())["body"].count("whispers") == 2

    phone.script = [500, 500, 500, 502]
    await whisper(ref)
    await eventually(lambda: has_problem(502))
    await hears(phone, ref)

    assert len(stalled.requests) == 1
    phone.script, stalled.script = [404], [410]
    stalled.released.set()
    await whisper(ref)
    await has_none(redis, ref)


@pytest.mark.parametrize("ending", ["tokens.revoke", "tokens.reissue", "member.remove"])
async def test_a_device_ends_with_its_token_and_what_it_held_is_not_sent(
    ref, phones, clock, redis, ending
):
    phone, ann = phones[0], await ref.invite("Ann")
    phone.script = [(429, {"Retry-After": "600"})]
    await phone.turn_on(ann)
    await whisper(ref)

    async def is_held():
        return (await ann.get("devices"))["devices"][0]["problem"]

    await eventually(is_held)
    await ref.send(ending, member="Ann")
    clock.ahead = timedelta(hours=1)
    await has_none(redis, ref)
    assert len(phone.requests) == 1


async def test_servers_on_one_redis_send_once_and_go_on_after_a_restart(
    http, phones, serving, clock
):
    phone = phones[0]
    async with serving() as one, serving() as other:
        ref = await Seat.found(http, one)
        ann = await ref.invite("Ann")
        await phone.turn_on(ann.on(other))
        for server in (one, other) * 3:
            await hears(phone, ref.on(server))
        phone.script = [(503, {"Retry-After": "600"})]
        held = await whisper(ref)

        async def is_held():
            return (await ann.get("devices"))["devices"][0]["problem"]

        await eventually(is_held)
    clock.ahead = timedelta(hours=1)
    async with serving():
        assert str(held) in (await phone.next())["body"]
    assert len(phone.requests) == 8


async def test_a_backup_carries_devices_and_their_key_and_no_other_copy_does(
    http, phones, serving, redis
):
    old, new, _ = phones
    async with serving() as server:
        ref = await Seat.found(http, server)
        ann = await ref.invite("Ann")
        await old.turn_on(ann)
        await hears(old, ref)
        _, backup = await as_host(http, server, "GET", "backup")
        export = await ref.export()
        assert TOKEN.encode() not in export and TOKEN not in str(await ann.get("devices"))
        assert (await ref.call("POST", "forks"))[0] == 201
        assert (await as_host(http, server, "POST", "imports", export))[0] == 201
        assert redis.keys(keys.key("*", keys.DEVICES)) == [
            keys.key(ref.campaign, keys.DEVICES).encode()
        ]

    async def restore(query=""):
        path = f"restores?campaign={ref.campaign}{query}"
        assert (await as_host(http, server, "POST", path, backup))[0] == 201

    redis.flushall()
    async with serving() as server:
        await restore()
        assert (await ann.on(server).get("devices"))["server_key"] == old.server_key
        await hears(old, ref.on(server))

    redis.flushall()
    async with serving() as server:
        ref, ann, native = ref.on(server), ann.on(server), await Seat.found(http, server)
        its_own = (await native.get("devices"))["server_key"]
        await restore()
        assert (await ann.get("devices"))["server_key"] == its_own != old.server_key
        await hears(old, ref)
        await old.turn_on(native)

        assert (await ann.call("DELETE", f"devices/{await old.turn_on(ann)}"))[0] == 204
        await new.turn_on(ann)
        await restore("&replace=true")
        assert len((await ann.get("devices"))["devices"]) == 1
        await hears(new, ref)


async def test_a_members_oldest_device_makes_way(ref):
    browsers = [Browser(f"{ref.url}/{each}") for each in range(MAX_DEVICES + 1)]
    ids = []
    for each in (*browsers, browsers[-1]):
        ids.append((await ref.call("POST", "devices", json=each.subscription))[1]["id"])
        await asyncio.sleep(0.002)  # They are told apart by the millisecond.
    assert [each["id"] for each in (await ref.get("devices"))["devices"]] == ids[1:-1]


async def test_bad_subscriptions_are_refused(referee, phones):
    """Nothing is dialled: this server allows no private address, and none of these is stored."""
    good = Browser("https://push.invalid/a").subscription
    for change, code in [
        ({"endpoint": phones[0].url.replace("http:", "https:")}, "forbidden"),
        ({"endpoint": "https://localhost/a"}, "forbidden"),
        ({"endpoint": "http://push.invalid/a"}, "malformed"),
        ({"endpoint": "https://ann:pw@push.invalid/a"}, "malformed"),
        ({"endpoint": "https://push.invalid/a\nb"}, "malformed"),
        ({"keys": good["keys"] | {"p256dh": encoded(b"\x04" * 65)}}, "malformed"),
        ({"keys": good["keys"] | {"auth": "A"}}, "malformed"),
        ({"quiet": {"start": "22:00", "end": "24:00", "zone": "UTC"}}, "malformed"),
        ({"quiet": {"start": "22:00", "end": "08:00", "zone": "Europe"}}, "malformed"),
        ({"server_key": good["keys"]["p256dh"]}, "illegal"),
        ({"server_key": "present"}, "illegal"),
    ]:
        assert (await referee.call("POST", "devices", json=good | change))[1]["code"] == code
    assert (await referee.get("devices"))["devices"] == []
