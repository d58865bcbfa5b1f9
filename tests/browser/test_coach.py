"""Hints at the table, the review beside the replay, and the report as a file."""

import re

import pytest

from jantaku.records import Record, write_record
from jantaku.review import Words, review
from jantaku.review.report import report
from tests.browser.checks import SIZES, assert_accessible, assert_fits, assert_fits_everywhere, resize, switch_language
from tests.browser.playing import action, hand, open_room, start_room, start_solo
from tests.browser.server import Server
from tests.review.games import mortal_report
from tests.support.tables import Stage

expect = pytest.importorskip("playwright.sync_api").expect

HOSTILE = "<img src=x onerror=alert(1)>"
READY = "234567m234p2355s"
TALLEST_BAR_FITS = """() => {
  const bar = document.querySelector(".judged");
  bar.style.setProperty("--share", 1);
  return bar.getBoundingClientRect().top >= bar.closest(".rack").getBoundingClientRect().top;
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), walls=[Stage(east=READY, draws="1z").wall]) as server:
        yield server


@pytest.fixture(scope="module")
def record():
    """East breaks a ready hand, mends it, and breaks it again."""
    script = "later, E +1z discard 3p, E +3p discard 1z, E +2z discard 6m, S discard"
    return Record.from_game(Stage("tenhou", east=READY).play(script).game, [HOSTILE, "B", "C", "D"])


def test_a_hint_comes_on_request_and_its_outline_makes_the_move(page, server):
    start_solo(page, server, **{"bot-0": "expert"})
    panel, button = page.locator(".hint-panel"), page.get_by_role("button", name="Hint", exact=True)
    expect(button).to_have_attribute("aria-disabled", "false")
    expect(panel).to_be_hidden()
    page.keyboard.press("h")
    best = panel.locator(".option").first
    expect(best).to_contain_text("Tenpai · 8 winning tiles")
    expect(best).to_have_attribute("data-move", "riichi 1z")
    best.get_by_role("link", name="Tenpai").click()
    expect(page.get_by_role("dialog", name="Glossary")).to_contain_text("One tile short")
    page.keyboard.press("Escape")
    switch_language(page, "ja")
    expect(best).to_contain_text("待ち8枚")
    assert_fits_everywhere(page, ".ask-hint, .rack .tile, .toggles > *, .choice")
    assert_accessible(page)
    page.locator(".rack .advised").click()
    expect(panel).to_be_hidden()
    expect(page.locator(".advised")).to_have_count(0)
    expect(page.locator('.river .tile.sideways[data-tile="1z"]')).to_have_count(1)


def test_friends_have_no_hint_button(new_page, server):
    pages = [new_page("landscape"), new_page("landscape")]
    open_room(server, pages)
    start_room(pages)
    expect(action(pages[0], "discard 1z")).to_be_visible()
    expect(pages[0].locator(".ask-hint")).to_be_hidden()


def test_a_review_leads_through_its_mistakes_to_a_quiz_and_a_new_game(page, server, record):
    found = review(record, 0)
    slips = found.flagged
    first, last = (next(one for one in slips if one.played == move) for move in ("discard 3p", "discard 6m"))
    page.request.get(server.url)
    id = page.request.post(f"{server.url}/api/history/upload", data=write_record(record, "mjai")).json()["id"]
    page.goto(f"{server.url}/replay?id={id}")
    page.get_by_role("button", name="Review").click()
    whose = page.get_by_role("group", name="Change seat")
    whose.get_by_role("button", name="B", exact=True).click()
    expect(page.locator(".totals dd").first).to_have_text(str(len(review(record, 1).decisions)))
    whose.get_by_role("button", name=HOSTILE).click()
    expect(whose.get_by_role("button", pressed=True)).to_have_text(HOSTILE)

    expect(page.locator(".biggest li")).to_have_count(len(found.biggest))
    expect(page.locator(".totals dd").first).to_have_text(str(len(found.decisions)))
    expect(page.locator(".graph .mark")).to_have_count(sum(one.grade == "mistake" for one in slips))
    resize(page, "portrait")
    assert_fits(page)
    assert_accessible(page)
    page.locator(".biggest a", has_text=f"turn {first.turn}").click()
    panel = page.locator(".review")
    expect(page).to_have_url(re.compile(f"step={first.step}&seat=0&review=on"))
    expect(panel.locator(".why").first).to_have_text(re.sub(r"\[\w+\]", "", Words("en").sentence(first.reason)))
    expect(panel.locator(".option", has_text="Played")).to_contain_text(f"−{first.loss:,}")
    expect(page.locator(".rack .played")).to_have_attribute("data-tile", "3p")
    assert_fits_everywhere(page, ".review, .board, .controls")
    assert_accessible(page)
    for width, height in [(667, 375), (360, 640), (844, 390), (768, 1024), (1440, 900)]:
        page.set_viewport_size({"width": width, "height": height})
        assert_fits(page, ".plate, .dead-wall, .river .tile, .rack .tile")
        assert page.evaluate(TALLEST_BAR_FITS)
        assert page.locator(".dead-wall .tile:visible").count() > 0

    page.get_by_role("button", name="Quiz").click()
    for one in slips[slips.index(first) + 1 :]:
        page.keyboard.press("n")
        expect(page).to_have_url(re.compile(f"step={one.step}&seat=0&hands=own&review=quiz"))
    page.reload()
    expect(panel.locator(".answers button")).to_have_count(len(last.choices))
    expect(page.locator(".why, .grade, .option, .advised, .played, .judged")).to_have_count(0)
    assert_accessible(page)
    page.locator('.rack [data-tile="3m"]').click()
    expect(panel.locator(".option", has_text="Your answer")).to_have_attribute("data-move", "discard 3m")
    expect(panel.locator(".quiz-score")).to_contain_text("0 of 1 right")
    page.get_by_role("button", name="Start again").click()
    panel.locator(f'.answers [data-action="{last.best}"]').click()
    expect(panel.locator("h2 .grade")).to_have_text("Best")
    expect(panel.locator(".quiz-score")).to_contain_text("1 of 1 right")

    page.get_by_role("button", name="Play from here").click()
    page.get_by_role("button", name="Against Expert").click()
    expect(action(page, "riichi 2z").or_(action(page, "discard 2z"))).to_be_visible()
    assert hand(page) == f"{READY}2z"


def test_a_mortal_report_is_the_judge_until_another_is_chosen_and_a_failure_can_be_retried(new_page, server):
    page = new_page(allow=["ERR_FAILED", "status of 400"])
    page.request.get(server.url)
    id = page.request.post(f"{server.url}/api/history/upload", data=mortal_report()).json()["id"]
    page.route("**/review?*", lambda route: route.abort(), times=1)
    page.goto(f"{server.url}/replay?id={id}#deal=1&step=3&seat=1&review=on")
    panel = page.locator(".review")
    panel.get_by_role("button", name="Try again").click()
    expect(panel.locator(".option.best .cost")).to_have_text("99%")
    expect(page.locator(".rack .judged")).to_have_count(2)

    panel.get_by_role("button", name="Play it out").dblclick()
    expect(panel.locator(".playout .why")).to_contain_text("±")
    panel.get_by_role("button", name="Stop").click()

    panel.get_by_role("button", name="Judge: Mortal").click()
    page.select_option("[name=judge]", "expert")
    page.select_option("[name=aim]", "places")
    page.fill("[name=places]", "1/2/3")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator("dialog .error")).to_contain_text("each place")
    page.fill("[name=places]", "90, 45, 0, −165")
    page.keyboard.press("Enter")
    expect(panel.get_by_role("button", name="Judge: Expert · 90/45/0/-165")).to_be_visible()
    expect(panel.locator(".option.best .cost")).to_have_text("Best")


def test_the_report_works_as_a_lone_file(new_page, record, tmp_path):
    page = new_page(fresh=True)
    path = tmp_path / "review.html"
    path.write_text(report(review(record, 0), HOSTILE, record.rules, Words("en")), encoding="utf-8")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    expect(page.locator("h1")).to_have_text(f"Review: {HOSTILE}")
    for size in SIZES:
        resize(page, size)
        assert_fits(page)
    assert_accessible(page)
    page.locator(".biggest a").first.click()
    decision = page.locator(".decision:target")
    expect(decision.locator(".why")).to_be_visible()
    page.check(".quiz input")
    expect(page.locator(".why:visible, .option:visible, .grade:visible")).to_have_count(0)
    decision.get_by_label("Show the answer").check()
    expect(decision.locator(".why")).to_be_visible()
    assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
