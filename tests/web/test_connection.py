"""The page when the network or the link fails."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.server import Seat, events
from tests.web.support import assert_accessible, assert_clean, open_page

OFFLINE = ("net::ERR_", "WebSocket connection")


async def post(page, text):
    await page.get_by_label("Your post").fill(text)
    await page.get_by_role("button", name="Post", exact=True).click()


async def posts(seat):
    return [post["text"] for entry in await seat.log() for post in events(entry, "post.written")]


async def test_a_lost_connection_shows_and_heals_with_the_post_sent_once(browser, http, own_server):
    referee = await Seat.found(http, own_server)
    page = await open_page(browser, (await referee.invite("Ann")).link)
    await post(page, "Before")
    await expect(page.locator(".prose")).to_have_text(["Before"])

    await asyncio.to_thread(own_server.stop)
    await expect(page.get_by_text("Connection lost")).to_be_visible()
    await post(page, "During")
    await expect(page.get_by_role("button", name="Sending")).to_be_disabled()
    await page.get_by_role("button", name="Wealth").click()
    wealth = page.get_by_role("region", name="Wealth").locator("[aria-busy]").last
    await expect(wealth).to_have_attribute("aria-busy", "true")
    await asyncio.to_thread(own_server.start)

    await expect(wealth).to_have_attribute("aria-busy", "false")
    await expect(wealth).to_have_text("Nothing is owned yet.")
    await expect(page.locator(".prose")).to_have_text(["Before", "During"])
    await expect(page.get_by_text("Connection lost")).to_be_hidden()
    await expect(page.get_by_label("Your post")).to_have_value("")
    assert await posts(referee) == ["Before", "During"]
    assert_clean(page, allowing=OFFLINE)


@pytest.mark.parametrize("spoil", [lambda link: link[:-5], lambda link: link + "…"])
async def test_a_bad_link_says_what_to_do(browser, referee, spoil):
    page = await open_page(browser, spoil(referee.link))
    await expect(page.get_by_text("Ask your referee for a new link")).to_be_visible()
    await assert_accessible(page)
    assert_clean(page, allowing=["401"])


async def test_a_revoked_link_says_what_to_do_and_a_new_one_keeps_the_draft(browser, referee):
    ann = await referee.invite("Ann")
    page = await open_page(browser, ann.link)
    await page.get_by_label("Your post").fill("Half a thought")

    _, fresh = await referee.call("POST", f"members/{ann.member}/token")
    await expect(page.get_by_text("Ask your referee for a new link")).to_be_visible()
    await page.get_by_role("link", name="My campaigns").click()
    await expect(page.get_by_text("Your link no longer works")).to_be_visible()

    await page.get_by_label("Paste an invitation link").fill(f"Here: <{fresh['link']}>")
    await page.get_by_role("button", name="Take my seat").click()
    await expect(page.get_by_label("Your post")).to_have_value("Half a thought")
    assert_clean(page, allowing=["401"])


async def test_a_request_that_came_too_fast_is_sent_again_when_the_server_says(browser, referee):
    page = await open_page(browser, referee.link)
    await expect(page.get_by_label("Your post")).to_be_visible()
    refusal = {"status": 429, "headers": {"Retry-After": "90"}}
    await page.route("**/v1/rulesets", lambda route: route.fulfill(**refusal), times=1)
    status, waits = await page.evaluate("""async () => {
      const { request } = await import("./app/js/api.js");
      const waits = [];
      const later = setTimeout;
      window.setTimeout = (done, wait) => (waits.push(wait), later(done, wait < 60000 ? wait : 0));
      return [(await request("", "GET", "rulesets")).status, waits];
    }""")
    assert status == 200
    assert max(waits) >= 90_000


async def test_a_screen_whose_code_does_not_come_says_so(browser, referee):
    page = await open_page(browser, referee.link)
    await page.route("**/screens/audit.js*", lambda route: route.abort())
    await page.get_by_role("link", name="Audit", exact=True).click()
    await expect(page.get_by_text("Part of the page did not load")).to_be_visible()


async def test_the_tables_code_is_asked_for_at_once_and_kept_for_the_next_visit(browser, referee):
    files = """() => performance.getEntriesByType("resource")
      .filter(({ name }) => /\\.(js|css)/.test(name))
      .map(({ name, transferSize }) => [name, transferSize])"""
    page = await open_page(browser, referee.link)
    await expect(page.get_by_label("Your post")).to_be_visible()
    named = await page.locator("link").evaluate_all("links => links.map(({ href }) => href)")
    assert {name for name, _ in await page.evaluate(files)} <= set(named)

    again = await page.context.new_page()
    await again.goto(referee.link)
    await expect(again.get_by_label("Your post")).to_be_visible()
    assert {size for _, size in await again.evaluate(files)} == {0}
    assert_clean(page)
