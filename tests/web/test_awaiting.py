"""A scene and a vote, as a table plays them on phones."""

from playwright.async_api import expect

from tests.web.support import assert_accessible, assert_clean, open_page


async def write(page, text):
    await page.get_by_label("Your post").fill(text)
    await page.get_by_role("button", name="Post", exact=True).click()
    await expect(page.get_by_label("Your post")).to_have_value("")


async def test_narration_awaits_the_table_and_a_vote_takes_a_tap(browser, referee):
    ann, bob = await referee.invite("Ann"), await referee.invite("Bob")
    screen = await open_page(browser, referee.link)
    phone = await open_page(browser, ann.link, viewport={"width": 360, "height": 640})
    turn, referees_turn = phone.locator(".turn"), screen.locator(".turn")

    await write(screen, "The inn is loud. What do you do?")
    await expect(turn).to_contain_text("Ann is to answer")
    await expect(referees_turn).to_contain_text("Waiting for Ann and Bob since")
    assert (await phone.locator(".feed").bounding_box())["height"] > 260
    await turn.get_by_role("button", name="Pass").click()
    await bob.send("post.write", text="I drink.")
    await expect(referees_turn).to_contain_text("Everyone has answered")

    await screen.get_by_label("Wait for", exact=True).select_option(label="Vote")
    await screen.get_by_label("Options, one to a line").fill("Left\n<b>Right</b>\n")
    await write(screen, "Which way?")
    await turn.get_by_role("button", name="Left").click()
    await expect(turn.get_by_role("button", name="Left · 1")).to_have_attribute(
        "aria-pressed", "true"
    )
    await assert_accessible(phone)
    await turn.get_by_role("button", name="<b>Right</b>").click()
    await expect(turn.get_by_role("button", name="<b>Right</b> · 1")).to_be_visible()
    await bob.send("vote.cast", option="Left")
    await referees_turn.get_by_role("button", name="Left").click()
    await expect(phone.locator(".passages")).to_contain_text("goes to “Left”")

    await screen.get_by_label("Wait for", exact=True).select_option(label="No wait")
    await write(screen, "You go left.")
    assert (await referee.view("waiting"))["waiting"] == []
    assert_clean(screen)
    assert_clean(phone)
