"""A referee and two players, each on a device of their own, from invitation to audit."""

from playwright.async_api import expect

from tests.support.server import events
from tests.web.support import assert_accessible, assert_clean, open_page

PHONE = {"viewport": {"width": 360, "height": 720}, "color_scheme": "dark"}
MAX_TAPS = 200


async def create(page, name):
    await page.locator(".turn").get_by_role("button", name="Create a character").click()
    dialog = page.get_by_role("dialog")
    await dialog.get_by_role("button", name="Human").click()
    await dialog.get_by_label("Name", exact=True).fill(name)
    await dialog.get_by_label("Occupation").select_option(label="Fighting Man")
    await dialog.get_by_label("Culture").select_option(label="Barbarian")
    await dialog.get_by_label("Code").fill("Pay every debt")
    await dialog.get_by_role("button", name="Create", exact=True).click()
    await dialog.get_by_role("button", name="Take my seat").click()


async def go_to(page, screen):
    await page.get_by_role("link", name=screen, exact=True).click()


async def tap(page, seat, wait):
    """The dice are real, so the server is asked which button the page should come to show."""
    if wait["kind"] == "choice":
        key = f"{wait['choice']} {wait['options'][0]['name']}"
    else:
        actions = (await seat.view("actions"))["actions"]
        attacks = {a["given"]["who"]: a for a in actions if a["type"] == "combat.attack"}
        key = f"{wait['who']} {attacks[wait['who']]['choices']['target'][0]['value']}"
    async with page.expect_response("**/commands*") as answer:
        await page.locator(f".turn [data-key='{key}']").click()
    assert (await answer.value).ok
    await expect(page.locator(".turn")).to_have_attribute("aria-busy", "false")


async def test_a_fight_is_played_replayed_and_audited(browser, referee):
    ann, bo = await referee.invite("Ann"), await referee.invite("Bo")
    screen = await open_page(browser, referee.link, by_http=True)
    desk = await open_page(browser, ann.link, by_http=True, guarded=True)
    phone = await open_page(browser, bo.link, by_http=True, **PHONE)
    devices = {None: (screen, referee), ann.member: (desk, ann), bo.member: (phone, bo)}
    await create(desk, "Mara")
    await create(phone, "Osk")

    await go_to(screen, "Referee")
    await screen.get_by_role("button", name="Foes", exact=True).click()
    await screen.get_by_label("Monster", exact=True).fill("goblin")
    await screen.get_by_label("Started by").select_option(label="The party")
    async with screen.expect_response("**/commands*"):
        await screen.get_by_role("button", name="Start the fight").click()
    await go_to(screen, "Table")
    for page, _ in devices.values():
        await expect(page.locator(".passages")).to_contain_text("” begins: Mara")
        await assert_accessible(page)

    for _ in range(MAX_TAPS):
        waits = [w for w in (await referee.view("waiting"))["waiting"] if w["kind"] != "referee"]
        if not waits:
            break
        await tap(*devices[waits[0]["member"]], waits[0])
    [end] = [entry["seq"] for entry in await referee.log() if events(entry, "fight.ended")]

    for page, _ in devices.values():
        last = page.locator(f".passages [data-seq='{end}']")
        await last.get_by_label(f"Entry {end}", exact=True).click()
        await last.get_by_role("link", name="Link to this entry").click()
        await expect(page.locator(f".current [data-seq='{end}']")).to_be_visible()
        await page.get_by_label("Timeline").press("ArrowLeft")
        await expect(page.locator(f".current [data-seq='{end - 1}']")).to_be_visible()
        await assert_accessible(page)

        await go_to(page, "Audit")
        verdict = page.get_by_role("heading", name="The chain and the dice are sound")
        await expect(verdict).to_be_visible()
        await assert_accessible(page)
        assert_clean(page)
