"""The turn bar offers a house rule's actions without knowing them."""

from playwright.async_api import expect

from tests.support.server import Seat, events
from tests.web.support import (
    assert_accessible,
    assert_clean,
    fight_with_the_party_to_act,
    open_page,
)

PHONE = {"width": 360, "height": 720}


async def seated(browser, http, server, ruleset, module):
    referee = await Seat.found(http, server, ruleset, modules=[module])
    ann = await referee.invite("Ann")
    actions = (await ann.view("actions"))["actions"]
    hero = next(each["example"] for each in actions if each["type"] == "character.create")
    await ann.send(hero.pop("type"), **hero | {"name": "Mara"})
    return referee, await open_page(browser, ann.link, viewport=PHONE)


async def confirm(page):
    dialog = page.get_by_role("dialog")
    await dialog.locator("button.primary").click()
    await expect(dialog).to_be_hidden()


async def test_a_grapple_is_tried_from_the_turn_bar(browser, http, server):
    referee, page = await seated(browser, http, server, "desperate", "grappling")
    await fight_with_the_party_to_act(referee)
    await page.locator(".turn").get_by_text("Other", exact=True).click()
    await assert_accessible(page)
    await page.locator(".turn").get_by_role("button", name="Grapple…").click()
    await confirm(page)

    await expect(page.locator(".passages")).to_contain_text("grapple")
    assert_clean(page)


async def test_a_round_of_a_chase_takes_one_visit(browser, http, server):
    referee, page = await seated(browser, http, server, "pilgrim", "chases")
    # From this lead, no roll ends the chase in its first round.
    await referee.send("chase.start", monsters=["goblin"], lead=1)
    screen = await open_page(browser, referee.link)
    await screen.locator(".turn").get_by_role("button", name="Find an action").click()
    await screen.keyboard.type("round")
    await screen.locator('[data-type="chase.round"]').click()
    await confirm(screen)

    await expect(page.locator(".turn").get_by_text("Duck down an alley")).to_be_visible()
    await page.locator(".turn").get_by_role("button", name="Act in the chase…").click()
    await page.get_by_role("dialog").get_by_label("Deed").fill("tips over a cart")
    await confirm(page)

    await expect(page.locator(".turn .others")).to_have_text("Waiting for the referee")
    [deed] = events((await referee.log())[-1], "deed.done")
    assert deed["text"] == "tips over a cart"
    assert_clean(page)
    assert_clean(screen)
