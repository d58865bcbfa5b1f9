"""Choosing a preset and house rules."""

import pytest

from jantaku.rules.presets import GROUPS, PRESETS
from tests.browser.checks import assert_accessible, assert_fits

expect = pytest.importorskip("playwright.sync_api").expect
PRESET, HOUSE = "[data-key=preset]", "[data-key=house]"


def test_presets_are_grouped_and_each_says_how_it_differs(page, idle_server):
    page.goto(idle_server.url)
    expect(page.locator(f"{PRESET} optgroup")).to_have_count(len(GROUPS))
    expect(page.locator(PRESET)).to_have_value("ema2008")
    traits = page.locator(f"{PRESET} option").evaluate_all("options => options.map(option => option.title)")
    assert len(set(traits)) == len(PRESETS)
    page.select_option(PRESET, "jpml")
    expect(page.locator(".traits")).to_contain_text("no ippatsu · no ura dora · no kan dora")


def test_house_rules_outlast_a_change_of_preset(new_page, idle_server):
    page = new_page("portrait", allow=["status of 400"])
    page.goto(idle_server.url)
    page.click(HOUSE)
    page.get_by_label("Find a rule").fill("URA dora")
    expect(page.locator(".options label:visible")).to_have_count(2)
    page.uncheck("[data-option=ura_dora] input")
    expect(page.locator("[data-option=kan_ura_dora]")).to_be_hidden()
    page.get_by_label("Find a rule").fill("uma")
    page.check("[data-option=uma_one_above] [type=checkbox]")
    numbers = page.locator("[data-option=uma_one_above] [type=number]")
    numbers.first.fill("10000")
    numbers.last.fill("-10000")
    assert_fits(page)
    assert_accessible(page)
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(HOUSE)).to_have_text("2 house rules")

    page.select_option(PRESET, "tenhou-3p")
    expect(page.locator(".toast")).to_contain_text("does not fit Tenhou 3-player: Other uma")
    expect(page.locator(HOUSE)).to_have_text("1 house rule")
    page.select_option(PRESET, "tenhou")
    expect(page.locator(HOUSE)).to_have_text("2 house rules")
    expect(page.locator(".traits")).to_contain_text("uma by who is above the return · red fives · no ura dora")
