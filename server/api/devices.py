"""The browsers on which a member is notified. Each member sees only their own."""

from hashlib import sha256
from zoneinfo import ZoneInfo

from msgspec.structs import replace
from yarl import URL

from domain.text.refusal import Refused, require
from server.api.http import Call
from server.notices.devices import MAX_DEVICES, Device, Devices, DeviceStatus, Subscription, Tested
from server.notices.guard import vet_url
from server.notices.hooks import Progress
from server.storage.keys import key

MAX_TESTS = 5
"""For each member, in a minute."""

_COUNT = """#!lua
local count = redis.call('INCR', KEYS[1])
redis.call('EXPIRE', KEYS[1], 60, 'NX')
return count
"""


def _status(device: Device, progress: Progress) -> DeviceStatus:
    host, delivered_at = URL(device.endpoint).host or "", progress.delivered_at
    return DeviceStatus(
        device.id, host, device.quiet, device.added_at, delivered_at, progress.problem
    )


async def _mine(call: Call) -> list[tuple[Device, Progress]]:
    """The oldest first. Those that an earlier token added are removed."""
    store, campaign, mine = call.services.pushes.store, call.seat.campaign, []
    for device, progress in await store.all(campaign.id):
        if device.member != call.seat.member.id:
            continue
        if device.revocations < call.seat.member.revocations:
            await store.remove(campaign.id, device.id)
        else:
            mine.append((device, progress))
    return sorted(mine, key=lambda each: each[0].added_at)


async def listing(call: Call) -> Devices:
    """The key to subscribe with, and the devices on which you are notified."""
    mine = [_status(*each) for each in await _mine(call)]
    return Devices(await call.services.pushes.keyring.present(), mine)


def _vet(asked: Subscription, may_go_private: bool) -> None:
    url = URL(vet_url(asked.endpoint, may_go_private, "endpoint"))
    require(
        (url.scheme == "https" or may_go_private) and url.user is None and url.password is None,
        "A push service's address begins https://, and has no name or password in it.",
        "malformed",
        about="endpoint",
    )
    try:
        ZoneInfo(asked.quiet.zone if asked.quiet else "UTC")
    except (LookupError, ValueError, OSError):
        raise Refused("malformed", "This server does not know that time zone.", "quiet") from None


async def add(call: Call) -> DeviceStatus:
    """Be notified on a browser, by Web Push. The same endpoint again changes its settings."""
    asked: Subscription = call.body
    pushes, campaign, me = call.services.pushes, call.seat.campaign, call.seat.member
    _vet(asked, pushes.may_go_private)
    device = Device(
        f"d{sha256(f'{me.id} {me.revocations} {asked.endpoint}'.encode()).hexdigest()[:16]}",
        me.id,
        me.revocations,
        asked.endpoint,
        asked.keys,
        asked.server_key or await pushes.keyring.present(),
        asked.quiet,
        pushes.campaigns.clock.stamp(),
    )
    try:
        await pushes.keyring.sealed(device, b"")
    except KeyError:
        why = "That subscription was made with another server's key. Make a new one."
        raise Refused("illegal", why, "server_key") from None
    except ValueError:
        raise Refused("malformed", "That is not a browser's subscription.", "keys") from None
    progress = Progress(campaign.state.seq)
    if known := next((each for each in await _mine(call) if each[0].id == device.id), None):
        device, progress = replace(device, added_at=known[0].added_at), known[1]
    # The page asks on every visit, and that need write nothing.
    if not known or known[0] != device:
        await pushes.store.add(campaign.id, device, progress)
        for oldest, _ in (await _mine(call))[:-MAX_DEVICES]:
            await pushes.store.remove(campaign.id, oldest.id)
        pushes.nudge(campaign.id)
    return _status(device, progress)


async def _named(call: Call) -> Device:
    for device, _ in await _mine(call):
        if device.id == call["device"]:
            return device
    raise Refused("not_found", "You have no such device.")


async def remove(call: Call) -> None:
    """Stop being notified on a device."""
    await call.services.pushes.store.remove(call.seat.campaign.id, (await _named(call)).id)


async def test(call: Call) -> Tested:
    """Send a device a notice now, even in its quiet hours."""
    device, campaign = await _named(call), call.seat.campaign
    count = call.services.logs.redis.register_script(_COUNT)
    require(
        await count([key(campaign.id, f"tests:{device.member}")]) <= MAX_TESTS,
        f"You can send {MAX_TESTS} test notices a minute at most.",
        "over_limit",
    )
    answer = await call.services.pushes.test(campaign, device)
    return Tested(answer.outcome == "delivered", answer.problem, answer.outcome == "gone")
