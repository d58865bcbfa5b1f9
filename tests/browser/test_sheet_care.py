"""The scoresheet in careless hands: forgotten deals, like names, a second phone, and a hall with no HTTPS."""

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.browser.club import SOURCE, begin_win, choose, confirm, expect_scores, open_sheet, post, press, tap_seat
from tests.club.phone import STOP, riichi, ron

DRAW = {"kind": "draw"}


@pytest.fixture
def phone(new_page):
    return new_page("portrait")


def test_a_forgotten_deal_inherits_no_riichi(idle_server, phone):
    open_sheet(phone, idle_server, riichi(3), ron(1, 0, 5))
    phone.locator("button.line").click()
    phone.get_by_label("This was left out").check()
    choose(phone, "Winner", "Cleo")
    choose(phone, SOURCE, "Aki")
    choose(phone, "Han", "1")
    expect(phone.locator(".payments li")).to_have_text(["Aki→Cleo1,000"])
    confirm(phone)
    expect_scores(phone, 17_000, 43_000, 31_000, 29_000)


def test_names_that_begin_alike_can_be_told_apart(idle_server, phone):
    open_sheet(phone, idle_server, names=["Christopher Adams", "Christopher Allen", "長谷川真理子", "長谷川真一郎"])
    press(phone, "Draw")
    names = phone.get_by_role("group", name="Tenpai").locator(".name")
    expect(names).to_have_text(["Ch…Adams", "Ch…Allen", "長…真理子", "長…真一郎"])
    choose(phone, "Tenpai", "Christopher Allen")
    expect(phone.locator(".net b")).to_have_text(["−1,000", "+3,000", "−1,000", "−1,000"])


def test_an_entry_outlasts_the_calculator_closing_and_another_phone_writing(idle_server, phone):
    route = open_sheet(phone, idle_server)
    begin_win(phone, 1, "Aki", 3)
    choose(phone, "In riichi", "Ben")
    press(phone, "From the tiles")
    phone.get_by_label("Or type the hand").fill("23m456p234789s99p1m")
    press(phone, "Use this value")
    press(phone, "From the tiles")
    expect(phone.get_by_label("Or type the hand")).to_have_value("23m456p234789s99p1m")
    press(phone, "Close")
    post(phone, f"{route}/changes", revision=0, change=riichi(3))
    expect(phone.locator(".payments li")).to_have_text(["Aki→Ben2,000", "Riichi sticks→Ben2,000"])
    post(phone, f"{route}/changes", revision=1, change={"kind": "chombo", "offender": 2})
    expect(phone.get_by_role("alert")).to_have_text("Another phone has just entered: East 1 Chombo: Cleo")
    expect(phone.get_by_role("button", name="Confirm")).to_be_disabled()
    press(phone, "Go on with my entry")
    confirm(phone)
    expect_scores(phone, 32_000, 34_000, 22_000, 32_000)


def test_a_correction_warns_before_it_would_reopen_a_game(idle_server, phone):
    open_sheet(phone, idle_server, *[DRAW] * 8)
    phone.locator("button.line").first.click()
    choose(phone, "Tenpai", "Dan")
    expect(phone.locator(".preview")).to_contain_text("would not be over. It stays ended")
    phone.get_by_label("Your name").fill("Rita")
    phone.get_by_label("Reason").fill("Dan was ready")
    confirm(phone)
    expect(phone.locator("[data-final] li").first).to_have_text("1stDan+12,00033,000 · return −30,000 · uma +9,000")
    expect(phone.locator(".log li")).to_contain_text("Dan was readyRita · organiser or referee")


def test_a_phone_with_only_the_sheets_link_plays_again_for_the_club(idle_server, phone, new_page):
    club = post(phone, f"{idle_server.url}/api/clubs", name="Tuesdays")["id"]
    route = open_sheet(phone, idle_server, DRAW, STOP, club=club, add_members=True)
    guest = new_page("portrait")
    guest.goto(phone.request.get(f"{route}/links").json()["writing"])
    guest.get_by_role("link", name="Play again").click()
    expect(guest.get_by_label("Counts for")).to_have_value(club)
    press(guest, "Start the scoresheet")
    expect(guest.locator("h1")).to_contain_text("Tuesdays")
    tap_seat(guest, 0)
    guest.goto(f"{idle_server.url}/club?club={club}")
    expect(guest.get_by_text("this game will not count for it")).to_be_visible()


def test_without_the_wake_lock_a_video_keeps_the_screen_on(idle_server, new_page):
    phone = new_page("portrait", fresh=True)
    phone.add_init_script("delete Navigator.prototype.wakeLock")  # as over plain HTTP
    open_sheet(phone, idle_server)
    video = phone.locator("video")
    expect(video).to_have_js_property("paused", False)
    expect(video).to_have_js_property("videoWidth", 2)
    expect(video).to_be_in_viewport(ratio=1)
