"""The guide, the yaku list and the glossary."""

import pytest

from tests.browser.checks import assert_accessible, assert_fits, resize, switch_language

expect = pytest.importorskip("playwright.sync_api").expect

TITLES = {"en": "Learn riichi mahjong", "zh": "学习立直麻将", "ja": "リーチ麻雀を学ぶ"}


def test_each_section_fits_in_each_language_and_is_accessible(page, idle_server):
    for section, content in [("guide", "figure .tile"), ("yaku", "[data-yaku=riichi]"), ("glossary", "[data-term]")]:
        page.goto(f"{idle_server.url}/learn#{section}")
        expect(page.locator(content).first).to_be_visible()
        for language, size in [("zh", "landscape"), ("ja", "portrait"), ("en", "portrait")]:
            switch_language(page, language)
            resize(page, size)
            expect(page.locator("h1")).to_have_text(TITLES[language])
            assert_fits(page)
        assert_accessible(page)


def test_the_yaku_list_follows_the_chosen_rules_and_keeps_them_in_the_address(page, idle_server):
    page.goto(f"{idle_server.url}/learn#yaku")
    tanyao = page.locator("[data-yaku=tanyao]")
    expect(tanyao.locator(".badge")).to_have_text("Closed only")
    expect(tanyao.locator(".tile")).to_have_count(14)
    page.get_by_label("Rules").select_option("tenhou-3p")
    expect(tanyao.locator(".badge")).to_have_text("Open or closed")
    page.reload()
    expect(page.get_by_label("Rules")).to_have_value("tenhou-3p")
    expect(page.locator("[data-yaku=sanshoku]")).to_have_count(0)


def test_the_glossary_finds_a_term_by_any_of_its_names(new_page, idle_server):
    page = new_page(language="zh")
    page.goto(f"{idle_server.url}/learn#glossary")
    search = page.get_by_role("searchbox")
    for query, term in [(" ＦＵＲＩＴＥＮ ", "振听"), ("箭牌", "三元牌"), ("ドラ", "宝牌")]:
        search.fill(query)
        expect(page.locator("dt b").get_by_text(term, exact=True)).to_be_visible()
        assert page.locator("[data-term]").count() < 6
    search.fill("<b>")
    expect(page.get_by_role("status")).to_be_visible()


def test_a_marked_term_opens_its_meaning_over_the_page_and_leads_to_other_terms(page, idle_server):
    page.goto(f"{idle_server.url}/learn#guide")
    page.locator(".guide .term", has_text="furiten").first.click()
    dialog = page.get_by_role("dialog")
    expect(dialog.locator("dt")).to_contain_text("フリテン")
    dialog.locator(".term", has_text="ron").click()
    expect(dialog.locator("dt b")).to_have_text("Ron")
    assert_accessible(page)
    dialog.get_by_role("button", name="All terms").click()
    page.keyboard.type("ukeire")
    expect(dialog.locator("dt b")).to_have_text("Useful tiles")
    assert page.url.endswith("#guide")
