"""Nothing here is dialled but the test's own receiver."""

import pytest

from domain.text.refusal import Refused
from server.notices.guard import PRIVATE, is_discord, is_public, vet_url
from server.notices.hooks import Hook
from server.notices.post import client, post
from tests.support.receivers import Receiver

PRIVATE_HOSTS = (
    *("127.0.0.1", "0.0.0.0", "10.0.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "224.0.0.1"),
    *("[::1]", "[::]", "[fe80::1]", "[fd00::1]", "[ff0e::1]", "[::ffff:100.64.0.1]"),
    *("[64:ff9b::7f00:1]", "[2002:7f00:1::]", "localhost", "LOCALHOST.", "a.localhost"),
)


@pytest.mark.parametrize("host", PRIVATE_HOSTS)
def test_a_private_target_needs_the_hosts_leave(host):
    with pytest.raises(Refused, match="--allow-private-webhooks"):
        vet_url(f"http://{host}/x", may_go_private=False)
    assert vet_url(f"http://{host}/x", may_go_private=True).endswith("/x")


@pytest.mark.parametrize("url", ["", "example.org", "ftp://example.org", "http://", "http://a:b/"])
def test_only_a_web_address_will_do(url):
    with pytest.raises(Refused, match="URL"):
        vet_url(url, may_go_private=True)


def test_public_targets_pass():
    assert is_public("8.8.8.8") and is_public("2606:4700::1")
    assert vet_url(" https://example.org/a?b=1#c\n", False) == "https://example.org/a?b=1"


def test_discord_is_known_by_its_url():
    assert is_discord("https://ptb.discord.com/api/v10/webhooks/1/x")
    assert not is_discord("https://discord.com.example.org/api/webhooks/1/x")


async def test_the_address_is_checked_again_as_it_is_dialled():
    async with Receiver().listening() as receiver, client(False) as wary, client(True) as free:
        hook = Hook("w", "discord", receiver.url, None, "m1", 0, None, False, {}, ())
        answer = await post(wary, hook, "id", b"{}")
        assert (answer.outcome, answer.problem, receiver.requests) == ("gone", PRIVATE, [])
        assert (await post(free, hook, "id", b"{}")).outcome == "delivered"
