import pytest
from playwright.async_api import expect

from tests.web.support import assert_accessible, assert_clean, open_page


@pytest.mark.parametrize("width", [320, 900])
async def test_a_player_finds_an_old_post_goes_to_it_and_comes_back(browser, referee, width):
    ann = await referee.invite("Ann")
    old = await referee.send("post.write", text="The road to **Tromsø** is <b>shut</b>.")
    for number in range(130):
        await referee.send("post.write", text=f"Step {number}")
    page = await open_page(browser, ann.link, viewport={"width": width, "height": 700})
    await page.locator(".switcher").get_by_role("button", name="Search").click()
    await page.keyboard.type("“to tromso”\n")
    await expect(page.locator(".hits mark")).to_have_text("to Tromsø")
    await expect(page.locator(".hits .written")).to_have_text("The road to Tromsø is <b>shut</b>.")
    await assert_accessible(page)
    assert await page.evaluate("document.documentElement.scrollWidth") == width

    await page.locator(".hits button").click()
    sought = page.locator(f'.passage[data-seq="{old["seq"]}"]')
    await expect(sought).to_be_in_viewport()
    await expect(sought).to_be_focused()
    await referee.send("post.edit", post=old["seq"], text="The road is open.")
    await expect(sought).to_contain_text("The road is open.")
    await page.get_by_role("button", name="Later entries").click()
    await expect(page.get_by_text("Step 60", exact=True)).to_be_attached()

    await page.get_by_role("button", name="Latest entries").click()
    await expect(page.get_by_text("Step 129")).to_be_in_viewport()
    await referee.send("post.write", text="And on.")
    await expect(page.get_by_text("And on.")).to_be_in_viewport()
    assert_clean(page)
