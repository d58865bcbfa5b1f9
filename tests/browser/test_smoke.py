"""The main pages in Firefox, and in Chromium at an address where a browser withholds its secure interfaces."""

import json
import shutil

import pytest

from jantaku import Position
from jantaku.tiles.kinds import SOUTH
from tests.browser.conftest import INSECURE_HOST
from tests.browser.firefox import open_firefox
from tests.support.server import Server
from tests.support.tables import Stage


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Every game is in its last deal, which the host wins on the dealer's first draw or on their own."""
    stage = Stage(south="234m234p456678s8p", start=Position(SOUTH, 3)).play("E +1z discard, S +8p")
    options = {"walls": [stage.wall], "start": stage.start, "seed": 1}
    with Server(tmp_path_factory.mktemp("data"), "serve", "--url", f"http://{INSECURE_HOST}", **options) as server:
        yield server


def create(page, path, **body):
    request = {"method": "POST", "headers": {"Content-Type": "application/json"}, "body": json.dumps(body)}
    return page.evaluate(f"fetch('{path}', {json.dumps(request)}).then((one) => one.json()).then(({{ id }}) => id)")


def text(page, selector):
    page.wait_for_selector(selector)
    return page.evaluate(f"document.querySelector({json.dumps(selector)}).textContent")


def walk(page, url):
    """Plays a game to its replay, and then opens each other page."""
    page.goto(url)
    page.click("[data-start]")
    page.wait_for_selector("[data-action=tsumo], [data-action=pass]")
    if page.evaluate("document.querySelector('[data-action=pass]') !== null"):
        page.click("[data-action=pass]")
    page.click("[data-action=tsumo]")
    assert "You drew the winning tile" in text(page, ".story")
    page.click("[data-action=next]")
    assert "✓" in text(page, ".verdict")  # the walls' hashes, worked out by the page
    page.click(".sheet-foot a[href^='/replay']")
    page.wait_for_selector(".replay .rack .tile")

    names = ["Aki", "Ben", "Cleo", "Dan"]
    event = create(page, "/api/events", name="Open")
    for path, drawn in {
        f"/room/{create(page, '/api/rooms', name='Aki')}": ".members .own",
        "/history": "main a[href^='/replay']",
        "/learn": "main h1",
        "/lesson": "main button, main a",
        "/calculator": "main .tile",
        "/club": "main input",
        f"/club/sheet/{create(page, '/api/sheets', names=names)}": "[data-seat]",
        f"/club/{create(page, '/api/clubs', name='Club')}": "main h1",
        f"/event/{event}": "main h1",
        f"/event/{event}/desk": "main h1",
    }.items():
        page.goto(url + path)
        page.wait_for_selector(drawn)
        assert page.evaluate("document.querySelector('.refused, .failure') === null"), path
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path


def test_in_firefox(server, tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("there is no Firefox on PATH")
    with open_firefox(program, tmp_path / "profile") as tab:
        walk(tab, server.url)
        tab.evaluate("console.error('heard')")
        tab.evaluate("new Promise((resolve) => setTimeout(resolve, 100))")
        assert tab.errors == ["heard"]


def test_over_plain_http_outside_a_secure_context(server, page):
    walk(page, f"http://{INSECURE_HOST}:{server.port}")
    assert page.evaluate("[isSecureContext, 'clipboard' in navigator, 'subtle' in crypto]") == [False] * 3
