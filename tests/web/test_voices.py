"""The composer opens on the voice that the server would give a post."""

from playwright.async_api import expect

from tests.support.server import Seat
from tests.web.support import assert_clean, open_page


async def test_the_composer_follows_the_last_voice_from_any_client(browser, http, server):
    ann = await (await Seat.found(http, server, "freeform")).invite("Ann")
    for name in ("Mara", "Osk", "Pim"):
        await ann.send("character.create", name=name)
    await ann.send("post.write", text="From the terminal", who="Osk")
    page = await open_page(browser, ann.link)
    voice, text = page.get_by_label("Voice"), page.get_by_label("Your post")
    await expect(voice.locator("option:checked")).to_have_text("As Osk")

    await voice.select_option(label="As Mara")
    await text.fill("From the page")
    await page.get_by_role("button", name="Post", exact=True).click()
    await expect(voice.locator("option").first).to_have_text("As Mara")
    await expect(text).to_have_value("")
    await ann.send("post.write", text="From the terminal", who="Pim")
    await expect(voice.locator("option:checked")).to_have_text("As Pim")

    await text.fill("Half written")
    await ann.send("post.write", text="From the terminal", who="Osk")
    await expect(voice.locator("option").first).to_have_text("As Osk")
    await expect(voice.locator("option:checked")).to_have_text("As Pim")
    assert_clean(page)
