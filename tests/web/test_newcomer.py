"""From an invitation to a finished character and a first post, on a phone, in every game.

The newcomer knows nothing of any game. They answer what each screen asks, in the first way offered.
"""

import pytest
from playwright.async_api import expect

from domain.catalogue.discovery import GAMES
from tests.support.server import Seat
from tests.web.support import assert_accessible, assert_clean, open_page

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
MOST_TAPS, MOST_WORDS = 20, 150
"""With the worst dice. At a second a tap and four words a second, that is under a minute."""

# A list is scanned and a sheet is looked at, so neither counts as reading.
WORDS = """(dialog) =>
  [...dialog.querySelectorAll("h2, h3, p, label, legend, small, summary, button")]
  .filter((each) => each.checkVisibility() && !each.closest(".sheet, .ticks, .unseen"))
  .map((each) => each.innerText).join(" ").match(/\\w[\\w'-]*/g).length"""


class Newcomer:
    def __init__(self, page):
        self.page, self.dialog = page, page.get_by_role("dialog")
        self.taps = self.words = 0

    async def tap(self, control):
        self.taps += 1
        await control.tap()

    async def fill_in(self):
        while await (empty := self.dialog.locator(":is(input, select):invalid:visible")).count():
            if await empty.first.evaluate("(each) => each.localName") == "select":
                await empty.first.select_option(index=1)
            else:
                await empty.first.fill(f"Mara{self.taps}")
            self.taps += 2
        points = await self.dialog.get_by_role("heading", name="4 skill points").count()
        for box in (await self.dialog.get_by_role("checkbox").all())[: 4 if points else 1]:
            await self.tap(box)

    async def answer(self):
        """One screen of the dialog. False once that was the last."""
        ways = self.dialog.locator(".kinds button, .answers button, button[type=submit]")
        way = await ways.first.element_handle()
        is_last = await way.inner_text() == "Take my seat"
        self.words += await self.dialog.evaluate(WORDS)
        await self.fill_in()
        await self.tap(way)
        await way.wait_for_element_state("hidden")
        return not is_last


@pytest.mark.parametrize("ruleset", GAMES)
async def test_an_invitation_leads_to_a_finished_character_and_a_post(
    browser, http, server, ruleset
):
    ann = await (await Seat.found(http, server, ruleset)).invite("Ann")
    page = await open_page(browser, ann.link, **PHONE)
    newcomer = Newcomer(page)
    await newcomer.tap(page.get_by_role("button", name="Create a character"))
    while await newcomer.answer():
        pass
    await newcomer.tap(page.get_by_label("Your post"))
    await page.keyboard.type("I knock.")
    await newcomer.tap(page.get_by_role("button", name="Post", exact=True))
    await expect(page.locator(".story").get_by_text("I knock.")).to_be_in_viewport()

    assert (await ann.view("actions"))["due"] == []
    assert len((await ann.view("party"))["characters"]) == 1
    assert newcomer.taps <= MOST_TAPS and newcomer.words <= MOST_WORDS
    assert_clean(page)


async def test_what_was_left_unpicked_is_asked_for_again(browser, http, server):
    referee = await Seat.found(http, server, "pilgrim")
    ann = await referee.invite("Ann")
    await ann.send("character.create", name="Mara", school="dreams", **{"class": "occultist"})
    for number, value in (("free_languages", 0), ("free_spells", 1)):
        await referee.send("number.set", who="Mara", number=number, value=value, reason="ruled")
    page = await open_page(browser, ann.link, **PHONE)
    bar, newcomer = page.locator(".turn"), Newcomer(page)
    await expect(bar).to_contain_text("Mara has 4 skill points to spend.")
    await bar.get_by_role("button", name="Choose…").tap()
    await expect(newcomer.dialog.get_by_role("checkbox").first).to_be_visible()
    await assert_accessible(page)
    await newcomer.answer()
    await expect(newcomer.dialog).to_contain_text("Mara has 1 spell to pick.")
    await newcomer.answer()
    await expect(newcomer.dialog).to_have_count(0)
    await expect(bar).not_to_contain_text("Mara has")

    await referee.send("session.open")
    await referee.send("deed.reward", deed="A vow kept", xp=2000)
    await referee.send("session.close")
    await expect(bar).to_contain_text("Mara has 2 skill points to spend. And 1 more.")
    await page.get_by_role("link", name="Hardtack").tap()
    await expect(page.get_by_role("listitem")).to_contain_text("2 skill points")
    assert_clean(page)
