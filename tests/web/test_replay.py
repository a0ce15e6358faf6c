import asyncio
import re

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
    await expect(page.get_by_text("Nothing found")).to_be_visible()
    async with page.expect_download() as saved:
        await page.get_by_role("button", name="Download").click()
    transcript = (await (await saved.value).path()).read_text()
    assert "Step 54" in transcript
    assert "hollow" not in transcript
    assert_clean(page)


async def test_watching_as_a_member_holds_until_it_is_ended(browser, referee):
    ann, bob = await referee.invite("Ann"), await referee.invite("Bob")
    await referee.send("page.write", title="Vault", text="The idol is hollow.", to=[])
    secret = await referee.send("post.write", text="It is hollow. [[1d6]]", to=[ann.member])
    post = await ann.send("post.write", text="I read [Vault](page:Vault) and roll [[1d6]]")
    page = await replay_at(browser, referee, post["seq"])
    await expect(page.locator(".lead-up")).to_contain_text("hollow")
    await page.get_by_label("Watch as").select_option(label="Bob")

    async def still_bob(shown):
        await expect(page.locator(shown)).to_be_visible()
        await expect(page.locator(".watching")).to_contain_text("Watching as Bob")
        assert "hollow" not in await page.locator("body").inner_text()

    at_secret, at_post = (f'.current [data-seq="{each["seq"]}"]' for each in (secret, post))
    await page.locator(".current").get_by_role("link", name="Vault").click()
    await expect(page.get_by_role("dialog")).not_to_contain_text("Waiting")
    await still_bob("dialog")
    await page.keyboard.press("Escape")
    await page.get_by_role("link", name=f"Entry {secret['seq']}").click()
    await still_bob(at_secret)
    await assert_accessible(page)
    await page.reload()
    await still_bob(at_secret)
    await page.go_back()
    await still_bob(at_post)
    await page.get_by_role("link", name="Proof of these dice").click()
    await page.get_by_label("Entry number").fill(str(secret["seq"]))
    await page.keyboard.press("Enter")
    await still_bob("text=no roll that Bob may see")
    await expect(page.locator(".verdict")).to_contain_text("Sealed events")
    await page.get_by_role("link", name="Replay", exact=True).click()
    await still_bob(".current .passage")
    await page.evaluate(f"location.hash = 'campaign={referee.campaign}&entry={secret['seq']}'")
    await still_bob(at_secret)

    address = page.url
    assert address.endswith(f"/{referee.member}/replay/{secret['seq']}/as/{bob.member}")
    anns = await open_page(browser, ann.link)
    await expect(anns.get_by_label("Your post")).to_be_visible()
    await anns.goto(address)
    await expect(anns.locator(at_secret)).to_contain_text("hollow")
    await expect(anns.get_by_text("This is your own view")).to_be_visible()
    assert anns.url.endswith(f"/{ann.member}/replay/{secret['seq']}")

    await referee.send("member.role", member=bob.member, role="referee")
    await still_bob("text=Bob is now a referee")
    await referee.send("member.remove", member=bob.member)
    await page.reload()
    await expect(page.get_by_text("not at this table any more")).to_be_visible()
    await expect(page.locator(".passage")).to_have_count(0)
    await page.get_by_role("button", name="Stop watching").click()
    await expect(page.locator(at_secret)).to_contain_text("hollow")
    assert_clean(page, allowing=["404"])


async def test_an_open_replay_follows_the_log_and_says_when_it_waits(browser, referee):
    ann, bob = await referee.invite("Ann"), await referee.invite("Bob")
    await create(ann, "Mara")
    post = (await ann.send("post.write", text="I pocket the gem."))["seq"]
    page = await replay_at(browser, bob, post)
    current, position = page.locator(".current"), page.locator(".position")
    await page.get_by_label("Words to find").fill("gem")
    await page.keyboard.press("Enter")
    await expect(page.locator(".hits")).to_contain_text("pocket")
    await ann.send("post.edit", post=post, text="I swallow the gem.")
    await expect(current).to_contain_text("swallow")
    await ann.send("post.retract", post=post)
    await expect(page.locator(".replay")).not_to_contain_text(re.compile("swallow|pocket"))
    await expect(current.locator(".passage")).to_be_visible()

    is_back = asyncio.Event()

    async def cut(route):
        await (route.continue_() if is_back.is_set() else route.abort())

    await page.route("**/replay?*", cut)
    hurt = (await referee.send("number.set", who="Mara", number="hp", value=1, reason="thorns"))[
        "seq"
    ]
    await referee.send("session.open", title="The descent")
    await expect(page.get_by_label("Chapter")).to_contain_text("The descent")
    await page.get_by_label("Go to entry").fill("9,999")
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("There is no entry 9999")).to_be_visible()
    await page.get_by_label("Go to entry").fill(str(hurt))
    await page.keyboard.press("Enter")
    await expect(page.locator(".waiting")).to_contain_text(f"Waiting for entry {hurt}")
    await expect(position).to_have_text(f"Entry {post} of 1–{hurt + 1}")
    await expect(current.locator(f'[data-seq="{post}"]')).to_be_visible()
    is_back.set()
    await expect(position).to_contain_text(f"Entry {hurt} ")
    await expect(page.locator('[data-stat="hp"] dd')).to_contain_text("1 /")
    await expect(page.locator(".waiting")).to_be_empty()
    await referee.send("game.rewind", to=hurt - 1)
    await expect(current).to_contain_text("undone")
    assert_clean(page, allowing=["ERR_FAILED"])


async def test_the_chart_has_the_blow_that_ends_a_fight(browser, referee):
    await create(await referee.invite("Ann"), "Mara")
    await referee.send("fight.start", monsters=[{"monster": "goblin", "hp": "5"}])
    blow = await referee.send("damage.deal", targets=["Goblin"], dice="6")
    page = await replay_at(browser, referee, blow["seq"])
    await expect(page.get_by_role("img", name="Goblin: from 5 to -1")).to_be_visible()
    await expect(page.locator(".plots")).to_contain_text("Goblin-1 / 5, dead")
    await expect(page.locator(".changes")).to_contain_text("5 → -1")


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
