"""Forms made from the `actions` view, in every ruleset."""

import json

import pytest
from playwright.async_api import expect

from domain.catalogue.deciding import rules_named
from domain.catalogue.discovery import GAMES
from domain.engine.reading import read_command
from tests.support.server import Seat, Server, events
from tests.web.support import assert_accessible, assert_clean, open_page

# Each form is given its action's example, and must send just that back.
ROUND_TRIP = """async (json) => {
  const actions = JSON.parse(json);
  const { openAction } = await import("./app/js/forms/index.js");
  const results = [];
  for (const action of actions.actions) {
    let sent = null;
    const outbox = Object.assign(new EventTarget(), { waiting: [] });
    const api = { outbox, view: async () => actions, send: async (command) => (sent = command) };
    const context = { api, live: { views: {}, watch() {} }, signal: new AbortController().signal };
    const dialog = openAction(action, context, { values: action.example });
    // A timer would have every dialog painted, which takes far longer than making it.
    await scheduler.yield();
    dialog.querySelector("form").requestSubmit();
    dialog.close();
    results.push(JSON.stringify(sent));
  }
  return results;
}"""


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("demo"), "--demo") as server:
        yield server


async def turn_to(page, part):
    await page.locator(".behind-the-screen .switcher").get_by_role("button", name=part).click()


async def behind_the_screen(browser, seat, part="Actions", **options):
    page = await open_page(browser, seat.link, **options)
    await page.get_by_role("link", name="Referee", exact=True).click()
    await turn_to(page, part)
    return page


async def choose(page, type):
    await page.get_by_label("Find an action").fill(type)
    await page.locator(f'.action-menu [data-type="{type}"]').first.click()
    return page.get_by_role("dialog")


async def submit(dialog):
    await dialog.locator("[type=submit]").click()
    await expect(dialog).to_have_count(0)


async def last_command(seat):
    return events((await seat.log())[-1], "action")[0]["command"]


@pytest.mark.parametrize("ruleset", GAMES)
async def test_every_action_on_offer_has_a_form_that_can_say_its_example(
    browser, http, demo, ruleset
):
    rules = rules_named(ruleset)
    sample = json.loads((demo.data / "demo.json").read_text())[ruleset]
    seats = [Seat(http, demo.url, sample["id"], "", token) for token in sample["tokens"].values()]
    page = await open_page(browser, f"{demo.url}/#/new")

    async def try_every_form():
        for seat in seats[:2]:
            views = await seat.view("actions") | await seat.view("commands")
            sent = await page.evaluate(ROUND_TRIP, json.dumps(views))
            assert sent
            for action, command in zip(views["actions"], map(json.loads, sent), strict=True):
                assert command, action["label"]
                assert read_command(rules, command) == read_command(
                    rules, command | action["example"]
                )

    await try_every_form()
    offers = (await seats[0].view("actions"))["actions"]
    # The demo's dice are real, so it may leave nobody free to fight.
    for offer in [each for each in offers if each["type"] == "fight.start"][:1]:
        start = offer["example"] | {"monsters": ["goblin"]}
        await seats[0].send(start.pop("type"), **start)
        await try_every_form()
    assert_clean(page)


async def test_a_refusal_shows_in_place_and_thrown_dice_are_sent(browser, http, server):
    referee = await Seat.found(http, server, options={"table_dice": True})
    page = await behind_the_screen(browser, referee)
    dialog = await choose(page, "dice.roll")
    await dialog.get_by_label("Dice", exact=True).fill("2d6")
    await dialog.get_by_text("Dice thrown by hand").click()
    await dialog.get_by_label("Faces").fill("4")
    await dialog.locator("[type=submit]").click()
    await expect(dialog.get_by_role("alert")).to_contain_text("one more die")
    await expect(dialog.get_by_label("Dice", exact=True)).to_have_value("2d6")
    await assert_accessible(page)

    await dialog.get_by_label("Faces").fill("4, 6")
    await submit(dialog)
    assert events((await referee.log())[-1], "dice.rolled")[0]["total"] == 10
    assert_clean(page, allowing=["422"])


async def test_a_character_is_created_with_an_emblem_given_orders_and_called_on(browser, referee):
    player = await referee.invite("Ann")
    page = await open_page(browser, player.link)
    await page.get_by_role("button", name="Create a character").first.click()
    dialog = page.get_by_role("dialog")
    await dialog.get_by_role("button", name="Human").click()
    await dialog.get_by_label("Name", exact=True).fill("Mara")
    await dialog.get_by_label("Occupation").select_option(label="Rogue")
    await expect(dialog.get_by_label("Craft")).to_be_hidden()
    await dialog.get_by_label("Culture").select_option(label="Commoner")
    await dialog.get_by_label("Craft").fill("cooper")
    await dialog.get_by_label("Culture").select_option(label="Barbarian")
    await dialog.get_by_label("Code").fill("Pay every debt")
    await dialog.get_by_role("button", name="Create", exact=True).click()
    await dialog.get_by_label("Kind of portrait").select_option(label="An emblem")
    await assert_accessible(page)
    await dialog.get_by_role("button", name="Take my seat").click()
    await expect(dialog).to_have_count(0)
    [mara] = (await player.view("party"))["characters"]
    assert mara["portrait"]
    assert "cooper" not in str(mara)

    await page.get_by_role("button", name="Standing orders").first.click()
    await dialog.get_by_text("Write orders in full").click()
    await dialog.get_by_label("A ready-made order").select_option(label="Never reroll a miss")
    await dialog.get_by_role("button", name="Put first").click()
    await submit(dialog)
    [ordered] = (await player.view("party"))["characters"]
    assert ordered["orders"] == ["attack: keep", *mara["orders"]]
    assert "Accept a miss." in await page.locator("body").text_content()
    assert "attack: " not in await page.locator("body").text_content()

    screen = await behind_the_screen(browser, referee)
    dialog = await choose(screen, "check.call")
    await dialog.get_by_label("Task").fill("Leap the pit")
    await submit(dialog)
    called = (await last_command(referee))["command"]
    assert called == {"type": "check.roll", "task": "Leap the pit"}
    assert_clean(page)
    assert_clean(screen)
