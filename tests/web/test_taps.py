"""A control that has just appeared or moved takes no tap. The page's clock stands still here."""

import time

from playwright.async_api import expect

from tests.web.sending import DWARF, send, sent, until_sent
from tests.web.support import assert_clean, open_page

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}

STAGE = """async () => {
  const { fill, h } = await import("./app/js/dom.js");
  const { spendTap } = await import("./app/js/taps.js");
  window.taken = [];
  const button = (name, then) => h("button", { onclick: () => (taken.push(name), then?.()) }, name);
  const list = h("div.stack");
  const dialog = h("dialog", {}, button("Close", () => dialog.close()));
  const does = {
    Attack: () => show("Reroll", "Step"),
    Again: () => show("Again"),
    Send: spendTap,
    Open: () => dialog.showModal(),
  };
  window.show = (...names) => void fill(list, names.map((name) => button(name, does[name])));
  fill(document.getElementById("screen"), list, dialog);
}"""


async def middle(page, name):
    box = await page.get_by_role("button", name=name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def test_only_a_control_that_has_stood_still_takes_a_tap(browser, server):
    page = await open_page(browser, "about:blank", guarded=True, **PHONE)
    await page.clock.install()
    await page.goto(server.url)
    await expect(page.get_by_role("heading", level=1)).to_be_visible()
    await page.evaluate(STAGE)
    await page.clock.pause_at(time.time() + 3600)

    async def show(*names, wait=1000):
        await page.evaluate("names => show(...names)", names)
        await page.clock.run_for(wait)

    async def taken(*names):
        """Each is tapped a quarter of a second after the last. None is the same place again."""
        for name in names:
            if name:
                place = await middle(page, name)
            await page.touchscreen.tap(*place)
            await page.clock.run_for(250)
        return await page.evaluate("taken.splice(0)")

    await show("Attack", "Step")
    assert await taken("Attack", None) == ["Attack"]
    await page.clock.run_for(250)
    assert await taken("Reroll") == ["Reroll"]
    assert await taken("Step", None, None) == ["Step"] * 3
    for name in ("Again", "Send"):
        await show(name)
        assert await taken(name, None, None) == [name]

    await show("One", "Two")
    await show("One", "Two", wait=0)
    assert await taken("One") == ["One"], "drawn again in its place, it is not new"
    await show("One", "Two")
    await show("Two", "One", wait=100)
    assert await taken("One", None) == ["One"], "it moved, and then it settled"

    await show("Open", *(f"Under {n}" for n in range(12)))
    assert await taken("Open", "Close") == ["Open"]
    assert await taken("Close", None) == ["Close"]

    await show("Attack", wait=0)
    await page.get_by_role("button", name="Attack").press("Enter")
    await page.get_by_role("button", name="Reroll").press("Enter")
    assert await taken() == ["Attack", "Reroll"]
    assert_clean(page)


async def test_a_double_tap_on_attack_spends_one_monsters_turn(browser, referee):
    await (await referee.invite("Ann")).send("character.create", **DWARF)
    await referee.send("fight.start", monsters=["3 goblins"], started_by="foes")
    while "foes" not in (await referee.view("combat"))["fights"][0]["acting"]:
        await referee.send("phase.end")
    page = await open_page(browser, "about:blank", guarded=True, **PHONE)
    await page.clock.install()
    await page.goto(referee.link)
    attack = page.get_by_role("button", name="Attack Mara")
    await attack.tap(trial=True)
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000") + 2)
    place, seen = await middle(page, "Attack Mara"), await referee.head()

    await page.touchscreen.tap(*place)
    await until_sent(referee, "combat.attack")
    await expect(page.locator(".turn")).to_have_attribute("aria-busy", "false")
    await page.clock.run_for(250)
    await page.touchscreen.tap(*place)
    await page.clock.resume()
    await send(page, "Roll", "dice.roll", expression="d6")  # It goes behind whatever that tap sent.
    await until_sent(referee, "dice.roll")
    assert (len(await sent(referee, "combat.attack")), await referee.head()) == (1, seen + 2)
