"""The composer's voices, and its text sent with an action."""

from playwright.async_api import expect

from tests.support.pictures import GIF
from tests.support.server import Seat, events
from tests.web.support import (
    assert_accessible,
    assert_clean,
    fight_with_the_party_to_act,
    open_page,
)

PHONE = {"viewport": {"width": 360, "height": 640}}


async def test_a_referee_speaks_as_someone_new_and_is_offered_them_again(browser, http, server):
    gil = await Seat.found(http, server, "freeform")
    ann = await gil.invite("Ann")
    page = await open_page(browser, gil.link, **PHONE)
    voice = page.get_by_label("Voice", exact=True)
    await voice.select_option(label="As someone new…")
    await page.get_by_label("Speaker's name").fill("Mother Hobb")
    async with page.expect_file_chooser() as chooser:
        await page.get_by_role("button", name="Portrait").click()
    await (await chooser.value).set_files({"name": "h.gif", "mimeType": "image/gif", "buffer": GIF})
    await expect(page.locator(".persona img")).to_be_visible()
    await page.get_by_label("Your post").fill("Wipe your boots.")
    await assert_accessible(page)
    await page.get_by_role("button", name="Post", exact=True).click()
    await expect(page.locator(".byline")).to_contain_text("Mother Hobbvoiced by")
    await expect(page.locator(".post .emblem img")).to_be_visible()
    await expect(voice.locator("option:checked")).to_have_text("As Mother Hobb")

    (hobb,) = (await gil.view("campaign"))["voices"]
    async with ann.request("GET", f"images/{hobb['portrait']}") as response:
        assert response.status == 200
    assert [each["in_use"] for each in (await gil.get("images"))["images"]] == [True]
    await page.get_by_role("button", name="Forget this voice").click()
    await expect(voice).not_to_contain_text("Hobb")
    assert_clean(page)


async def test_a_draft_goes_with_an_attack_and_outlives_its_refusal(browser, http, server):
    gil = await Seat.found(http, server, "desperate")
    ann, bob = await gil.invite("Ann"), await gil.invite("Bob")
    for seat, name in ((ann, "Mara"), (bob, "Osk")):
        await seat.send("character.create", name=name, race="dwarf", culture="barbarian", code="No")
    await fight_with_the_party_to_act(gil)
    page = await open_page(browser, ann.link, by_http=True, **PHONE)
    text = page.get_by_label("Your post")
    await text.fill("For the clan!")
    await expect(page.get_by_label("Post this with")).to_be_checked()

    async def too_late(route):
        await ann.send("combat.pass")
        await route.continue_()

    await page.route("**/commands*", too_late, times=1)
    await page.get_by_role("button", name="Attack Goblin").click()
    await expect(page.get_by_role("button", name="Post without the action")).to_be_visible()
    await expect(text).to_have_value("For the clan!")
    await page.get_by_role("button", name="Post, and declare").click()
    await expect(text).to_have_value("")
    last = (await ann.log())[-1]
    assert events(last, "post.written") and events(last, "action.declared")
    assert_clean(page, allowing=["409"])
