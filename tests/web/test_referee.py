"""Creating a campaign, and running it from the referee's screen."""

from playwright.async_api import expect

from tests.support.server import HOST_KEY, Seat
from tests.web.support import assert_accessible, assert_clean, open_page
from tests.web.test_forms import behind_the_screen, submit, turn_to


async def test_a_host_creates_a_campaign_invites_and_reissues(browser, http, server):
    page = await open_page(browser, f"{server.url}/#/new")
    await page.get_by_label("Campaign name").fill("<b>Salt</b> Road")
    await page.get_by_label("Host key").fill("a guess")
    await page.get_by_role("radio", name="Wretches").check()
    await page.get_by_text("Options", exact=True).click()
    await page.get_by_label("The die of melee").select_option(label="A d20")
    await page.get_by_role("button", name="Create the campaign").click()
    await expect(page.get_by_role("alert")).to_contain_text("host key")
    await assert_accessible(page)
    await page.get_by_label("Host key").fill(HOST_KEY)
    await page.get_by_role("button", name="Create the campaign").click()
    await expect(page.get_by_role("heading", name="<b>Salt</b> Road is ready")).to_be_visible()
    assert HOST_KEY not in await page.evaluate("JSON.stringify(localStorage)")

    async def seat_of(scope):
        link = await scope.get_by_label("Link for Ann", exact=True).input_value()
        campaign, token = link.partition("#campaign=")[2].split("&token=")
        return Seat(http, server.url, campaign, "", token)

    await page.get_by_role("link", name="Invite your players").click()
    await page.get_by_label("Their name").fill("Ann")
    await page.get_by_role("button", name="Invite", exact=True).click()
    await expect(page.get_by_text("works only on the computer")).to_be_visible()
    ann = await seat_of(page)
    campaign = await ann.view("campaign")
    assert (campaign["ruleset"], campaign["options"]["opposed_die"]) == ("wretches", "d20")

    dialog = page.get_by_role("dialog")
    await page.get_by_role("button", name="Role: Ann").click()
    await dialog.get_by_label("Role").select_option(label="Spectator, who only reads")
    await submit(dialog)
    await page.get_by_role("button", name="New link: Ann").click()
    await dialog.get_by_role("button", name="Make a new link").click()
    assert (await (await seat_of(dialog)).view("campaign"))["me"]["role"] == "spectator"
    assert (await ann.call("GET", "views/campaign"))[0] == 401
    await expect(page.get_by_text("That link for Ann no longer works.")).to_have_count(1)
    await dialog.get_by_role("button", name="Show a QR code").click()
    await expect(dialog.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    assert_clean(page, allowing=["401"])


async def test_a_referee_weighs_a_fight_starts_it_and_overrides_a_number(browser, referee):
    player = await referee.invite("Ann")
    hero = {"name": "Mara", "occupation": "rogue", "culture": "barbarian", "code": "Pay up"}
    await player.send("character.create", **hero)
    page = await behind_the_screen(browser, referee, "Foes")
    await page.get_by_label("Monster", exact=True).fill("goblin")
    await page.get_by_label("How many").fill("2")
    await page.get_by_label("Started by").select_option(label="The party")
    await page.get_by_role("button", name="Work out the odds").click()
    await expect(page.get_by_role("row", name="Mara dies")).to_contain_text("%")
    await page.get_by_role("button", name="Add to Monsters").click()
    await page.get_by_label("Monster", exact=True).last.fill("wolf")
    await expect(page.get_by_role("row", name="Mara dies")).to_have_count(0)
    await page.get_by_label("Hidden", exact=True).last.check()
    await page.get_by_role("button", name="Start the fight").click()

    await expect(page.get_by_role("log")).to_contain_text("The goblin fight")
    await turn_to(page, "Run")
    wolf = (
        page.get_by_role("region", name="On stage").get_by_role("listitem").filter(has_text="wolf")
    )
    await expect(wolf).to_contain_text("hidden from the players")
    assert "wolf" not in str(await player.view("combat")).lower()
    await assert_accessible(page)
    await wolf.locator(".chip").first.click()
    dialog = page.get_by_role("dialog")
    await expect(dialog.locator("[data-field=number], [data-field=new]")).to_have_count(0)
    await dialog.get_by_label("Value").fill("1")
    await dialog.get_by_label("Reason").fill("An old wound")
    await submit(dialog)
    [fight] = (await referee.view("combat"))["fights"]
    [sheet] = [each["sheet"] for each in fight["combatants"] if each["sheet"]["hidden"]]
    assert (len(fight["combatants"]), sheet["stats"][0]["value"]) == (4, 1)
    assert_clean(page)


async def test_a_referee_keeps_notes_sets_the_pace_and_hears_why_a_webhook_fails(browser, referee):
    page = await behind_the_screen(browser, referee, "Notes")
    await page.get_by_label("A note for referees only").fill("The <i>well</i> is a door")
    await page.reload()
    await page.get_by_role("button", name="Keep the note").click()
    await expect(page.locator(".notes")).to_contain_text("The <i>well</i> is a door")

    await turn_to(page, "Run")
    deadlines, dialog = page.get_by_role("region", name="Deadlines"), page.get_by_role("dialog")
    await deadlines.locator('[data-type="pace.set"]').click()
    await dialog.get_by_label("Time allowed").fill("36h")
    await submit(dialog)
    await expect(deadlines).to_contain_text("Players have 36 hours.")

    await deadlines.locator('[data-type="pace.set"]').click()
    await expect(dialog.get_by_label("Time allowed")).to_have_value("1 day and 12 hours")
    await page.keyboard.press("Escape")

    await turn_to(page, "Admin")
    await page.get_by_role("button", name="Add a webhook").click()
    await dialog.get_by_label("Webhook URL").fill("not an address")
    await dialog.get_by_label("Whose secrets it sends").select_option(label="Referee")
    await dialog.get_by_role("button", name="Connect").click()
    await expect(dialog.get_by_role("alert")).to_contain_text("http")
    assert_clean(page, allowing=["400"])
