"""Adding, watching and removing webhooks. A referee sees them all, and a player their own."""

import secrets
from base64 import b64encode

from domain.catalogue.deciding import context_for
from domain.model.table import Member
from domain.text.refusal import Refused, require
from server.api.http import Call
from server.campaigns.presenting import require_types
from server.notices.guard import is_discord, vet_url
from server.notices.hooks import MAX_HOOKS, Created, Hook, Hooks, Progress, Status, Wanted, status
from server.storage.vault import fingerprint, fresh

MAX_EACH = 3


async def add(call: Call) -> Created:
    """Send the log to a URL from now on: signed, or as Discord messages."""
    wanted: Wanted = call.body
    store, campaign, me = call.services.webhooks.store, call.seat.campaign, call.seat.member
    context, head = context_for(campaign.state, me), campaign.state.seq
    require_types(wanted.types)
    url = vet_url(wanted.url, call.services.webhooks.may_go_private)
    kind = wanted.kind or ("discord" if is_discord(url) else "standard")
    reader = context.member(wanted.member) if wanted.member else me if wanted.personal else None
    pinged = {context.member(name).id: user for name, user in wanted.mentions.items()}
    others = {*pinged, *([reader.id] if reader else [])} - {me.id}
    require(
        me.is_referee or not others, "Your webhook can read as, and ping, only you.", "forbidden"
    )
    is_discords = pinged or wanted.personal
    require(
        kind == "discord" or not is_discords,
        "Mentions and personal messages are for Discord.",
        "malformed",
        about=("mentions", "personal"),
    )
    require(
        kind == "standard" or not wanted.types,
        "Types of event cannot be chosen for Discord.",
        "malformed",
        about="types",
    )
    require((wanted.after or 0) <= head, f"The log ends at entry {head}.", "not_found")
    hooks = await store.all(campaign.id)
    id = f"w{fingerprint(f'{me.id} {wanted.id or fresh()}')[:8]}"
    for hook, progress in hooks:
        if (hook.id, hook.owner) == (id, me.id):
            return Created(status(hook, progress, campaign.state), hook.secret)
        require(hook.id != id, "That id cannot be used. Send a new one.", "id_reused")
    require(len(hooks) < MAX_HOOKS, f"A campaign has {MAX_HOOKS} webhooks at most.", "over_limit")
    mine = sum(hook.owner == me.id for hook, _ in hooks)
    require(me.is_referee or mine < MAX_EACH, f"A player has {MAX_EACH} at most.", "over_limit")

    secret = f"whsec_{b64encode(secrets.token_bytes(32)).decode()}" if kind == "standard" else None
    hook = Hook(
        id,
        kind,
        url,
        secret,
        me.id,
        me.revocations,
        reader.id if reader else None,
        wanted.personal,
        pinged,
        wanted.types,
        member_revocations=reader.revocations if reader else 0,
        below_referee=not (wanted.personal or (reader and reader.is_referee)),
    )
    progress = Progress(head if wanted.after is None else wanted.after)
    await store.add(campaign.id, hook, progress)
    call.services.webhooks.nudge(campaign.id)
    return Created(status(hook, progress, campaign.state), secret)


def _is_theirs(hook: Hook, me: Member) -> bool:
    return me.is_referee or hook.owner == me.id


async def listing(call: Call) -> Hooks:
    """Each webhook's place in the log, and what is holding it up."""
    campaign, me = call.seat.campaign, call.seat.member
    hooks = await call.services.webhooks.store.all(campaign.id)
    return Hooks([status(*each, campaign.state) for each in hooks if _is_theirs(each[0], me)])


async def _named(call: Call) -> tuple[Hook, Progress]:
    for hook, progress in await call.services.webhooks.store.all(call.seat.campaign.id):
        if hook.id == call["webhook"] and _is_theirs(hook, call.seat.member):
            return hook, progress
    raise Refused("not_found", "You have no such webhook.")


async def remove(call: Call) -> None:
    """Remove a webhook."""
    hook, _ = await _named(call)
    await call.services.webhooks.store.remove(call.seat.campaign.id, hook.id)


async def redeliver(call: Call) -> Status:
    """Try again now, switching it back on if need be, from where it stands or from `after`."""
    (hook, old), campaign = await _named(call), call.seat.campaign
    after, head = call.body.after, campaign.state.seq
    require((after or 0) <= head, f"The log ends at entry {head}.", "not_found")
    progress = Progress(old.cursor, old.part) if after is None else Progress(after)
    await call.services.webhooks.store.reset(campaign.id, hook.id, progress)
    call.services.webhooks.nudge(campaign.id)
    return status(hook, progress, campaign.state)
