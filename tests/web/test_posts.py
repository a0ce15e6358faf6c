"""Spoilers, direction, links and edits, on the page and in an HTML transcript."""

import pytest
from playwright.async_api import expect

from tests.support.server import Seat
from tests.web.support import assert_accessible, assert_clean, open_page

ADDRESS = "https://example.org/wiki/Mill_(building)"


@pytest.fixture
async def referee(http, server):
    return await Seat.found(http, server, "freeform")


@pytest.fixture(params=["page", "transcript"])
def opened(request, browser, referee):
    async def open():
        if request.param == "page":
            return await open_page(browser, referee.link)
        async with referee.request("GET", "transcript", params={"format": "html"}) as response:
            page = await browser.new_page(java_script_enabled=False)
            await page.set_content(await response.text())
            return page

    return open


async def test_a_spoiler_is_covered_until_a_tap_or_a_key(referee, opened):
    text = "It was ||the miller [[1d6]]||, >!his son!<\n[spoiler=Why]For\n\nthe gold[/spoiler]"
    await referee.send("post.write", text=text)
    page = await opened()
    miller, son, gold = (page.get_by_text(each) for each in ("the miller", "his son", "the gold"))
    await expect(page.get_by_text("It was")).to_be_visible()
    for each in (miller, son, gold):
        await expect(each).to_be_hidden()
    assert "miller" not in await page.locator("body").aria_snapshot()
    await page.locator("label.spoiler").first.click()
    await expect(miller.locator(".roll")).to_be_visible()
    await expect(son).to_be_hidden()
    await page.keyboard.press("Tab")
    await page.keyboard.press("Space")
    await expect(son).to_be_visible()
    await page.get_by_text("Spoiler: Why").click()
    await expect(gold).to_be_visible()


async def test_each_paragraph_runs_its_own_way_and_an_address_is_a_link(referee, opened):
    await referee.send("post.write", text=f"[[1d6]] אני תוקף את Goblin 2!\n\nSee {ADDRESS}.")
    await referee.send("note.write", text=f"ראו {ADDRESS}/2")
    page = await opened()
    await expect(page.locator("p", has_text="Goblin 2!")).to_have_css("direction", "rtl")
    await expect(page.locator("p", has_text="See https")).to_have_css("direction", "ltr")
    await expect(page.locator("blockquote", has_text="ראו")).to_have_css("direction", "rtl")
    for address in (ADDRESS, f"{ADDRESS}/2"):
        link = page.get_by_role("link", name=address, exact=True)
        await expect(link).to_have_attribute("href", address)


async def test_an_edit_shows_only_on_its_post(browser, referee):
    seq = (await referee.send("post.write", text="The ||west|| door"))["seq"]
    page = await open_page(browser, referee.link)
    await expect(page.locator(".prose")).to_contain_text("door")
    edit = await referee.send("post.edit", post=seq, text="The ||west|| hatch")
    await expect(page.locator(".prose").first).to_contain_text("hatch")
    await expect(page.locator(f"[data-seq='{edit['seq']}']")).to_be_hidden()
    await page.get_by_label("Your post").fill("שלום!")
    await expect(page.get_by_label("Your post")).to_have_css("direction", "rtl")
    await assert_accessible(page)
    assert_clean(page)


async def test_a_blind_roll_shows_as_a_hidden_roll(browser, referee):
    ann = await referee.invite("Ann")
    await ann.send("post.write", text="I feel for traps [[blind: 1d6]]")
    page = await open_page(browser, ann.link)
    assert (await page.get_by_text("hidden roll").bounding_box())["width"] > 40
