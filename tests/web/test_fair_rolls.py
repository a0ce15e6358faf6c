"""The page checks that a host did not choose its member's roll."""

from playwright.async_api import expect

from tests.support.chromium import insecure
from tests.support.meddling import ALARMS, meddled
from tests.web.support import assert_accessible, assert_clean, open_page


async def post(page, text):
    await page.get_by_label("Your post").fill(text)
    await page.get_by_role("button", name="Post", exact=True).click()
    await expect(page.get_by_label("Your post")).to_have_value("")


async def test_each_trick_raises_an_alarm_that_stays(http, browser, referee):
    async with meddled(http, await referee.invite("Ann")) as proxy:
        page = await open_page(browser, insecure(proxy.link))
        assert not await page.evaluate("isSecureContext")
        alarm = page.locator("#warnings").get_by_role("alert")
        for trick, (when, words) in ALARMS.items():
            proxy.before = proxy.after = None
            setattr(proxy, when, getattr(proxy, trick))
            await post(page, "I strike [[1d20]]")
            await expect(alarm).to_contain_text(words)
            await assert_accessible(page)
            await alarm.get_by_role("button", name="Dismiss").click()
        proxy.before, proxy.after = proxy.swap_the_id, proxy.cover_up
        await post(page, "I strike [[1d20]]")
        await expect(alarm).to_contain_text("The log has it otherwise")
        assert_clean(page)


async def test_only_a_roll_that_cuts_in_gets_a_note(http, browser, referee):
    ann = await referee.invite("Ann")
    async with meddled(http, ann) as proxy:
        page = await open_page(browser, proxy.link)
        await post(page, "First [[1d20]]")
        await ann.send("post.write", text="From my desk [[1d20]]", voice="out_of_character")
        await expect(page.get_by_text("From my desk")).to_be_visible()
        await post(page, "Again [[1d20]]")
        await page.evaluate(
            """async () => {
              const { Api } = await import("./app/js/api.js");
              const { seats } = await import("./app/js/kept.js");
              const api = new Api(seats()[0]);
              const roll = (_, n) => api.send({ type: "dice.roll", expression: `d6+${n}` });
              await Promise.all(Array.from({ length: 8 }, roll));
            }"""
        )
        await expect(page.locator("#warnings")).to_be_empty()

        proxy.before = proxy.burn_seeds
        await post(page, "Last [[1d20]]")
        note = page.locator("#warnings").get_by_role("status")
        await expect(note).to_contain_text("If that was you, on another device")
        await expect(page.locator("#warnings").get_by_role("alert")).to_have_count(0)
