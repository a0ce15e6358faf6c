"""The routine of a dungeon, on a phone."""

from playwright.async_api import expect

from tests.support.server import Seat
from tests.web.support import assert_accessible, assert_clean, open_page


async def test_one_tap_fights_a_row_and_a_form_sets_the_order(browser, http, server):
    referee = await Seat.found(http, server, "freeform")
    ann = await referee.invite("Ann")
    for name in ("Mara", "Osk"):
        await ann.send("character.create", name=name)
    tables = [{"name": "Halls", "rows": ["1d1+1 goblins"]}, {"name": "Talk", "rows": ["3 <b>rats"]}]
    await referee.send("content.define", tables=[*tables, {"name": "Den", "rows": ["4 wolves"]}])
    await referee.send("timer.attach", when="Halls 6-in-6 every second turn")
    await referee.send("post.write", text="Of [[table: Talk]] and [[table: Den]]")
    await referee.send("turns.spend", turns=6)
    page = await open_page(browser, referee.link, viewport={"width": 360, "height": 740})
    await expect(page.locator(".prose").last).to_have_text("Of 3 <b>rats and 4 wolves")
    await expect(page.locator(".passage").get_by_text("Fight 4 wolves")).to_be_visible()
    await page.locator(".turn").get_by_role("button", name="Fight 2 goblins").click()
    await expect(page.get_by_role("button", name="Fight 2 goblins")).to_have_count(0)
    assert len((await ann.view("combat"))["fights"][0]["combatants"]) == 4

    await page.get_by_role("button", name="Party", exact=True).click()
    await page.get_by_role("button", name="Set a marching order").click()
    await page.get_by_role("dialog").get_by_label("Mara").select_option(label="Rank 2")
    await page.get_by_role("button", name="Save the order").click()
    await expect(page.locator(".part ol li")).to_have_text(["Osk", "Mara"])
    await assert_accessible(page)
    assert_clean(page)
