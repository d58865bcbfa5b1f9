"""Chromium, and pages that fail their test on any console error."""

import shutil

import pytest

from tests.browser.checks import SIZES
from tests.support.server import Server

PATIENCE = 60_000  # milliseconds
_LOCALES = {"en": "en-GB", "zh": "zh-CN", "ja": "ja-JP"}
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
INSECURE_HOST = "jantaku.test"  # a name for the loopback that, unlike localhost, is no secure context
_FLAGS += ["--no-proxy-server", f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1"]
# The address bar's own pages would double the cost of each profile. This replaces Playwright's list, so has some of it.
_UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,Translate"


# For a module only: while Playwright is open, no other test in the process could start an event loop.
@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    path = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if path is None:
        pytest.skip("there is no Chromium on PATH")
    playwright.expect.set_options(timeout=PATIENCE)
    with playwright.sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=path, args=[*_FLAGS, f"--disable-features={_UNUSED}"])
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser profile of its own.

    `allow` lists parts of the console errors that the test expects, such as "status of 422".
    Other keywords go to Playwright's `new_context`. Motion is reduced unless they say otherwise.
    """
    contexts, errors = [], []

    def open_page(size="desktop", language="en", allow=(), **options):
        def note(text):
            if not any(part in text for part in allow):
                errors.append(text)

        width, height = SIZES[size]
        options = {"locale": _LOCALES.get(language, language), "reduced_motion": "reduce"} | options
        options.setdefault("device_scale_factor", 0.5)  # the same layout, and a quarter of the pixels to paint
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(PATIENCE)
        context.on("console", lambda message: message.type == "error" and note(message.text))
        context.on("weberror", lambda thrown: note(thrown.error.stack or thrown.error.message))
        contexts.append(context)
        return context.new_page()

    yield open_page
    seen = errors.copy()  # before any word from the browser, whose pages miss their server by now
    for context in contexts:
        context.close()
    assert not seen, f"the console shows errors: {seen}"


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="module")
def idle_server(tmp_path_factory):
    """For tests that need little more than the pages."""
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server
