"""The lessons, from the offer at a first visit to the game with the coach.

Each lesson is finished with a wrong turn. The six ways, two kinds of input in three languages, share the lessons out
between them; with JANTAKU_FULL=1 each takes them all.
"""

import os
from itertools import product

import pytest

from jantaku import Rules
from jantaku.learning.lessons.model import lessons
from tests.browser.checks import LANGUAGES, assert_accessible, assert_fits
from tests.browser.learning import Finger, Keyboard, expect
from tests.browser.server import Server
from tests.learning.test_lessons import stops
from tests.learning.words import split_terms

WAYS = list(product(("touch", "keyboard"), LANGUAGES))


def learner(new_page, way, language):
    if way == "keyboard":
        return Keyboard(new_page("desktop", language))
    return Finger(new_page("landscape" if language == "zh" else "portrait", language, has_touch=True, is_mobile=True))


def take_lesson(user, id, language, rules):
    page, has_erred = user.page, False
    for stop, _ in stops(id, rules):
        step = stop.step

        def answer(text, is_move=bool(stop.moves)):
            return user.move(text) if is_move else user.press(f'[data-option="{text}"]')

        expect(page.locator(f'.study[data-step="{id} {stop.number}"]:not([aria-busy])')).to_be_visible()
        early = set(split_terms(page.locator("body").inner_text(), language)[0]) - stop.taught
        assert not early, f"{id} {stop.number} shows terms that it has not taught"
        right = list(map(stop.filled, step.right)) or ["next"]
        wrong = [one for one in [*map(stop.filled, step.options), *map(str, stop.moves)] if one not in right]
        if wrong and not has_erred:
            answer(wrong[0])
            expect(page.locator(".study:not([aria-busy]) .feedback.is-wrong")).to_be_in_viewport()
            assert_fits(page)
            has_erred = True
        answer(right[0])
    expect(page.locator(".study[data-step=finished]:not([aria-busy])")).to_be_visible()
    assert has_erred


@pytest.mark.parametrize(("way", "language"), WAYS)
def test_each_lesson_is_finished_with_a_wrong_turn(new_page, idle_server, way, language):
    user, ids = learner(new_page, way, language), list(lessons())
    taken = ids if os.environ.get("JANTAKU_FULL") else ids[WAYS.index((way, language)) :: len(WAYS)]
    for id in taken:
        user.page.goto(f"{idle_server.url}/lesson#{id}")
        take_lesson(user, id, language, Rules())
    user.page.goto(f"{idle_server.url}/learn")
    expect(user.page.locator(".lesson-list .badge")).to_have_count(len(taken))


def test_a_first_visit_offers_the_lessons_and_never_forces_them(new_page, idle_server):
    page = new_page("portrait")
    page.goto(idle_server.url)
    expect(page.get_by_role("link", name="New to riichi?")).to_be_in_viewport()
    expect(page.locator("main .primary")).to_have_text(["Play against bots"])
    page.get_by_role("button", name="No thanks").click()
    page.reload()
    expect(page.get_by_role("link", name="Lessons and drills")).to_be_visible()
    expect(page.get_by_role("link", name="New to riichi?")).to_have_count(0)


def test_the_lessons_follow_the_home_pages_rules_and_end_in_a_game_with_the_coach_on(new_page, tmp_path):
    user = Finger(new_page("portrait", has_touch=True))
    page = user.page
    with Server(tmp_path, seed=1) as server:
        page.goto(server.url)
        page.locator("[data-key=preset]").select_option("tenhou-3p")
        expect(page.locator(".hero")).to_contain_text("Tenhou")
        page.get_by_role("link", name="New to riichi?").tap()
        user.press("[data-option=next]")
        expect(page.locator(".study-body")).to_contain_text("With three players")
        page.locator(".term", has_text="bamboo").tap()
        expect(page.get_by_role("dialog")).to_contain_text("souzu")
        page.get_by_role("button", name="Close").tap()
        assert_accessible(page)

        page.goto(f"{server.url}/lesson#end")
        take_lesson(user, "end", "en", Rules.preset("tenhou-3p"))
        user.press(".study-foot .primary")
        expect(page.locator(".slot.advised, .choice.advised").first).to_be_visible()
        expect(page.locator(".plate:not([hidden])")).to_have_count(3)
