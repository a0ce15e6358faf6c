"""What `wide` times in a campaign that has been played by post: each way's features, by name."""

import asyncio
from functools import partial

import hardtack
from tests.bench.long_log import drained
from tests.bench.years import DIARY, SCENE, picture, upload
from tests.support.server import Seat

READS = (
    *("views/campaign", "views/waiting", "views/wealth", "views/pages", "views/notes"),
    *("views/fallen", "scenes", "unread?story=0&talk=0", "story?thread=talk"),
    *(f"story?scene={SCENE}", "story?outside=true", "entries?thread=talk&narrate=true"),
    *(f"page?page={DIARY}", f"page-history?page={DIARY}", f"search?text=zzz&scene={SCENE}"),
    f"transcript?scene={SCENE}",
)
COMMAND_LINES = (
    *(("scenes",), ("log", "--thread", "talk"), ("log", "--scene", SCENE), ("ooc", "Hm.")),
    *(("page",), ("page", DIARY), ("voices",), ("waiting",), ("wealth",), ("images",), ("notes",)),
)


async def over_http(years):
    referee, player = years.referee, years.players[0]
    for read in READS:
        yield f"a player's {read}", partial(drained, player, read), 3
    yield "images", partial(drained, referee, "images"), 3
    yield "a transcript with its images", partial(drained, referee, "transcript?zip=true"), 1
    photo = picture(years.chance, (4032, 3024))
    yield "a photo of 12 megapixels", partial(upload, player, photo), 1
    _, address = await referee.call("POST", "public-address")
    token = hardtack.Link.parse(address["link"]).token
    lurker = Seat(referee.http, referee.url, referee.campaign, "", token)
    for read in ("story", "views/party", "unread?story=0&talk=0"):
        yield f"a lurker's {read}", partial(drained, lurker, read), 3


async def over_websocket(years):
    socket = await years.referee.socket(after=await years.referee.head())
    pair, sent = [each.member for each in years.players[:2]], []

    def sending(type, **fields):
        async def send():
            sent.append((await socket.send(type, **fields))["seq"])

        return send

    yield "a post that waits", sending("post.write", text="Well?", awaits=["all"]), 3
    yield "a new voice", sending("post.write", text="Well?", speaker="Hobb"), 3
    yield "an edit", sending("post.edit", post=sent[-1], text="Well, now?"), 1
    yield "a retraction", sending("post.retract", post=sent[-2]), 1
    yield "a vote opened", sending("post.write", text="Which?", options=["Up", "Down"]), 1
    yield "a page edited", sending("page.write", title=DIARY, text=years.prose(3000)), 1
    yield "a private scene", sending("scene.set", name="Crypt", members=pair, private=True), 1
    yield "a post in it", sending("post.write", text="Dark.", scene="Crypt"), 3
    yield "its end", sending("scene.set", name="Crypt", members=[]), 1
    yield "its secrets opened", sending("secrets.open", scene="Crypt"), 1
    who = next(iter(years.table.state.game.party.characters))
    yield "a grant to the party", sending("item.grant", name="rope", to=["party"]), 3
    yield "a check", sending("check.roll", task="climb", who=who), 1
    yield "its correction", sending("roll.correct", entry=sent[-1], by=1, reason="a rope"), 1
    yield "the next game session", sending("session.next"), 1


async def from_library(years):
    async def history():
        return [each async for each in campaign.past().page_history(DIARY)]

    async with hardtack.connect(years.players[0].link) as campaign:
        yield "unread", campaign.unread, 3
        yield "scenes", campaign.past().scenes, 3
        yield "a page's whole history", history, 3


async def at_the_command_line(years, machine):
    for words in COMMAND_LINES:
        yield " ".join(words), partial(asyncio.to_thread, machine.run, *words), 1


async def on_the_page(years, browser):
    async def tap(role, name, shown):
        await page.get_by_role(role, name=name).first.dispatch_event("click")
        await page.wait_for_function("text => document.body.innerText.includes(text)", arg=shown)

    await years.referee.send("post.write", text="Friday?", voice="out_of_character")
    page = await browser.new_page()
    await page.goto(years.players[0].link)
    await page.wait_for_load_state("networkidle")
    yield "table talk", partial(tap, "tab", "Table talk", "Friday?"), 1
    yield "the pages", partial(tap, "button", "Pages", DIARY), 1
    await page.close()
