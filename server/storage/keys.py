"""Where things are in Redis. A campaign's keys share a `{id}` tag, and so a Cluster slot."""

CAMPAIGNS = "hardtack:campaigns"
"""A set of every campaign's id."""
HOOKED = "hardtack:hooked"
"""A set of the campaigns that have a webhook."""
PUSHED = "hardtack:pushed"
"""A set of the campaigns that have a device to notify."""
PUSH_KEYS = "hardtack:push-keys"
"""The keys that sign Web Push. Each campaign's part of a backup has them, under this name."""
BACKUP = "hardtack:backup"
"""The id of the server that takes the daily backup."""
STORE = "hardtack:store"
"""An id, by which a data folder notices that its Redis is another, or has been emptied."""
REPLICA = "replica"
"""Under a tag for each primary: that it has had a replica, and since when that is away."""
NEWS = "hardtack:news"
"""A channel on which servers name the campaigns that they have appended to."""


def key(campaign: str, part: str) -> str:
    return f"hardtack:{{{campaign}}}:{part}"


def dice_field(dice_key: str) -> str:
    """Where a vault keeps a dice secret."""
    return f"dice:{dice_key}"


# Durable.
LOG = "log"
VAULT = "vault"
IMAGES = "images"
WEBHOOKS = "webhooks"
DEVICES = "devices"
BESIDE_THE_LOG = (VAULT, IMAGES, WEBHOOKS, DEVICES)
LISTINGS = {WEBHOOKS: HOOKED, DEVICES: PUSHED}
"""For each part that the server sends for, the set of the campaigns that have it."""

# Disposable: delete any of them and it is rebuilt.
COMMANDS = "commands"
SNAPSHOTS = "snapshots"
MARKS = "marks"
THREADS = "threads"
SEARCH = "search"
DAMAGE = "damage"
DISPOSABLE = (COMMANDS, SNAPSHOTS, MARKS, THREADS, SEARCH, DAMAGE)
