"""Keeping a member's URL from pointing the server at the host's own network."""

import socket
from ipaddress import IPv6Address, ip_address, ip_network

from aiohttp import AddrInfoType
from yarl import URL

from domain.text.refusal import Refused, require

# IPv6 ranges that carry an IPv4 address inside, which `is_global` does not look into.
_TUNNELS = tuple(
    map(ip_network, ("::/96", "::ffff:0:0/96", "64:ff9b::/96", "2002::/16", "2001::/32"))
)
_GLOBAL_UNICAST = ip_network("2000::/3")

DISCORD_DOMAINS = ("discord.com", "discordapp.com")

PRIVATE = (
    "That address is private or on this machine. The host can allow such webhooks with "
    "--allow-private-webhooks."
)


class PrivateTarget(OSError):
    pass


def is_public(host: str) -> bool:
    address = ip_address(host.partition("%")[0])
    if isinstance(address, IPv6Address) and (
        address not in _GLOBAL_UNICAST or any(address in each for each in _TUNNELS)
    ):
        return False
    return address.is_global and not address.is_multicast


def public_socket(target: AddrInfoType) -> socket.socket:
    """It sees the address about to be dialled, so no name can resolve its way past it."""
    family, kind, protocol, _, address = target
    if not is_public(str(address[0])):
        raise PrivateTarget(PRIVATE)
    return socket.socket(family, kind, protocol)


def vet_url(text: str, may_go_private: bool, about: str = "url") -> str:
    try:
        url = URL(text.strip())
        host = (url.raw_host or "").rstrip(".") if url.port else ""
    except ValueError as error:
        raise Refused("malformed", f"That is not a URL: {error}.", about=about) from None
    require(
        url.scheme in ("http", "https") and host,
        "The URL must begin https:// or http://.",
        "malformed",
        about=about,
    )
    try:
        is_private = not is_public(host)
    except ValueError:
        is_private = host.rpartition(".")[2] == "localhost"
    require(may_go_private or not is_private, PRIVATE, "forbidden")
    return str(url.with_fragment(None))


def is_discord(url: str) -> bool:
    parts = URL(url)
    domain = ".".join((parts.host or "").rstrip(".").split(".")[-2:])
    return domain in DISCORD_DOMAINS and "/webhooks/" in parts.path
