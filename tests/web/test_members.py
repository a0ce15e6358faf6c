"""Renaming, revoking and removing from the referee's screen, and reading as a lurker."""

from playwright.async_api import expect

from tests.web.support import assert_accessible, assert_clean, open_page
from tests.web.test_forms import behind_the_screen, submit


async def test_a_referee_manages_members_and_lurkers(browser, referee):
    page = await behind_the_screen(browser, referee, "Admin")
    dialog, members = page.get_by_role("dialog"), page.get_by_role("region", name="Members")
    await page.get_by_label("Their name").fill("Ann")
    await page.get_by_role("button", name="Invite", exact=True).click()
    ann = await open_page(browser, await page.get_by_label("Link for Ann").input_value())
    await page.get_by_role("button", name="Rename: Ann").click()
    await dialog.get_by_label("Name").fill("Annie")
    await submit(dialog)
    await expect(ann.get_by_role("banner")).to_contain_text("Annie")

    await page.get_by_role("button", name="Publish an address").click()
    await ann.goto(await page.get_by_label("Public address").input_value())
    await expect(ann.get_by_role("banner")).to_contain_text("public · A lurker")
    await referee.send("post.write", text="The mill burns.")
    await expect(ann.get_by_text("The mill burns.")).to_be_visible()
    await expect(ann.get_by_label("Your post")).to_be_hidden()
    await assert_accessible(page)
    await page.get_by_role("button", name="Withdraw the address").click()
    await submit(dialog)
    await expect(ann.get_by_role("heading", name="This address has been withdrawn")).to_be_visible()
    await expect(page.get_by_label("Public address")).to_have_count(0)
    await ann.get_by_role("link", name="My campaigns").click()
    await expect(ann.get_by_text("Annie, player")).to_be_visible()

    await page.get_by_role("button", name="Revoke: Annie").click()
    await submit(dialog)
    await expect(members.get_by_text("revoked")).to_be_visible()
    await expect(page.get_by_role("button", name="Copy")).to_have_count(0)
    await page.get_by_role("button", name="Remove: Annie").click()
    await submit(dialog)
    await expect(members.get_by_role("listitem")).to_have_count(1)
    assert_clean(page)
    assert_clean(ann, allowing=["401"])
