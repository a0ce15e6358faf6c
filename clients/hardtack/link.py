"""An invitation link: a server, a campaign, and the token of one seat in it."""

import re
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Self
from urllib.parse import parse_qs, urlencode, urlsplit

from hardtack.errors import BadLink

_PRINTABLE = re.compile(r"[!-~]+")


@dataclass(frozen=True)
class Link:
    server: str
    campaign: str
    token: str = field(repr=False)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Chat programs wrap links in quotes or angle brackets, so those are dropped."""
        address, _, fragment = text.strip().strip("<>\"'").partition("#")
        fields = parse_qs(fragment)
        campaign, token = (fields.get(name, [""])[0] for name in ("campaign", "token"))
        if not (_PRINTABLE.fullmatch(campaign) and _PRINTABLE.fullmatch(token)):
            raise BadLink(
                "bad_link",
                "That is not a whole invitation link, which ends in #campaign=…&token=…. "
                "In a shell, put it in quotes.",
            )
        return cls(server_address(address), campaign, token)

    def __str__(self) -> str:
        return f"{self.server}/#{urlencode({'campaign': self.campaign, 'token': self.token})}"


def server_address(url: str) -> str:
    """The address without its last slash, or `BadLink`."""
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or parts.query or parts.fragment or parts.username is not None:
        raise BadLink("bad_link", f"“{url}” is no server address, such as http://127.0.0.1:8420.")
    return url.rstrip("/")


def is_loopback(url: str) -> bool:
    """Whether the address means "this machine" to whoever opens it."""
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
