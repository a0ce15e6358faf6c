"""Reading and writing at the table, and the home screen."""

import itertools
from base64 import b64decode
from functools import partial

from playwright.async_api import expect

from tests.support.server import Seat
from tests.web.support import (
    assert_accessible,
    assert_clean,
    fight_with_the_party_to_act,
    open_page,
)

PHONE = {"width": 360, "height": 720}
HOSTILE = "<img src=x onerror=alert(1)><script>alert(2)</script>"
PIXEL = b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk"
    "YPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=="
)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


async def from_entry(page, seq, deed):
    await page.get_by_label(f"Entry {seq}", exact=True).click()
    await button(page, deed).click()
    return page.get_by_role("dialog")


async def confirm(dialog):
    await dialog.locator("button.primary").click()
    await expect(dialog).to_be_hidden()


async def test_hostile_names_and_posts_stay_text(browser, http, server):
    referee = await Seat.found(http, server, "freeform", name=HOSTILE)
    player = await referee.invite(HOSTILE)
    await player.send("character.create", name=HOSTILE)
    await referee.send("scene.set", name=HOSTILE, members=[player.member])
    forged = '<span class="roll success">20</span> [x](javascript:alert(3)) ![x](/healthz)'
    await player.send("post.write", text=f"{HOSTILE} {forged}")
    page = await open_page(browser, player.link)

    await expect(page.locator(".prose")).to_have_text(f"{HOSTILE} {forged}")
    await expect(page.locator(".byline b")).to_have_text(HOSTILE)
    await expect(page.locator(".sheet .name").first).to_have_text(HOSTILE)
    await expect(page).to_have_title(f"{HOSTILE} · Hardtack")
    planted = page.locator("main :is(img, script, .roll, [href^=javascript])")
    await expect(planted).to_have_count(0)
    await page.get_by_role("link", name="Hardtack").click()
    await expect(page.locator(".seat h2")).to_have_text(HOSTILE)
    await expect(planted).to_have_count(0)
    assert_clean(page)
    policy = (await page.reload()).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


async def test_a_long_campaign_loads_only_its_end(browser, referee):
    for number in range(300):
        await referee.send("post.write", text=f"Post {number}")
    head, reads, frames = await referee.head(), [], []
    page = await open_page(browser, "about:blank")
    page.on("request", lambda sent: reads.append(sent.url.partition(f"/{referee.campaign}/")[2]))
    page.on("websocket", lambda socket: socket.on("framereceived", partial(list.append, frames)))
    await page.goto(referee.link)

    await expect(page.get_by_text("Post 299")).to_be_in_viewport()
    await expect(page.get_by_label("Your post")).to_be_visible()
    beside = ("views/", "unread?", "scenes", "seat")
    assert [read for read in reads if read and not read.startswith(beside)] == [
        f"entries?after={head - 1}&limit=1",
        f"story?thread=story&before={head + 1}&limit=50&earlier=false",
    ]
    assert frames
    assert not any("Post 299" in frame for frame in frames)

    await button(page, "Earlier entries").click()
    await expect(page.locator(".prose")).to_have_text([f"Post {n}" for n in range(200, 300)])
    await referee.send("post.write", text="News")
    await expect(button(page, "New entries ↓")).to_be_visible()
    await expect(page.get_by_text("Post 250")).to_be_in_viewport()
    assert_clean(page)


async def test_a_whisper_with_dice_and_an_image_outlives_a_refusal_and_a_reload(browser, referee):
    ann, bo, cy = [await referee.invite(name) for name in ("Ann", "Bo", "Cy")]
    page = await open_page(browser, ann.link, viewport=PHONE)
    await page.get_by_label("Audience").select_option("Whisper")
    await page.get_by_role("checkbox", name="Bo").check()
    image = {"name": "map.png", "mimeType": "image/png", "buffer": PIXEL}
    await page.locator(".composer [type=file]").set_input_files(image)
    await expect(button(page, "Remove image 1")).to_be_visible()
    await page.get_by_label("Your post").fill("The key [[0d0]]")
    await button(page, "Post").click()
    await expect(page.locator(".composer .problem")).to_contain_text("0d0")
    await page.get_by_label("Your post").fill("The key ")
    await button(page, "Dice").click()
    await page.reload()
    await button(page, "Post").click()

    await expect(page.locator(".prose .roll")).to_contain_text("1d20")
    await expect(page.get_by_alt_text("An image posted by Ann")).to_have_js_property(
        "naturalWidth", 1
    )
    await expect(page.locator(".byline")).to_contain_text("whisper to Bo")
    await expect(page.get_by_role("checkbox", name="Bo")).to_be_checked()
    assert b"The key" in await bo.export()
    assert b"The key" not in await cy.export()
    assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    await assert_accessible(page)
    assert_clean(page, allowing=["422", "404"])


async def test_edits_and_retractions_reach_an_open_page(browser, referee):
    ann, bo = await referee.invite("Ann"), await referee.invite("Bo")
    seq = (await ann.send("post.write", text="Ring me on 555", voice="out_of_character"))["seq"]
    author, reader = await open_page(browser, ann.link), await open_page(browser, bo.link)
    for page in (author, reader):
        await page.get_by_role("tab", name="Table talk").click()
    await expect(reader.locator(".prose")).to_have_text("Ring me on 555")

    dialog = await from_entry(author, seq, "Edit")
    await expect(dialog.locator("textarea")).to_have_value("Ring me on 555")
    await dialog.locator("textarea").fill("Ring me on 556")
    await confirm(dialog)
    await expect(reader.locator(".prose")).to_have_text("Ring me on 556")
    await reader.locator(".earlier summary").click()
    await expect(reader.locator(".prose")).to_have_text(["Ring me on 556", "Ring me on 555"])

    await confirm(await from_entry(author, seq, "Retract"))
    await expect(reader.get_by_role("log")).not_to_contain_text("Ring me")
    assert_clean(author)
    assert_clean(reader)


async def test_a_referee_reveals_corrects_and_rewinds_from_an_entry(browser, referee):
    seq = (await referee.send("dice.roll", expression="1d20", visibility="blind"))["seq"]
    page = await open_page(browser, referee.link)
    entry = page.locator(f"[data-seq='{seq}']")
    await expect(entry.locator(".tag.secret")).to_have_text("hidden")

    await confirm(await from_entry(page, seq, "Reveal the dice"))
    dialog = await from_entry(page, seq, "Correct a roll")
    await dialog.get_by_label("Change the modifier by").fill("2")
    await dialog.get_by_label("Reason").fill("high ground")
    await confirm(dialog)
    await confirm(await from_entry(page, seq - 1, "Rewind to here"))

    await expect(entry.locator(".throw")).to_have_css("text-decoration-line", "line-through")
    sent = [each["events"][0]["command"]["type"] for each in (await referee.log())[seq:]]
    assert sent == ["roll.reveal", "roll.correct", "game.rewind"]
    assert_clean(page)


async def test_campaigns_that_wait_on_me_come_first(browser, http, server):
    busy, calm = [await Seat.found(http, server, name=name) for name in ("Busy", "Calm")]
    player = await busy.invite("Ann")
    await player.send(
        "character.create", name="Mara", culture="barbarian", code="Pay", occupation="rogue"
    )
    await busy.send("pace.set", span="2 days")
    await fight_with_the_party_to_act(busy)
    page = await open_page(browser, player.link)
    await expect(page.locator(".turn")).to_contain_text("Mara is to act. since")
    await expect(page).to_have_title("● Your turn · Busy · Hardtack")
    await page.goto(calm.link)
    await expect(page).to_have_title("Calm · Hardtack")

    await page.get_by_role("link", name="Hardtack").click()
    await expect(page.locator(".seat h2")).to_have_text(["Busy", "Calm"])
    await expect(page.locator(".seat").first).to_contain_text("Your turn. Mara is to act. until")
    await assert_accessible(page)
    assert_clean(page)


async def test_a_press_that_spans_a_redraw_is_still_a_click(browser, http, server):
    referee = await Seat.found(http, server, "murdersoup")
    ann = await referee.invite("Ann")
    numbers = itertools.count(1)
    # The dice are real, and some characters are made with no question asked.
    while not (await ann.view("waiting"))["waiting"]:
        await ann.send("character.create", name=f"Mara {next(numbers)}")
    page = await open_page(browser, ann.link, by_http=True)
    await page.locator(".turn button.primary").first.hover()
    await page.mouse.down()
    await referee.send("post.write", text="Which way?", awaits=["all"], options=["Up", "Down"])
    await expect(page.get_by_text("Which way?")).to_be_attached()
    await page.wait_for_timeout(100)  # Views are drawn a little after their entry.
    async with page.expect_request("**/commands*") as sent:
        await page.mouse.up()
    assert (await sent.value).post_data_json["type"] == "choice.make"


async def test_a_lines_working_is_one_tap_away_and_secrets_in_a_row_are_one_line(browser, referee):
    ann = await referee.invite("Ann")
    for text in ("The key is under the mat.", "The mat is a mimic."):
        await referee.send("note.write", text=text)
    seq = (await ann.send("dice.roll", expression="2d1+3 to lift"))["seq"]
    page = await open_page(browser, ann.link)
    entry = page.locator(f"[data-seq='{seq}']")
    working = entry.get_by_text("2d1 + 3 [1, 1] = 5")

    await expect(working).to_be_hidden()
    await entry.get_by_text("Ann rolls 5 on 2d1 + 3").click()
    await expect(working).to_be_visible()
    await expect(page.locator(".sealed:visible")).to_have_count(1)
    assert_clean(page)
