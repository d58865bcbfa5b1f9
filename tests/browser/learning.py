"""Answers a lesson, a position or a drill as a person would: by touch, or by keyboard alone."""

import pytest

from jantaku import Action
from jantaku.tiles import tile_name

expect = pytest.importorskip("playwright.sync_api").expect
_KEYS = {"riichi": "r", "ron": "w", "tsumo": "w", "pon": "p", "chi": "c", "ankan": "k", "north": "n", "pass": "s"}


class Finger:
    def __init__(self, page):
        self.page = page

    def press(self, selector):
        # The shield against double taps would otherwise cost each tap half a second.
        target = self.page.locator(selector).last
        target.evaluate("() => document.querySelectorAll('.shield').forEach(disc => disc.remove())")
        target.tap()

    def move(self, text):
        action = Action.parse(text)
        if action.type == "riichi":
            self.press('.choice[data-action="riichi"]')
        self.press(f'[data-action="{text}"]')
        if action.type in ("discard", "riichi"):
            self.press(f'[data-action="{text}"]')


class Keyboard:
    def __init__(self, page):
        self.page = page

    def press(self, selector, key="Tab"):
        for _ in range(60):
            if self.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press(key)
        raise AssertionError(f"the keyboard never reaches {selector}")

    def move(self, text):
        action = Action.parse(text)
        if action.type != "discard":
            self.page.keyboard.press(_KEYS[action.type])
        if action.type in ("discard", "riichi"):
            self.press(f'.slot:has([data-tile="{tile_name(action.tile)}"])', "ArrowLeft")
