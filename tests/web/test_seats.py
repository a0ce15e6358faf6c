"""A seat is not lost, and a page shows no more than its seat now may."""

import json
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer as Listening
from playwright.async_api import expect

from tests.support.chromium import PLAIN_HOST
from tests.support.server import Seat
from tests.web.support import assert_accessible, assert_clean, open_page

PHONE = {"viewport": {"width": 360, "height": 640}}


def heading(page, name):
    return page.get_by_role("heading", name=name)


async def synced(page):
    await page.evaluate("import('./app/js/cookie.js').then((module) => module.syncCookie())")


async def erased_then(page, address):
    """As Safari does after a week: all that a script stored goes, and cookies stay."""
    await synced(page)
    await page.evaluate("localStorage.clear()")
    await page.goto("about:blank")
    await page.goto(address)


async def assert_plays(page, text):
    await page.get_by_label("Your post").fill(text)
    await page.get_by_role("button", name="Post", exact=True).click()
    await expect(page.locator(".story").get_by_text(text)).to_be_visible()


async def test_no_link_costs_a_seat_that_works(browser, server, referee):
    ann, bob = await referee.invite("Ann"), await referee.invite("Bob")
    reading = (await ann.call("POST", "read-only-tokens"))[1]["link"]
    page = await open_page(browser, reading)
    banner = page.get_by_role("banner")
    await expect(banner).to_contain_text("Ann · read-only")
    await expect(page.get_by_label("Your post")).to_be_hidden()
    await expect(page.get_by_role("button", name="Create a character")).to_be_hidden()
    await page.goto(ann.link)
    await expect(page.get_by_label("Your post")).to_be_visible()
    await erased_then(page, reading)
    await expect(page.get_by_text("That link can only read.")).to_be_visible()
    await assert_plays(page, "Still here")

    newer = (await referee.call("POST", f"members/{ann.member}/token"))[1]["link"]
    await expect(heading(page, "Your link no longer works")).to_be_visible()
    await expect(page.get_by_text("Still here")).to_have_count(0)
    tab = await page.context.new_page()
    await tab.goto(newer)
    await expect(page.locator(".story").get_by_text("Still here")).to_be_visible()
    await tab.close()
    for dead in (ann.link, reading, newer[:-5], newer[:-46]):
        await page.goto(dead)
        await expect(heading(page, "This link does not open the campaign")).to_be_visible()
        await page.get_by_role("link", name="Go on as Ann").click()
        await expect(page.get_by_label("Your post")).to_be_visible()

    await page.goto(bob.link)
    await expect(banner).to_contain_text("Bob")
    await page.goto((await referee.call("POST", "public-address"))[1]["link"])
    await expect(banner).to_contain_text("A lurker")
    await erased_then(page, f"{server.url}/#campaign={ann.campaign}&post=2&member={ann.member}")
    await expect(banner).to_contain_text("Ann")
    await banner.get_by_role("button", name="Test").click()
    await page.get_by_role("link", name="Switch to Bob").click()
    await expect(banner).to_contain_text("Bob")
    assert_clean(page, allowing=["401"])


@asynccontextmanager
async def behind_a_prefix(http, server):
    """A proxy that serves the page under a path, where a browser sends no `Sec-Fetch-Site`."""

    async def forward(request):
        url = server.url + request.path_qs.removeprefix("/games")
        sent = {"headers": request.headers, "data": await request.read()}
        async with http.request(request.method, url, **sent) as answer:
            names = (name for name in ("Content-Type", "Set-Cookie") if name in answer.headers)
            kept = {name: answer.headers[name] for name in names}
            return web.Response(status=answer.status, body=await answer.read(), headers=kept)

    app = web.Application()
    app.router.add_route("*", "/games/{rest:.*}", forward)
    async with Listening(app) as proxy:
        yield f"http://{PLAIN_HOST}:{proxy.port}/games/"


async def test_seats_come_back_until_they_are_forgotten(browser, http, server, referee):
    far = await Seat.found(http, server, name="Far")
    page = await open_page(browser, referee.link)
    await expect(page.get_by_label("Your post")).to_be_visible()
    table = page.url
    async with behind_a_prefix(http, server) as proxied:
        await page.goto(proxied)
        await expect(page.get_by_text("You have no seat yet")).to_be_visible()
        # As a released page stored it, with no cookie.
        old = {"campaign": far.campaign, "token": far.token, "member": far.member, "title": "Far"}
        stored = json.dumps([old | {"name": "Referee", "role": "referee"}])
        await page.evaluate("(seats) => localStorage.setItem('hardtack:seats', seats)", stored)
        await erased_then(page, proxied)
        await expect(page.get_by_role("listitem")).to_contain_text(["Far"])
        for path in ("", "games/", "games/v1/browser/81/seats"):
            assert await page.context.cookies(f"http://{PLAIN_HOST}:81/{path}") == []
        await erased_then(page, table)
    await expect(page.get_by_label("Your post")).to_be_visible()
    assert await page.evaluate("document.cookie") == ""
    assert await page.context.cookies(server.url) == []
    assert len(await page.context.cookies()) == 2

    tab = await page.context.new_page()
    await tab.goto(server.url)
    await expect(tab.get_by_role("listitem")).to_have_count(1)
    tab.on("dialog", lambda dialog: dialog.accept())
    await tab.get_by_role("button", name="Forget Test").click()
    await expect(heading(page, "You have no seat at this campaign")).to_be_visible()
    await erased_then(tab, server.url)
    await expect(tab.get_by_text("You have no seat yet")).to_be_visible()
    assert len(await page.context.cookies()) == 1
    assert_clean(page)


async def test_a_seat_moves_by_a_qr_code(browser, referee):
    page = await open_page(browser, referee.link, **PHONE)
    await page.get_by_role("banner").get_by_role("button", name="Test").click()
    assert (await page.get_by_role("banner").bounding_box())["height"] < 50
    async with page.expect_request("**/qr-codes") as asked:
        await page.get_by_role("button", name="Move to a phone").click()
    assert (await asked.value).post_data_json == {"link": referee.link}
    await page.wait_for_function("() => document.querySelector('img.qr').naturalWidth")
    await expect(page.get_by_role("dialog")).to_contain_text("only on the computer")
    await assert_accessible(page)
    assert_clean(page)


async def test_each_card_stands_alone_and_stays_current(browser, http, server, referee):
    ann, slow = await referee.invite("Ann"), await Seat.found(http, server, name="Slow")
    page = await open_page(browser, slow.link)
    await expect(page.get_by_role("banner")).to_contain_text("Slow")
    await page.goto(ann.link)
    await expect(page.get_by_role("banner")).to_contain_text("Ann")
    await page.clock.install()
    await page.route(f"**/{slow.campaign}/views/waiting", lambda route: None)
    await page.get_by_role("link", name="Hardtack").click()
    quick, hung = (page.get_by_role("listitem").filter(has_text=name) for name in ("Test", "Slow"))
    await expect(quick).to_contain_text("Nothing waits on you.")
    await expect(hung).to_contain_text("Looking…")
    await page.clock.fast_forward(11_000)
    await expect(hung).to_contain_text("not answering")

    await page.unroute_all()
    await referee.send("post.write", text="Well?", awaits=[ann.member])
    await page.clock.fast_forward(30_000)
    await expect(quick).to_contain_text("Your turn.")
    await expect(hung).to_contain_text("Nothing waits on you.")
    await assert_accessible(page)
    assert_clean(page)


async def test_a_page_follows_its_members_role_even_from_offline(browser, referee):
    gil = await referee.invite("Gil")
    await referee.send("post.write", text="The miller did it.", to=[referee.member])
    page = await open_page(browser, "about:blank")
    sockets, is_cut = [], False

    async def relay(socket):
        sockets.append(socket)
        if is_cut:
            await socket.close()
        else:
            socket.connect_to_server()

    await page.route_web_socket("**/ws", relay)
    await page.goto(gil.link)
    secret, tab = page.get_by_text("The miller did it."), page.get_by_role("link", name="Referee")
    await expect(page.get_by_role("button", name="Create a character")).to_be_visible()
    await referee.send("member.role", member=gil.member, role="referee")
    await expect(secret).to_be_visible()
    await tab.click()
    await expect(page.get_by_role("region", name="On stage")).to_be_visible()
    await page.get_by_role("banner").get_by_role("button", name="Test").click()
    await expect(page.get_by_role("dialog")).to_be_visible()

    is_cut = True
    await sockets[-1].close()
    await referee.send("member.role", member=gil.member, role="player")
    # It must not wait for the server's word on what to show instead.
    await page.route("**/seat", lambda route: None)
    is_cut = False
    await expect(page.get_by_text("You are now a player.")).to_be_visible()
    await expect(page.get_by_role("main")).to_be_empty()
    await expect(page.locator("dialog")).to_have_count(0)
    await page.unroute_all()
    await page.reload()
    await expect(page.get_by_label("Your post")).to_be_visible()
    await expect(secret.or_(tab)).to_have_count(0)
    assert_clean(page)
