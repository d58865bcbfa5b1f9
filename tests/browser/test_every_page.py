"""What all pages have in common. A new route in `PAGES` fails here until `filled.py` gives it an address."""

import re

import pytest

from jantaku.server.pages import PAGES
from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.filled import TOKEN, filled_site
from tests.browser.playing import keep_notices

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


def test_a_page_works_where_the_browser_forbids_storage(new_page, idle_server):
    page = new_page(fresh=True)
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new DOMException(); } })")
    page.goto(f"{idle_server.url}/learn#guide")
    page.get_by_label("Digits and letters on tiles").uncheck()
    expect(page.locator("html")).not_to_have_class("corners")


def test_a_language_or_a_name_that_the_server_does_not_take_is_reported(new_page, idle_server):
    page = new_page(allow=["ERR_FAILED"])
    page.request.get(idle_server.url)
    reviews = {"done": 0, "count": 0, "own_names": [], "other_names": ["Aki"], "unclaimed": 1, "skipped": []}
    page.route("**/api/leaks/reviews", lambda route: route.fulfill(json=reviews))
    page.route("**/api/leaks/names", lambda route: route.abort())
    page.route("**/strings/ja/*", lambda route: route.abort())
    page.goto(f"{idle_server.url}/leaks")
    keep_notices(page)
    notice, picker = page.locator(".toast"), page.get_by_label("Language")
    page.get_by_role("button", name="Aki").click()
    expect(notice).to_contain_text("The server does not answer")
    notice.evaluate("notice => notice.remove()")
    picker.select_option("ja")
    expect(notice).to_contain_text("The server does not answer")
    expect(picker).to_have_value("en")
