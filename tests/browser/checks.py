"""What every screen must pass: axe-core, and a layout in which all can be seen and tapped."""

import os
from itertools import product
from pathlib import Path

import pytest

SIZES = {"desktop": (1440, 900), "landscape": (844, 390), "portrait": (390, 844)}
LANGUAGES = ("en", "zh", "ja")
# English is the longest, and a phone the smallest. The other languages take one size each.
_SOME_WAYS = [("ja", "portrait"), ("zh", "landscape"), ("en", "landscape"), ("en", "portrait"), ("en", "desktop")]
_ALL_WAYS = list(product(reversed(LANGUAGES), reversed(SIZES)))
_AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_LAYOUT = Path(__file__).with_name("layout.js")


def resize(page, size):
    width, height = SIZES[size]
    page.set_viewport_size({"width": width, "height": height})


def switch_language(page, language):
    """Does what the language picker does, on screens that do not show one too."""
    page.evaluate("async code => (await import('/static/lib/i18n.js')).setLanguage(code)", language)


def assert_accessible(page):
    """Fails on anything that axe-core finds."""
    if not _AXE.exists():
        pytest.skip("axe-core is not installed: run npm ci")
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text(encoding="utf-8") + ";0")
    # Preloading copies the stylesheets inline, which the content security policy reports as errors.
    violations = page.evaluate("async () => (await axe.run({resultTypes: ['violations'], preload: false})).violations")
    faults = [
        f"{violation['id']}: {node['html'][:160]} {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"][:3]
    ]
    assert not faults, "\n".join(faults)


def layout_faults(page, apart=""):
    """What overflows, is clipped or is too small to tap, and which elements that match `apart` overlap."""
    return page.evaluate(_LAYOUT.read_text(encoding="utf-8"), apart)


def assert_fits(page, apart=""):
    faults = layout_faults(page, apart)
    assert not faults, f"at {page.viewport_size}:\n" + "\n".join(faults)


def assert_fits_everywhere(page, apart=""):
    """The screen as it stands, at each size and in each language: with JANTAKU_FULL=1, in every pairing of them."""
    for language, size in _ALL_WAYS if os.environ.get("JANTAKU_FULL") else _SOME_WAYS:
        resize(page, size)
        if page.get_attribute("html", "lang") != language:
            switch_language(page, language)
        assert_fits(page, apart)
