"""The recovery link, from its offer to its use, over plain HTTP as a phone has it."""

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.browser.checks import assert_fits, assert_fits_everywhere
from tests.browser.club import confirm, post, press
from tests.browser.playing import keep_notices

NO_CLIPBOARD = "delete Navigator.prototype.clipboard"  # as outside a secure context


def test_the_link_is_offered_saved_and_used_after_the_cookies_are_cleared(idle_server, new_page):
    phone = new_page("portrait", allow=["status of 403"], fresh=True)
    phone.add_init_script(NO_CLIPBOARD)
    offer = phone.get_by_role("link", name="Keep a recovery link")
    phone.goto(f"{idle_server.url}/club")
    expect(phone.get_by_role("link", name="Recovery link", exact=True)).to_be_visible()
    expect(offer).to_have_count(0)
    club = f"{idle_server.url}/club/{post(phone, f'{idle_server.url}/api/clubs', name='Tuesdays')['id']}"
    phone.goto(club)
    press(phone, "Share")
    press(phone, "Copy")
    expect(phone.get_by_text("Copied.")).to_be_visible()
    confirm(phone, "Close")
    assert_fits(phone)

    offer.click()
    box = phone.get_by_label("Link", exact=True)
    old = box.input_value()
    keep_notices(phone)
    press(phone, "Replace the link")
    confirm(phone, "Replace the link")
    expect(phone.get_by_role("alert")).to_contain_text("This is your new link")
    expect(box).not_to_have_value(old)
    link = box.input_value()

    phone.context.clear_cookies()
    phone.goto(club)
    expect(phone.get_by_role("button", name="Members")).to_be_visible()
    expect(phone.get_by_role("button", name="Delete this club")).to_have_count(0)
    phone.goto(old)
    expect(phone.get_by_text("has been replaced")).to_be_visible()
    phone.goto(link)
    expect(phone.get_by_text("Club: Tuesdays")).to_be_visible()
    assert "key" not in phone.url
    press(phone, "This is me: go on")
    expect(phone.get_by_role("status")).to_be_visible()
    phone.goto(club)
    expect(phone.get_by_role("button", name="Delete this club")).to_be_visible()
    expect(offer).to_have_count(0)
    phone.goto(f"{idle_server.url}/recover#show")
    box.wait_for()
    assert_fits_everywhere(phone)
