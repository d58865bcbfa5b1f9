"""The scoresheet and the calculator, on a phone."""

import re

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits, assert_fits_everywhere
from tests.browser.club import (
    NAMES,
    SOURCE,
    begin_win,
    choose,
    confirm,
    declare,
    expect_scores,
    open_sheet,
    post,
    press,
)
from tests.club.phone import STOP, riichi, ron

MARKUP = "<img src=x onerror=alert(1)>"
AWKWARD = [MARKUP, "W" * 40, "長谷川真理子", "Bo"]
APART = ".seat-card, .middle > *, .player > *"


@pytest.fixture
def phone(new_page):
    return new_page("portrait", allow=["status of 409", "status of 422"])


def shared_link(page, right):
    press(page, "Share")
    press(page, right)
    link = page.get_by_label("Link", exact=True).input_value()
    press(page, "Close")
    return link


def test_a_whole_game_is_entered_while_another_phone_follows(idle_server, phone, new_page):
    phone.goto(f"{idle_server.url}/club")
    for wind, name in zip(["East", "South", "West", "North"], NAMES, strict=True):
        phone.get_by_role("combobox", name=wind, exact=True).fill(name)
    press(phone, "Start the scoresheet")
    follower = new_page("portrait")
    follower.goto(shared_link(phone, "To follow"))

    declare(phone, "Cleo")
    begin_win(phone, 2, "Aki", 3)
    expect(phone.locator(".payments li")).to_have_text(["Aki→Cleo3,900", "Riichi sticks→Cleo1,000"])
    confirm(phone)
    expect_scores(follower, 26_100, 30_000, 33_900, 30_000)

    press(phone, "Foul")
    choose(phone, "Player", "Dan")
    confirm(phone)
    expect_scores(phone, 28_100, 34_000, 35_900, 22_000)

    begin_win(phone, 0, "Cleo", 2, 40)
    press(phone, "Another winner on this tile")
    choose(phone, "Also wins", "Dan")
    choose(phone, "Limit hands", "Mangan")
    confirm(phone)
    expect_scores(phone, 30_700, 34_000, 25_300, 30_000)

    declare(phone, "Ben")
    press(phone, "Draw")
    confirm(phone)
    expect_scores(phone, 29_700, 36_000, 24_300, 29_000)

    phone.locator(".line", has_text="East 1").click()
    choose(phone, SOURCE, "Ben")
    confirm(phone)
    expect_scores(follower, 33_600, 32_100, 24_300, 29_000)
    expect(follower.locator(".middle h2")).to_have_text("East 4")
    expect(follower.get_by_role("button")).to_have_text(["Share", "More"])

    begin_win(phone, 1, "Tsumo", "Haneman")
    confirm(phone)
    for _ in range(3):
        press(phone, "Draw")
        confirm(phone)
    begin_win(phone, 2, "Dan", 1)
    expect(phone.get_by_text("The game is then over.")).to_be_visible()
    confirm(phone)
    for page in (phone, follower):
        expect(page.locator("[data-final] .name")).to_have_text(["Ben", "Aki", "Cleo", "Dan"])
        expect(page.locator("[data-final] .outcome")).to_have_text(["+24,400", "+3,500", "−9,900", "−18,000"])

    press(phone, "Undo")
    confirm(phone, "Take it back")
    expect(follower.locator(".middle h2")).to_have_text("South 4")


@pytest.mark.parametrize("size", ["portrait", "landscape"])
def test_a_usual_result_takes_five_taps_and_no_scrolling(idle_server, new_page, size):
    page = new_page(size, has_touch=True)
    open_sheet(page, idle_server, riichi(1))
    for target in ["Ben", "Tsumo", "3", "40", "Confirm"]:
        if target == "Confirm":
            expect(page.locator(".payments li").last).to_be_in_viewport(ratio=1)
        control = page.locator(".player, dialog button", has_text=re.compile(f"^{target}(\\d..|$)")).first
        expect(control).to_be_in_viewport(ratio=1)
        control.tap()
    expect_scores(page, 27_400, 35_200, 28_700, 28_700)


def test_two_phones_cannot_record_one_deal_twice(idle_server, phone, new_page):
    route = open_sheet(phone, idle_server)
    other = new_page("portrait", allow=["status of 409"])
    other.goto(shared_link(phone, "To write"))
    begin_win(other, 1, "Aki", 2)
    assert "key" not in other.url

    declare(phone, "Dan")  # which joins what the other phone is entering
    expect(other.locator(".payments li")).to_have_text(["Aki→Ben2,000", "Riichi sticks→Ben1,000"])

    held = []
    other.route("**/changes", lambda request: held.append(request))
    press(other, "Confirm")
    begin_win(phone, 1, "Aki", 2)
    confirm(phone)
    expect_scores(other, 28_000, 33_000, 30_000, 29_000)
    held.pop().continue_()
    expect(other.get_by_role("alert")).to_contain_text("nothing more was entered")
    expect(other.locator("dialog")).to_have_count(0)
    assert len(phone.request.get(route).json()["lines"]) == 1


def test_an_entry_outlasts_a_lost_connection_and_the_right_to_write_can_be_taken_back(idle_server, phone, new_page):
    open_sheet(phone, idle_server, ron(1, 0, 5))
    other = new_page("portrait", allow=["ERR_INTERNET_DISCONNECTED"])
    other.goto(shared_link(phone, "To write"))
    other.locator("button.line").click()
    other.get_by_label("This was left out").check()
    other.context.set_offline(True)
    expect(other.locator(".tools")).to_contain_text("The server does not answer")
    for group, choice in [("Winner", "Ben"), (SOURCE, "Dan"), ("Limit hands", "Mangan")]:
        choose(other, group, choice)
    expect(other.locator(".preview")).to_contain_text("The server does not answer")
    other.context.set_offline(False)
    confirm(other)
    expect_scores(phone, 18_000, 50_000, 30_000, 22_000)

    press(phone, "Share")
    press(phone, "To write")
    for _ in range(2):
        press(phone, "Take back the right to write")
    expect(other.locator(".tools")).to_have_text("You are following this game.")


def test_what_cannot_happen_is_explained_and_the_tiles_can_be_counted(idle_server, phone):
    open_sheet(phone, idle_server, riichi(1))
    begin_win(phone, 1, "Aki", 1, 20)
    expect(phone.locator(".preview")).to_contain_text("20 fu is pinfu")
    expect(phone.get_by_role("button", name="Confirm")).to_be_disabled()
    press(phone, "From the tiles")
    phone.get_by_label("Or type the hand").fill("23m456p234789s99p1m")
    expect(phone.locator(".verdict")).to_have_text("2,0002 han 30 fu")
    assert_accessible(phone)
    press(phone, "Use this value")
    expect(phone.locator(".payments li").first).to_have_text("Aki→Ben2,000")

    choose(phone, "Limit hands", "Yakuman")
    choose(phone, "In riichi", "Ben")
    choose(phone, "Liable (pao)", "Dan")
    confirm(phone)
    expect_scores(phone, 14_000, 62_000, 30_000, 14_000)


def test_rarer_entries_and_the_timer(idle_server, phone):
    open_sheet(phone, idle_server, ron(1, 0, 5), names=NAMES[:3], rules={"preset": "tenhou-3p"})
    press(phone, "Foul")
    choose(phone, "Player", "Cleo")
    confirm(phone)
    expect(phone.locator('[data-seat="2"]')).to_contain_text("Dead hand")
    press(phone, "Draw")
    choose(phone, "What happened", "Abort")
    press(phone, "Nine terminals")
    confirm(phone)
    press(phone, "Foul")
    choose(phone, "What happened", "Penalty")
    choose(phone, "Player", "Aki")
    phone.get_by_label("Points off").fill("80.00")
    expect(phone.locator(".preview")).to_have_text("Choose the player and the points.")
    phone.get_by_label("Points off").clear()
    phone.get_by_label("Points off").press_sequentially("8,000")
    confirm(phone)
    phone.locator(".line", has_text="Mangan").click()
    press(phone, "Strike this line out")
    confirm(phone, "Strike this line out")
    expect(phone.locator(".what")).to_have_text(
        ["East 1-1 Penalty: Aki, 8,000 off the result", "East 1 Abortive draw: Nine terminals"]
    )

    press(phone, "Timer")
    confirm(phone, "Start")
    expect(phone.get_by_role("timer")).to_have_text(re.compile(r"8\d:\d\d"))
    press(phone, "More")
    press(phone, "End the game here")
    confirm(phone, "End the game here")
    expect(phone.locator(".outcome")).to_have_text(["+22,000", "−5,000", "−25,000"])
    expect(phone.locator("[data-final] li").first).to_contain_text(
        "35,000 · return −40,000 · oka +15,000 · uma +20,000 · penalty −8,000"
    )
    phone.get_by_role("link", name="Play again").click()
    press(phone, "Draw seats")
    assert sorted(box.input_value() for box in phone.locator(".seat-names input").all()) == NAMES[:3]
    assert_fits_everywhere(phone)


def test_the_sheet_fits_and_names_stay_text(idle_server, phone):
    draws = [{"kind": "draw", "tenpai": [0]}] * 5
    huge = {"kind": "ron", "discarder": 1, "wins": [{"winner": 0, "yakuman": 2}, {"winner": 2, "yakuman": 2}]}
    route = open_sheet(phone, idle_server, huge, *draws, names=AWKWARD)
    expect(phone.locator(".player .name").first).to_have_text(MARKUP)
    for opener, ready in [(".line >> nth=-1", ".payments"), ("[data-key=dice]", ".walls"), ("[data-key=share]", "img")]:
        phone.locator(opener).click()
        phone.locator(f"dialog {ready}").wait_for()
        assert_accessible(phone)
        assert_fits(phone)
        assert not phone.locator("img[onerror]").count()
        press(phone, "Close")
    assert_fits_everywhere(phone, APART)
    post(phone, f"{route}/changes", revision=6, change=STOP)
    expect(phone.locator("[data-final] .name").first).to_have_text(MARKUP)
    assert_accessible(phone)
    assert_fits_everywhere(phone)


def test_the_calculator_takes_taps_and_keeps_its_state_in_the_address(idle_server, phone):
    phone.goto(f"{idle_server.url}/calculator")
    keys, verdict = phone.locator(".keys"), phone.locator(".verdict")
    phone.get_by_label("Or type the hand").fill("２３M 406p 99s 4z")
    for target, tiles in [("Pon", ["7z"]), ("Chi", ["3s", "1s", "2s"])]:
        press(phone, target)
        for tile in tiles:
            keys.locator(f'[data-key="{tile}"]').click()
    expect(verdict).to_contain_text("Tenpai")
    phone.locator(".moves button").first.click()
    expect(phone.locator(".moves button")).to_have_text(["4 left2,000 · 2 han 30 fu"] * 2)
    keys.locator('[data-key="4m"]').click()
    press(phone, "Dora")
    keys.locator('[data-key="8s"]').click()
    press(phone, "Tsumo")
    expect(verdict).to_have_text("2,000 / 3,9004 han 30 fu")

    phone.get_by_label("Rules").select_option("mleague")
    expect(verdict).to_have_text("2,000 / 4,0004 han · Mangan")
    phone.reload()
    expect(verdict).to_have_text("2,000 / 4,0004 han · Mangan")
    expect(phone.locator(".answer tr").first).to_have_text("Red dragon1 han")
    press(phone, "Riichi")
    expect(verdict).to_have_text("Riichi needs a closed hand.")
    press(phone, "Riichi")
    press(phone, "Payments")
    expect(phone.locator(".prices tr", has_text=re.compile("^30")).first).to_contain_text("3,9001,000 / 2,000")
    assert_accessible(phone)
    assert_fits(phone)


def test_the_manuals_address_opens_the_calculator(idle_server, phone, examples):
    phone.goto(idle_server.url + examples[0].strip())
    expect(phone.locator(".verdict")).to_have_text("2,000 / 3,9004 han 30 fu")


def test_a_new_game_counts_for_ones_club_until_another_choice_is_made(idle_server, phone):
    club = post(phone, f"{idle_server.url}/api/clubs", name="Tuesdays")["id"]
    phone.goto(f"{idle_server.url}/club?{'&'.join(f'name={name}' for name in NAMES)}")
    expect(phone.get_by_role("link", name="Tuesdays")).to_be_in_viewport()
    expect(phone.get_by_label("Counts for")).to_have_value(club)
    phone.get_by_label("Counts for").select_option("")
    press(phone, "Start the scoresheet")
    phone.get_by_role("link", name="All scoresheets and clubs").click()
    expect(phone.get_by_label("Counts for")).to_have_value("")
