import asyncio
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Stage

import hardtack
from tests.support.server import HOST_KEY, free_port


async def found(server):
    async with hardtack.Host(server.url, HOST_KEY) as host:
        return (await host.create_campaign("Test", "desperate", referee="Gil")).link


@pytest.fixture
async def campaign(server):
    async with hardtack.connect(str(await found(server))) as campaign:
        yield campaign


@asynccontextmanager
async def through(handler, link):
    """The same seat, reached by way of a test's own handler."""
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", handler)
    async with Stage(app, host="127.0.0.1") as stage:
        detour = replace(link, server=f"http://127.0.0.1:{stage.port}")
        async with hardtack.connect(detour, patience=10) as campaign:
            yield campaign


async def test_a_refusal_has_the_servers_code_and_sentence(campaign):
    with pytest.raises(hardtack.Refused) as caught:
        await campaign.send("dice.rol", expression="2d6")
    assert caught.value.code == "unknown_command"
    assert "dice.roll" in caught.value.detail


async def test_every_reader_checks_the_same_chain_whatever_is_sealed(campaign):
    ann = await campaign.invite("Ann")
    await campaign.send("post.write", text='\u2028 "é" \x7f\x1b \\ 🎲', as_="Ann")
    last = await campaign.send("dice.roll", expression="2d6", visibility="blind")
    async with hardtack.connect(ann.link) as player:
        for reader, rolls in ((campaign, 1), (player, 0)):
            async with aclosing(reader.follow()) as feed:
                entries = [await anext(feed) for _ in range(last.seq)]
            assert entries[-1].hash == last.hash
            assert len(entries[-1].of_type("dice.rolled")) == rolls
            assert '> "é"' in entries[-2].text


async def test_following_resumes_across_a_killed_server(own_server):
    link = await found(own_server)
    async with hardtack.connect(link) as campaign, aclosing(campaign.watch()) as feed:
        assert (await anext(feed)).seq == 1
        assert await anext(feed) == hardtack.Live(1)
        own_server.kill()
        assert isinstance(await anext(feed), hardtack.Disconnected)
        sending = asyncio.create_task(campaign.send("post.write", text="Still here?"))
        await asyncio.to_thread(own_server.start)
        sent = await sending
        assert [(await anext(feed)).seq, await anext(feed)] == [sent.seq, hardtack.Live(2)]


@pytest.mark.parametrize("after", [hardtack.Head(1, "f" * 64), hardtack.Head(9, "f" * 64), 9])
async def test_a_head_that_the_log_lacks_is_raised(campaign, after):
    with pytest.raises(hardtack.HistoryChanged):
        await anext(campaign.follow(after))


@pytest.mark.parametrize("harm", ["altered", "dropped", "repeated"])
async def test_a_broken_chain_is_raised_before_the_bad_entry_is_yielded(campaign, harm):
    for _ in range(2):
        await campaign.send("dice.roll", expression="2d6")
    first, second, third = (each.json for each in (await campaign.entries()).entries)
    bad = {"altered": second | {"actor": "m9"}, "dropped": third, "repeated": first}[harm]

    async def serve(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.receive()
        await socket.send_json({"op": "entries", "entries": [first, bad]})
        await socket.receive()
        return socket

    async with through(serve, campaign.link) as misled:
        feed = misled.follow()
        assert (await anext(feed)).seq == 1
        with pytest.raises(hardtack.BrokenChain):
            await anext(feed)


async def test_a_command_whose_answers_are_lost_happens_once(campaign):
    answers = iter(["cut", 503, 429, 200])

    async def unreliable(request):
        if request.method == "GET":
            return web.json_response(await campaign.view("commitment"))
        entry, status = await campaign.submit(await request.json()), next(answers)
        if status == "cut":
            request.transport.abort()
            return web.Response()
        return web.json_response(entry.json if status == 200 else None, status=status)

    async with through(unreliable, campaign.link) as shaky:
        entry = await shaky.send("dice.roll", expression="2d6")
    assert await campaign.head() == (2, entry.hash)
    assert next(answers, None) is None


async def test_an_invitation_in_doubt_is_sent_again_under_its_id(campaign):
    seen = []

    async def cut(request):
        seen.append((await request.json())["id"])
        request.transport.abort()
        return web.Response()

    async with through(cut, campaign.link) as shaky:
        with pytest.raises(hardtack.Unreachable, match="may have been carried out"):
            await shaky.invite("Ann")
    assert len(seen) > 1 and len(set(seen)) == 1


async def test_following_gives_up_on_a_wrong_token_or_address(campaign):
    async with hardtack.connect(replace(campaign.link, token="wrong")) as stranger:
        with pytest.raises(hardtack.Refused):
            await anext(stranger.follow())
    nowhere = replace(campaign.link, server=f"http://127.0.0.1:{free_port()}")
    async with hardtack.connect(nowhere, patience=0) as lost:
        with pytest.raises(hardtack.Unreachable):
            await anext(lost.follow())


def test_a_link_survives_pasting_and_keeps_its_token_out_of_logs():
    link = hardtack.Link.parse(" <https://games.example/ht/#campaign=c1&token=s3cret>\r\n")
    assert link == hardtack.Link("https://games.example/ht", "c1", "s3cret")
    assert hardtack.Link.parse(str(link)) == link
    assert "s3cret" not in repr(link)


@pytest.mark.parametrize(
    "text", ["", "http://h/#campaign=c", "h/#campaign=c&token=t", "http://h:x/#campaign=c&token=t"]
)
def test_half_a_link_is_refused(text):
    with pytest.raises(hardtack.BadLink):
        hardtack.Link.parse(text)
