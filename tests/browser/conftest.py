"""Chromium, and pages that fail their test on any console error."""

import shutil
from collections import defaultdict
from urllib.parse import urlsplit

import pytest

from tests.browser.checks import resize
from tests.browser.scenes import STAGED_SOCKET
from tests.browser.server import Server

PATIENCE = 60_000  # milliseconds
_LOCALES = {"en": "en-GB", "zh": "zh-CN", "ja": "ja-JP"}
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
INSECURE_HOST = "jantaku.test"  # a name for the loopback that, unlike localhost, is no secure context
_FLAGS += ["--no-proxy-server", f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1"]
_FLAGS += ["--enable-features=NetworkServiceInProcess2", "--in-process-gpu"]  # fewer messages between processes
# The address bar's own pages would double the cost of each profile. This replaces Playwright's list, so has some of it.
_UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,Translate"
_UNUSED += ",RenderDocument,SpareRendererForSitePerProcess"


# Not for the session: while Playwright is open, no other test in the process could start an event loop.
@pytest.fixture(scope="package")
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


class Profile:
    """A browser profile with one page. A used one loads a page for a third of the cost, so tests take turns with it."""

    def __init__(self, browser, options):
        self.context = browser.new_context(**options)
        self.context.set_default_timeout(PATIENCE)
        self.context.add_init_script(STAGED_SOCKET)
        self.page = self.context.new_page()
        self.errors = []
        self._origins = set()
        self.context.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.context.on("weberror", lambda thrown: self.errors.append(thrown.error.stack or thrown.error.message))
        self.page.on("framenavigated", lambda frame: self._origins.add(urlsplit(frame.url)[:2]))
        self._devtools = self.context.new_cdp_session(self.page)

    def forbid_lasting_changes(self):
        def refuse(*arguments, **keywords):
            raise AssertionError("this would outlast the test: open the page with fresh=True")

        self.page.add_init_script = self.page.emulate_media = self.page.on = self.page.close = refuse

    def clear(self):
        """Leaves nothing of a test but cached files."""
        self.page.unroute_all()
        self.context.set_offline(False)
        self.page.goto("about:blank")
        self.page.mouse.move(0, 0)
        self.context.clear_cookies()
        for scheme, host in self._origins - {("about", "")}:
            self._devtools.send(
                "Storage.clearDataForOrigin", {"origin": f"{scheme}://{host}", "storageTypes": "local_storage"}
            )
        self._origins.clear()


@pytest.fixture(scope="package")
def spare_profiles(browser):
    """Those that no test is using, by their options."""
    return defaultdict(list)


@pytest.fixture
def new_page(browser, spare_profiles):
    """Opens a page with cookies and storage of its own.

    `allow` lists parts of the console errors that the test expects, such as "status of 422".
    `fresh` gives a profile that no other test uses, for one that adds scripts or listeners to it, or sets its clock.
    Other keywords go to Playwright's `new_context`. Motion is reduced unless they say otherwise.
    """
    opened = []

    def open_page(size="desktop", language="en", allow=(), fresh=False, **options):
        options = {"locale": _LOCALES.get(language, language), "reduced_motion": "reduce"} | options
        options.setdefault("device_scale_factor", 0.5)  # the same layout, and a quarter of the pixels to paint
        spares = None if fresh else spare_profiles[frozenset(options.items())]
        profile = spares.pop() if spares else Profile(browser, options)
        opened.append((profile, allow, spares))
        if not fresh:
            profile.forbid_lasting_changes()
        resize(profile.page, size)
        profile.errors.clear()
        return profile.page

    yield open_page
    # Before any word from the browser, whose pages miss their server by now.
    errors = [text for profile, allow, _ in opened for text in profile.errors if not any(map(text.count, allow))]
    for profile, _, spares in reversed(opened):
        if spares is None:
            profile.context.close()
        else:
            profile.clear()
            spares.append(profile)
    assert not errors, f"the console shows errors: {errors}"


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="package")
def idle_server(tmp_path_factory):
    """For tests that stage no game."""
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server
