"""Uploads that nobody uses cannot fill a campaign for good, and a referee can delete any image."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from server.runtime.settings import Settings
from server.serve import running
from server.storage import images
from tests.clients.conftest import Machine
from tests.corpus.write_host import png
from tests.server.archives.test_daily_backup import Calendar
from tests.support.server import HOST_KEY, Seat, free_port
from tests.web.support import assert_accessible, open_page


@pytest.fixture
async def table(http, tmp_path, monkeypatch):
    """A campaign with room for three images, and a clock that the test moves."""
    monkeypatch.setenv("HARDTACK_HOST_KEY", HOST_KEY)
    monkeypatch.setattr(images, "MAX_CAMPAIGN_BYTES", 3 * len(png(0)) + 5)
    clock, port = Calendar(), free_port()
    settings = Settings(tmp_path / "data", None, "127.0.0.1", port, None, False, backups=0)
    async with running(settings, clock) as services:
        gil = await Seat.found(http, SimpleNamespace(url=f"http://127.0.0.1:{port}"))
        yield SimpleNamespace(services=services, clock=clock, gil=gil, ann=await gil.invite("Ann"))


async def upload(seat, shade):
    status, answer = await seat.call("POST", "images", data=png(shade))
    return answer["hash"] if status == 201 else answer["code"]


async def held(referee):
    return {each["hash"] for each in (await referee.get("images"))["images"]}


async def test_an_unused_upload_expires_after_a_week_and_a_used_one_never(table):
    posted, retracted, unused = [await upload(table.ann, shade) for shade in range(3)]
    await table.ann.send("post.write", text="A map", images=[posted])
    post = await table.ann.send("post.write", text="Another", images=[retracted])
    await table.ann.send("post.retract", post=post["seq"])
    for days, left in ((6, {posted, retracted, unused}), (2, {posted, retracted})):
        table.clock.at += timedelta(days=days)
        await table.services.expire_uploads()
        assert await held(table.gil) == left
    _, problem = await table.ann.attempt("post.write", text="Late", images=[unused])
    assert "expired" in problem["detail"]
    assert await upload(table.ann, 9) != "over_limit"


async def test_in_a_full_campaign_unused_uploads_make_way(table):
    posted, *hoard = [await upload(table.ann, shade) for shade in range(3)]
    await table.ann.send("post.write", text="A map", images=[posted])
    assert await upload(table.ann, 3) == "over_limit"
    mine = [await upload(table.gil, shade) for shade in (4, 5)]
    assert await held(table.gil) == {posted, *mine} and not {*hoard} & {*mine}
    assert await upload(table.gil, 6) == await upload(table.ann, 6) == "over_limit"
    table.clock.at += timedelta(hours=2)
    assert await upload(table.gil, 6) in await held(table.gil)


async def test_a_referee_deletes_an_image_on_the_page_or_the_command_line(
    browser, referee, tmp_path
):
    ann = await referee.invite("Ann")
    first, second = [await upload(ann, shade) for shade in range(2)]
    await ann.send("post.write", text="My street", images=[first, second])
    (laptop := Machine(tmp_path)).run("join", referee.link)
    assert first[:12] in laptop.run("images")
    assert laptop.attempt("images", "--delete", first[:12]).returncode == 2
    laptop.run("images", "--delete", first[:12], "--yes")
    assert "deleted" in (await ann.call("GET", f"images/{first}"))[1]["detail"]
    assert (await referee.call("DELETE", "images/bytes"))[0] == 404

    page = await open_page(browser, referee.link)
    await expect(page.get_by_text("This image has been deleted.")).to_have_count(1)
    await page.get_by_role("link", name="Referee").click()
    await page.get_by_role("button", name="Admin").click()
    await page.get_by_role("button", name="List the images").click()
    await page.get_by_role("button", name="See or delete").click()
    await assert_accessible(page)
    await page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    await expect(page.get_by_role("region", name="Images").get_by_role("listitem")).to_have_count(0)
    assert (await referee.get("images"))["bytes"] == 0
