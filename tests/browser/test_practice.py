"""Positions, leaks, the deck and the drills, as a person uses them."""

import pytest

from jantaku import Rules
from jantaku.learning.drills import DRILLS, question
from jantaku.records import write_record
from tests.browser.checks import assert_accessible, assert_fits, resize, switch_language
from tests.browser.learning import Finger, Keyboard, expect
from tests.browser.server import Server
from tests.learning.games import short_record
from tests.support import server as real


@pytest.fixture
def real_server(tmp_path):
    """Whose tiles have faces."""
    with real.Server(tmp_path) as server:
        yield server


def settled(page):
    expect(page.locator(".study:not([aria-busy]) .study-body > *").first).to_be_visible()


def test_a_tapped_position_is_judged_and_passed_on_as_a_question_a_link_and_a_picture(new_page, real_server):
    page = new_page("portrait", allow=["status of 400"], has_touch=True)
    page.goto(f"{real_server.url}/position")
    for tile in ["1m", "1m", "1m", "1m", "1m"]:
        page.locator(f'[data-add="{tile}"]').tap()
    page.locator("[name=hand]").fill(page.locator("[name=hand]").input_value() + " 456P 789s 222z")
    page.get_by_role("button", name="Ask the judge").first.tap()
    expect(page.get_by_role("alert")).to_contain_text("too many 1m")
    page.get_by_role("button", name="Remove 1 of characters").first.tap()
    page.locator('[data-add="7z"]').tap()
    page.get_by_text("Scores, discards").tap()
    page.locator('[data-wind="1z"] [name=river]').fill("9m4z6p")
    page.locator('[data-wind="1z"] [name=riichi]').select_option("2")
    assert_fits(page)
    assert_accessible(page)
    page.get_by_role("button", name="Ask the judge").first.tap()
    expect(page.locator(".ranked .best").first).to_be_visible()
    expect(page.locator(".side.left .river .sideways")).to_have_attribute("data-tile", "6p")

    page.get_by_role("button", name="Share").tap()
    link = page.get_by_label("As a question").input_value()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save as a picture").last.click()
    picture = saving.value.path().read_bytes()
    assert picture.startswith(b"\x89PNG") and len(picture) > 30_000
    page.go_back()
    expect(page.locator("[name=hand]")).to_have_value("1111m456p789s2227z")

    friend = Keyboard(new_page(language="ja", allow=["status of 400"]))
    friend.page.goto(link)
    settled(friend.page)
    expect(friend.page.locator(".ranked")).to_have_count(0)
    friend.move("discard 5p")
    expect(friend.page.locator(".option", has_text="あなたの答え")).to_have_attribute("data-move", "discard 5p")
    friend.page.get_by_role("link", name="編集").click()
    expect(friend.page.locator('[data-wind="1z"] [name=river]')).to_have_value("9m4z6p")
    friend.page.goto(link[:-5])
    expect(friend.page.get_by_role("alert")).to_contain_text("途中で切れて")


@pytest.mark.parametrize(("drill", "size"), list(zip(DRILLS, ["portrait", "landscape"] * 3, strict=False)))
def test_a_drill_marks_answers_and_keeps_a_streak(new_page, idle_server, drill, size):
    user = Finger(new_page(size, has_touch=True))
    page = user.page
    page.goto(f"{idle_server.url}/drill#{drill}")
    for is_right, streak in [(True, 1), (False, 0)]:
        expect(page.locator(".study:not([aria-busy]) .study-body > .prose")).to_be_visible()
        asked = question(drill, Rules(), int(page.locator(".study").get_attribute("data-seed")))
        wrong = [one.id for one in asked.options if one.id not in asked.right][:1]
        assert_fits(page)
        if asked.form == "discard":
            user.move((asked.right if is_right else wrong)[0])
        else:
            for option in asked.right + wrong * (not is_right):
                user.press(f'[data-option="{option}"]')
            user.press("[data-key=check]")
        expect(page.locator(".study:not([aria-busy]) .feedback")).to_contain_text("Right!" if is_right else "Not this")
        expect(page.locator(".study-head")).to_contain_text(f"Streak {streak}")
        assert_fits(page)
        user.press("[data-key=next]" if is_right else "[data-key=back]")
    expect(page.locator(f"[data-drill={drill}] .record")).to_contain_text("1 of 2 right")


def test_from_an_opened_file_to_a_position_to_its_leaks_and_to_drilling_them(page, tmp_path):
    with Server(tmp_path) as server:
        page.goto(f"{server.url}/leaks")
        expect(page.get_by_role("status")).to_contain_text("no game to look at")
        upload = "async text => (await fetch('/api/history/upload?name=a.json', {method: 'POST', body: text})).json()"
        id = page.evaluate(upload, write_record(short_record()).decode())["id"]

        page.goto(f"{server.url}/replay?id={id}")
        page.get_by_role("button", name="Review").click()
        expect(page.locator("dialog .totals")).to_be_visible()
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Next decision").click()
        page.get_by_role("button", name="Share as a position").click()
        expect(page.locator(".study-body")).to_contain_text("What would you discard?")
        assert "/position?p=jt1.tenhou." in page.url

        page.goto(f"{server.url}/leaks")
        page.get_by_role("button", name="Aki <b>").click()
        expect(page.locator(".caution")).to_contain_text("Too few games")
        expect(page.locator(".rates tbody tr")).to_have_count(4)
        for language, size in [("ja", "portrait"), ("en", "landscape")]:
            switch_language(page, language)
            resize(page, size)
            expect(page.locator(".leak .cost").first).to_contain_text("1戦" if language == "ja" else "a game")
            assert_fits(page)

        page.get_by_role("link", name="Drill these mistakes").first.click()
        settled(page)
        page.locator(".slot[data-action], .choice.pass").first.click()
        expect(page.locator(".study-body")).to_contain_text("It comes back")
        page.get_by_role("button", name="Drop this card").click()
        expect(page.locator(".study-body")).to_contain_text("Later 0")
