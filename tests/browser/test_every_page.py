"""What all pages have in common. A new route in `PAGES` fails here until `filled.py` gives it an address."""

import re

import pytest

from jantaku.server.pages import PAGES
from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.filled import TOKEN, filled_site

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with filled_site(tmp_path_factory.mktemp("data")) as site:
        yield site


@pytest.mark.parametrize("route", PAGES)
def test_a_page_has_a_title_fits_and_passes_axe(new_page, site, route):
    server, addresses = site
    address, drawn = addresses[route]
    page = new_page("desktop" if route.endswith("/screen") else "portrait")
    page.context.add_cookies([{"name": "jantaku", "value": TOKEN, "url": server.url}])
    page.goto(server.url + address)
    page.locator(drawn).first.wait_for()
    expect(page).to_have_title(re.compile(r"\w.* · Jantaku$"))
    assert_fits(page)
    assert_accessible(page)


def test_a_wrong_address_says_so_in_one_way_and_leads_back(new_page, idle_server):
    page = new_page("portrait", allow=["status of 40"])
    for address, back in {
        "/room/nowhere": "/",
        "/replay?id=nothing": "/history",
        "/club/sheet/nothing": "/club",
        "/event/nothing/screen": "/club",
        "/calculator?rules=nothing": "/calculator",
        "/nowhere": "/",
    }.items():
        answer = page.goto(idle_server.url + address)
        expect(page.locator(".refused").get_by_role("link")).to_have_attribute("href", back)
        assert_fits(page)
    assert answer.status == 404
    expect(page.get_by_role("alert")).to_have_text("There is no page at this address.")
    assert_accessible(page)
