"""The story and the table talk apart, and the chooser of scenes."""

from playwright.async_api import expect
from yarl import URL

from tests.support.server import Seat
from tests.web.support import assert_accessible, assert_clean, open_page

PHONE = {"width": 360, "height": 720}


async def post(page, text):
    await page.get_by_label("Your post").fill(text)
    await page.get_by_role("button", name="Post", exact=True).click()


async def test_each_thread_has_its_own_unread_count_and_nothing_is_lost(http, server, browser):
    gil = await Seat.found(http, server, "freeform")
    ann, sam = await gil.invite("Ann"), await gil.invite("Sam", "spectator")
    await gil.send("scene.set", name="The Inn", members=["Ann"], private=False)
    await gil.send("post.write", text="A fire burns.", scene="inn")
    await gil.send("post.write", text="Far away, thunder.")
    chat = await gil.send("post.write", text="Friday?", voice="out_of_character")
    page = await open_page(browser, ann.link, viewport=PHONE)
    story, talk = (page.get_by_role("tab", name=name) for name in ("The story", "Table talk"))
    log = page.get_by_role("log")
    await expect(talk).to_have_text("Table talk1 new")
    await expect(log).to_contain_text("thunder")
    await expect(log).not_to_contain_text("Friday")
    await assert_accessible(page)

    await page.get_by_label("Scene to read").select_option(label="The Inn")
    await expect(log).not_to_contain_text("thunder")
    await expect(log).to_contain_text("A fire burns.")

    # With no character she is out of character, and is taken to where that went.
    await post(page, "Friday suits me")
    await expect(talk).to_have_attribute("aria-selected", "true")
    await expect(log).to_contain_text("Friday suits me")
    await expect(talk).to_have_text("Table talk")
    await gil.send("post.edit", post=chat["seq"], text="Saturday?")
    await expect(log).to_contain_text("Saturday?")
    await gil.send("post.write", text="Dawn.")
    await expect(story).to_have_text("The story1 new")

    await page.goto(f"{server.url}/#/")
    await gil.send("option.set", name="spectator_talk", value=True)
    watcher = await open_page(browser, sam.link, viewport=PHONE)
    await watcher.get_by_role("tab", name="Table talk").click()
    await post(watcher, "Good luck!")
    await expect(watcher.get_by_role("log")).to_contain_text("Good luck!")
    await page.reload()
    await expect(page.locator(".unread")).to_have_text("The story2 newTable talk1 new")
    assert_clean(page)
    assert_clean(watcher)


async def test_a_move_makes_no_page_ask_for_anything(http, server, browser):
    gil = await Seat.found(http, server, "freeform")
    ann = await gil.invite("Ann")
    first = await gil.send("post.write", text="A fire burns.")
    page, asked = await open_page(browser, ann.link), []
    log, talk = page.get_by_role("log"), page.get_by_role("tab", name="Table talk")
    await expect(log).to_contain_text("A fire burns.")
    await page.wait_for_load_state("networkidle")
    page.on("request", lambda sent: "/v1/" in sent.url and asked.append(URL(sent.url).name))

    await gil.send("dice.roll", expression="2d6")
    await gil.send("post.write", text="Friday?", voice="out_of_character")
    await expect(log).to_contain_text("2d6")
    await expect(talk).to_have_text("Table talk1 new")
    assert asked == []

    await gil.send("post.edit", post=first["seq"], text="A fire dies.")
    await expect(log).to_contain_text("A fire dies.")
    await log.locator(".earlier summary").click()
    await expect(log.locator(".earlier")).to_contain_text("A fire burns.")
    assert asked == ["story", "story"]
    assert_clean(page)


async def test_an_open_page_follows_its_members_role(http, server, browser):
    gil = await Seat.found(http, server, "freeform")
    ann = await gil.invite("Ann")
    await gil.send("post.write", text="The butler did it.", to=[])
    page = await open_page(browser, ann.link)
    log, screen = page.get_by_role("log"), page.get_by_role("link", name="Referee", exact=True)
    await expect(log).to_contain_text("behind the screen")
    await page.get_by_label("Your post").fill("Half a thought")

    await gil.send("member.role", member="Ann", role="referee")
    await expect(log).to_contain_text("The butler did it.")
    await expect(screen).to_be_visible()
    await gil.send("member.role", member="Ann", role="player")
    await expect(log).to_contain_text("behind the screen")
    await expect(screen).to_have_count(0)
    await expect(page.get_by_label("Your post")).to_have_value("Half a thought")
    assert_clean(page)
