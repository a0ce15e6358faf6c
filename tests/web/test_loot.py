"""Awards by tick box, and the loot beside the story."""

from playwright.async_api import expect

from tests.support.server import Seat
from tests.web.support import assert_accessible, assert_clean, open_page
from tests.web.test_forms import behind_the_screen, choose, last_command, submit


async def test_the_party_is_ticked_and_what_the_dead_carried_is_shown(browser, http, server):
    referee = await Seat.found(http, server, ruleset="freeform")
    ann = await referee.invite("Ann")
    for name in ("Mara", "Osk"):
        await ann.send("character.create", name=name)
    page = await behind_the_screen(browser, referee)
    dialog = await choose(page, "item.grant")
    await dialog.get_by_label("Name", exact=True).fill("idol")
    await dialog.get_by_label("Mara").check()
    await dialog.get_by_label("The whole party").check()
    await expect(dialog.get_by_label("Mara")).not_to_be_checked()
    await assert_accessible(page)
    await submit(dialog)
    assert (await last_command(referee))["to"] == "the whole party"

    await referee.send("item.grant", name="rope", to="stash")
    await referee.send("status.set", who="Osk", status="dead", reason="a pit")
    table = await open_page(browser, ann.link)
    await table.locator(".switcher").get_by_role("button", name="Wealth").click()
    await expect(table.locator(".part", has_text="On Osk's body")).to_contain_text("idol")
    await expect(table.locator(".part", has_text="The party's store")).to_contain_text("rope")
    assert_clean(page)
    assert_clean(table)
