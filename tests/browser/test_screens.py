"""Each screen, at each size and in each language: nothing overlaps, clips or is too small, and axe-core is content."""

import pytest

from tests.browser import scenes
from tests.browser.checks import LANGUAGES, assert_accessible, assert_fits, assert_fits_everywhere, switch_language
from tests.browser.playing import open_room
from tests.browser.scenes import StagedRoom

APART = """
    .tools, .toggles, .seal, .dead-wall, .plate, .centre, .river .tile, .hand, .meld, .rack .tile,
    .waits, .choice, .countdown, .hint:not(:empty)
"""
# The last three are phones with the browser's bars in sight.
OTHER_SIZES = [(1920, 1080), (1280, 720), (1024, 768), (768, 1024), (667, 375), (390, 664), (360, 640)]
TABLES = {
    "crowded": (scenes.crowded, "E"),
    "every claim": (scenes.every_claim, "S"),
    "two calls": (scenes.two_calls, "S"),
    "thirteen waits": (scenes.thirteen_waits, "E"),
    "three players": (scenes.three_players, "E"),
    "watched": (scenes.crowded, None),
}


@pytest.mark.parametrize("name", TABLES)
def test_the_table(page, idle_server, scale, name):
    scene, wind = TABLES[name]
    StagedRoom(page, idle_server).show(scene(), wind)
    page.evaluate("document.querySelector('.slot.drawn')?.focus()")  # for the waits that its discard would leave
    assert_fits_everywhere(page, APART)
    if name in ("crowded", "every claim"):
        assert_accessible(page)
    for width, height in scale(OTHER_SIZES[-3:], OTHER_SIZES):
        page.set_viewport_size({"width": width, "height": height})
        assert_fits(page, APART)
        assert page.locator(".hint .wording").is_visible() == bool(wind)


def test_the_lowest_screens_show_the_question_above_every_claim(page, idle_server):
    StagedRoom(page, idle_server).show(scenes.every_claim(), "S")
    for width, height in [(568, 320), (640, 360), (844, 330)]:
        page.set_viewport_size({"width": width, "height": height})
        assert_fits(page, APART)
        assert page.locator(".hint .wording").is_visible()


def test_results_and_standings(page, idle_server):
    room = StagedRoom(page, idle_server)
    for game, stage, final in (
        ("a", scenes.all_ready(), False),
        *(("b", scenes.double_ron(), last) for last in (False, True)),
    ):
        room.show(stage, game=game, final=final)
        assert_fits_everywhere(page, ".sheet-foot > *, .sheet-body")
        assert_accessible(page)


def test_the_dialogs_at_the_table(new_page, idle_server):
    page = new_page("portrait")
    StagedRoom(page, idle_server).show(scenes.thirteen_waits())
    for key, part in (("o", ".keys"), ("y", "[data-yaku=pinfu]"), ("g", ".guide")):
        page.keyboard.press(key)
        page.locator(f"dialog {part}").wait_for()
        assert_fits(page)
        assert_accessible(page)
        page.keyboard.press("Escape")
        page.locator("dialog").wait_for(state="detached")


def test_home_house_rules_and_lobby(page, idle_server):
    page.goto(idle_server.url)
    page.click("[data-start]")
    page.locator("[data-hand]").wait_for()
    page.goto(idle_server.url)
    page.locator(".unfinished").wait_for()
    assert_fits_everywhere(page, ".hero, .card")

    page.set_viewport_size({"width": 390, "height": 844})
    for language in reversed(LANGUAGES):
        switch_language(page, language)
        page.click("[data-key=house]")
        assert_fits(page)
        page.keyboard.press("Escape")

    open_room(idle_server, [page], scenes.NAMES)
    assert_fits_everywhere(page, ".card")


@pytest.mark.parametrize(("locale", "language"), [("zh-TW", "zh"), ("ja-JP", "ja"), ("de-DE", "en")])
def test_the_language_is_the_browsers(new_page, idle_server, locale, language):
    page = new_page("landscape", locale)
    page.goto(idle_server.url)
    page.locator("[data-start]").wait_for()
    assert page.get_attribute("html", "lang") == language
