from playwright.async_api import expect

from tests.support.server import Seat
from tests.web.support import assert_accessible, assert_clean, open_page


async def replay_at(browser, seat, seq):
    page = await open_page(browser, f"{seat.link}&entry={seq}")
    await expect(page.locator(f'.current [data-seq="{seq}"]')).to_be_visible()
    return page


async def create(seat, name):
    actions = (await seat.view("actions"))["actions"]
    example = next(each["example"] for each in actions if each["type"] == "character.create")
    await seat.send(example.pop("type"), **example | {"name": name})


async def test_stepping_shows_what_changed_and_plots_it(browser, http, server):
    referee = await Seat.found(http, server)
    ann = await referee.invite("Ann")
    await create(ann, "<b>Mara")
    await referee.send("number.set", who="<b>Mara", number="hp", value=3, reason="rested")
    hurt = await referee.send("number.set", who="<b>Mara", number="hp", by=-2, reason="thorns")
    page = await replay_at(browser, ann, hurt["seq"] - 1)
    await expect(page.locator(".plots figcaption")).to_contain_text("<b>Mara3")
    await page.get_by_role("button", name="Next entry").click()
    await expect(page.locator(".changes")).to_contain_text("3 → 1")
    await expect(page.locator('.changed[data-stat="hp"] dd')).to_contain_text("1 /")
    await expect(page.locator(".plots figcaption")).to_contain_text("<b>Mara1")
    assert f"entry={hurt['seq']}" in await page.get_by_label("Link to this entry").input_value()
    await assert_accessible(page)

    await page.get_by_label("Timeline").fill("1")
    await expect(page.locator(".sheet")).to_have_count(0)
    await page.get_by_label("Speed").select_option(label="Fast")
    await page.get_by_role("button", name="Play").click()
    await expect(page.locator(".changes")).to_contain_text("3 → 1")
    await expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert_clean(page)


async def test_a_referee_watching_as_a_player_finds_only_what_they_would(browser, referee):
    ann, _ = await referee.invite("Ann"), await referee.invite("Bob")
    whisper = await referee.send("post.write", text="The idol is hollow.", to=[ann.member])
    for number in range(55):
        last = await ann.send("post.write", text=f"Step {number}")
    page = await replay_at(browser, referee, last["seq"])
    await page.get_by_label("Words to find").fill("idol")
    await page.keyboard.press("Enter")
    await page.locator(".hits button").click()
    await expect(page.locator(".current")).to_contain_text("The idol is hollow.")

    await page.get_by_label("Watch as").select_option(label="Bob")
    await expect(page.locator(".replay")).not_to_contain_text("hollow")
    await expect(page.locator(f'.current [data-seq="{whisper["seq"]}"]')).to_be_visible()
    await page.get_by_role("button", name="Search").click()
    await expect(page.get_by_text("Nothing found")).to_be_visible()
    async with page.expect_download() as saved:
        await page.get_by_role("button", name="Download").click()
    transcript = (await (await saved.value).path()).read_text()
    assert "Step 54" in transcript
    assert "hollow" not in transcript
    assert_clean(page)


async def test_a_fight_is_a_chapter_and_burden_is_plotted(browser, http, server):
    referee = await Seat.found(http, server, "wretches")
    ann = await referee.invite("Ann")
    await create(ann, "Mara")
    await referee.send("number.set", who="Mara", number="injuries", value=2, reason="a fall")
    fight = await referee.send("fight.start", monsters=["goblin"])
    before, after = (await ann.get("replay", after=fight["seq"] - 3, limit=2))["frames"]
    assert after["health"][0]["value"] == before["health"][0]["value"] - 2
    (frame,) = (await ann.get("replay", after=fight["seq"] - 1))["frames"]
    assert [each["name"] for each in frame["health"]] == ["Mara"]

    page = await replay_at(browser, referee, 1)
    await page.get_by_label("Chapter").select_option(index=1)
    await expect(page.locator(f'.current [data-seq="{fight["seq"]}"]')).to_be_visible()
    await expect(page.locator(".plots h2")).to_contain_text(["Unencumbered slots", "Hit points"])
    async with ann.request("GET", "transcript", params={"format": "html"}) as response:
        assert "Unencumbered slots of Mara" in await response.text()
    assert_clean(page)


async def test_a_sheet_shows_a_changed_score_and_only_a_referee_an_items_secret(
    browser, http, server
):
    referee = await Seat.found(http, server, ruleset="pilgrim")
    ann = await referee.invite("Ann")
    await create(ann, "Mara")
    await referee.send("item.grant", name="ring", to="Mara", slots=0, secret="it thirsts")
    change = {"who": "Mara", "attribute": "wisdom", "by": -2, "lasts": "this_session"}
    last = await referee.send("score.change", reason="toil", **change)
    for seat, count in ((referee, 1), (ann, 0)):
        page = await replay_at(browser, seat, last["seq"])
        await expect(page.locator('[data-stat="wisdom"]').first).to_contain_text("(usually")
        await expect(page.locator(".particulars li", has_text="it thirsts")).to_have_count(count)
