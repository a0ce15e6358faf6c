"""A form shows what is set, keeps what is half written, and stays level with the game."""

from playwright.async_api import expect

from tests.support.server import Seat
from tests.web.support import assert_accessible, assert_clean, open_page
from tests.web.test_forms import behind_the_screen, choose, last_command, submit

PHONE = {"viewport": {"width": 360, "height": 640}}


async def test_forms_show_what_is_set_for_the_subject_in_hand(browser, http, server):
    referee = await Seat.found(http, server, ruleset="freeform", options={"table_dice": True})
    ann = await referee.invite("Ann")
    await ann.send("character.create", name="Mara", fields=["HP: 4/6", "Luck: 9", "Class: Thief"])
    await referee.send("pace.set", span="36h", hour="20:00", reminders=["6h"], on_expiry="ask")
    await referee.send("item.grant", name="ring", to="Mara", note="plain", secret="cursed")
    await referee.send("content.define", monsters=[{"name": "Gloom", "hp": 3}])
    page = await behind_the_screen(browser, referee)

    dialog = await choose(page, "pace.set")
    await expect(dialog.get_by_label("Time allowed")).to_have_value("1 day and 12 hours")
    await expect(dialog.get_by_label("Reminders 1")).to_have_value("6 hours")
    await expect(dialog.get_by_text("Dice thrown by hand")).to_have_count(0)
    await assert_accessible(page)
    await dialog.get_by_label("Fixed hour").clear()
    await submit(dialog)
    pace = (await referee.view("campaign"))["pace"]
    assert pace == {"span": 36 * 60, "reminders": [360], "on_expiry": "ask"}

    dialog = await choose(page, "number.set")
    number, value = (dialog.get_by_label(each, exact=True) for each in ("Number", "Value"))
    await number.select_option(label="Luck")
    await expect(value).to_have_value("9")
    await number.select_option(label="HP")
    await expect(value).to_have_value("4")
    await dialog.get_by_label("By", exact=True).fill("−2")
    await expect(value).to_have_value("")
    await dialog.get_by_label("Reason").fill("a fall")
    await submit(dialog)
    assert (await referee.view("party"))["characters"][0]["numbers"]["HP"] == 2

    dialog = await choose(page, "item.change")
    await expect(dialog.get_by_role("combobox", name="Item", exact=True)).to_have_count(0)
    await expect(dialog.get_by_label("Secret note")).to_have_value("cursed")
    await dialog.get_by_label("Note", exact=True).clear()
    await submit(dialog)
    sent = await last_command(referee)
    assert (sent["note"], sent["secret"]) == ("none", "cursed")

    dialog = await choose(page, "content.define")
    await dialog.get_by_role("button", name="Add to Monsters").click()
    await dialog.get_by_label("Name", exact=True).fill("gloom")
    await expect(dialog.get_by_label("HP")).to_have_value("3")
    await dialog.get_by_role("button", name="Add to Traits").click()
    await dialog.get_by_label("Traits 1").select_option(label="A knack, in words")
    await dialog.get_by_label("Text").fill("sees in the dark")
    await submit(dialog)
    [gloom] = (await last_command(referee))["monsters"]
    assert (gloom["hp"], gloom["traits"][0]["text"]) == (3, "sees in the dark")

    dialog = await choose(page, "fight.start")
    await referee.send("content.define", monsters=[{"name": "Mire hag", "hp": 9}])
    await expect(dialog.locator('datalist option[value="Mire hag"]').first).to_be_attached()
    await page.keyboard.press("Escape")

    dialog = await choose(page, "tokens.revoke")
    await expect(dialog.locator(".caution")).to_contain_text("Ann will be shut out")
    await expect(dialog.locator("[type=submit]")).not_to_be_focused()
    await referee.invite("Bo")
    await dialog.get_by_role("combobox", name="Member").select_option(label="Bo")
    await expect(dialog.locator(".caution")).to_contain_text("Bo will be shut out")
    await assert_accessible(page)
    assert_clean(page)


async def test_a_half_written_form_outlasts_back_a_reload_and_a_lost_connection(
    browser, http, server
):
    referee = await Seat.found(http, server, ruleset="freeform")
    ann = await referee.invite("Ann")
    page = await open_page(browser, f"{server.url}/#/", by_http=True, **PHONE)
    await page.goto(ann.link)

    async def roll():
        await page.get_by_role("button", name="Actions").click()
        return await choose(page, "dice.roll")

    dialog = await roll()
    dice, address = dialog.get_by_label("Dice", exact=True), page.url
    await expect(dice).to_be_focused()
    await dice.fill("2d6 for luck")
    await referee.invite("Bo")
    await page.go_back()
    await expect(dialog).to_have_count(0)
    await expect(page.locator('[data-type="dice.roll"]')).to_be_focused()
    assert page.url == address

    await page.reload()
    await roll()
    await expect(dice).to_have_value("2d6 for luck")
    await dialog.get_by_role("button", name="Discard").click()
    await expect(dice).to_have_value("")

    await page.route("**/commands*", lambda route: route.abort())
    await dice.fill("1d4")
    await dialog.locator("[type=submit]").click()
    await expect(dialog.get_by_text("This is waiting to be sent")).to_be_visible()
    await dialog.get_by_role("button", name="Close").click()
    await choose(page, "dice.roll")
    await expect(dialog.get_by_text("This is waiting to be sent")).to_be_visible()
    await dialog.locator("[type=submit]").click()
    await page.unroute("**/commands*")
    await expect(dialog).to_have_count(0)
    rolls = [e for entry in await ann.log() for e in entry["events"] if e["type"] == "dice.rolled"]
    assert len(rolls) == 1

    await roll()
    await expect(dice).to_have_value("")
    await dialog.get_by_role("button", name="Close").click()
    await page.go_back()
    await expect(page).not_to_have_url(address)
    assert_clean(page, allowing=["ERR_FAILED"])


async def test_a_definition_that_is_brought_up_and_sent_again_is_unchanged(browser, referee):
    bite = {"name": "bite", "damage": "2d6", "effects": [{"type": "paralyses", "turns": "1d3"}]}
    traits = [{"type": "regenerates", "hp": 2}, {"type": "immune", "to": ["fire"]}, "halves"]
    rows = [{"roll": "1-3", "text": "Bats", "monsters": ["2 goblins"]}, {"roll": 4, "text": "Fog"}]
    written = {
        "monsters": [{"name": "Hag", "hp": "3d6", "attacks": [bite], "traits": traits}],
        "items": [{"name": "Lamp", "slots": 0, "uses": 3, "tags": ["magic"], "secret": "A djinn"}],
        "effects": [{"name": "Dazed", "lasts": 2, "unit": "day", "helpless": True}],
        "tables": [{"name": "Night", "dice": "1d4", "rows": rows}],
    }
    await referee.send("content.define", **written)
    first = await last_command(referee)
    page = await behind_the_screen(browser, referee)
    dialog = await choose(page, "content.define")
    for field, [definition] in written.items():
        box = dialog.get_by_role("group", name=field.title(), exact=True).last
        await box.get_by_role("button", name=f"Add to {field}").click()
        await box.get_by_label("Name", exact=True).fill(definition["name"])
    await expect(dialog.get_by_label("Immune to 1")).to_have_value("fire")
    await submit(dialog)
    assert await last_command(referee) == first
    assert_clean(page)
