import re

from domain.catalogue.discovery import GAMES
from tests.support.server import Seat, Server, events
from tests.support.verify import assert_fair

LINK = re.compile(r"campaign=(\w+)&token=([\w-]+)")


async def test_each_demo_is_played_once_with_real_dice_and_its_links_work(http, tmp_path):
    server = Server(tmp_path, "--demo")
    with server:
        links = LINK.findall(server.out)
    with server:
        assert LINK.findall(server.out) == links
        referees = dict(reversed(links))
        assert len(referees) == len(GAMES)
        for campaign, token in referees.items():
            log = await (referee := Seat(http, server.url, campaign, "m1", token)).log()
            assert (await referee.get("audit"))["problem"] is None
            assert any(events(entry, "post.written") for entry in log)
            assert assert_fair(log) > 5
