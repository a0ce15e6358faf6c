import asyncio

from aiohttp import WSMsgType

from tests.support.pictures import PNG
from tests.support.server import HOST_KEY, Seat


async def test_a_reissue_closes_the_old_sockets_at_once_and_keeps_the_seat(referee):
    ann = await referee.invite("Ann")
    socket = await ann.socket()
    status, issued = await referee.call("POST", f"members/{ann.member}/token")
    assert (status, issued["id"]) == (201, ann.member)
    assert (await socket.receive())["code"] == "unauthorized"
    async with asyncio.timeout(10):
        assert (await socket.ws.receive()).type is WSMsgType.CLOSE
    assert (await ann.call("GET", "entries"))[0] == 401
    ann.token = issued["token"]
    assert (await ann.view("campaign"))["me"]["name"] == "Ann"
    async with referee.request("DELETE", f"members/{ann.member}/token") as response:
        assert response.status == 204
    assert (await ann.attempt("post.write", text="hi"))[0] == 401


async def test_the_host_reissues_a_referees_token_and_a_player_cannot(http, server, referee):
    ann = await referee.invite("Ann")
    assert (await ann.call("POST", "members/m1/token"))[0] == 403
    host = Seat(http, server.url, referee.campaign, "", HOST_KEY)
    _, issued = await host.call("POST", "members/m1/token")
    assert (await referee.call("GET", "entries"))[0] == 401
    referee.token = issued["token"]
    assert (await referee.log())[-1]["actor"] == "server"
    assert (await host.call("GET", "entries"))[0] == 401


async def test_an_image_has_the_audience_of_the_post_that_shows_it(referee):
    ann, bob = await referee.invite("Ann"), await referee.invite("Bob")
    _, image = await referee.call("POST", "images", data=PNG)

    async def fetch(seat):
        async with seat.request("GET", f"images/{image['hash']}") as response:
            return response.status == 200 and (response.content_type, await response.read())

    assert [await fetch(referee), await fetch(ann)] == [("image/png", PNG), False]
    entry = await referee.send(
        "post.write", text="The map", to=[ann.member], images=[image["hash"]]
    )
    assert [await fetch(ann), await fetch(bob)] == [("image/png", PNG), False]
    assert (await bob.attempt("post.write", text="Mine", images=[image["hash"]]))[0] == 404
    await referee.send("post.retract", post=entry["seq"])
    assert not await fetch(ann)

    await bob.send("character.create", name="Osk", race="dwarf", culture="barbarian", code="x")
    await bob.call("POST", "images", data=PNG)
    await bob.send("portrait.set", image=image["hash"])
    assert (await ann.view("party"))["characters"][0]["portrait"] == image["hash"]
    assert await fetch(ann)


async def test_what_is_no_picture_or_too_big_is_refused(referee):
    async def huge():
        yield PNG + bytes(32 * 1024 * 1024)

    assert (await referee.call("POST", "images", data=b"<svg onload=x>"))[1]["code"] == "malformed"
    assert "32 MiB" in (await referee.call("POST", "images", data=huge()))[1]["detail"]


async def test_rewinds_across_snapshots_replay_after_a_restart(http, own_server):
    referee = await Seat.found(http, own_server)
    socket = await referee.socket()
    for n in range(560):
        await socket.send("time.advance", days=1)
        if n % 70 == 69:
            await socket.send("game.rewind", to=socket.entries[-1]["seq"] - 50 - n // 8)
    views = [await referee.view("campaign", at=at) for at in (300, 520, 569)]
    own_server.stop()
    own_server.start()
    with own_server.redis() as redis:
        assert redis.delete(f"hardtack:{{{referee.campaign}}}:snapshots")
    assert [await referee.view("campaign", at=at) for at in (300, 520, 569)] == views
    assert 1 < views[-1]["day"] < 400
