"""One person against bots, on a real server, from the home page to the standings."""

import re

import pytest

from jantaku import Position
from jantaku.tiles.kinds import EAST, SOUTH
from tests.browser import playing
from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.playing import action, hand, number, play_out, standings, start_solo
from tests.browser.server import Server
from tests.support.tables import Stage

expect = pytest.importorskip("playwright.sync_api").expect
LAST_DEAL = Position(SOUTH, 3)


def short_ending():
    """The last deal, in which the player starts tenpai and their fourth draw would win."""
    stage = Stage(south="234m234p456678s8p", start=LAST_DEAL).play("until 57, S +8p")
    return {"walls": [stage.wall], "start": LAST_DEAL}


def test_a_game_by_clicking_then_a_rematch(page, tmp_path, scale):
    """The last deal of the East round, and with JANTAKU_FULL=1 a whole game."""
    with Server(tmp_path, seed=1, start=Position(EAST, scale(3, 0))) as server:
        start_solo(page, server, length=scale(1, 2))
        expect(page.locator(".deal")).to_have_text(first := scale("East 4", "East 1"))
        page.locator(".slot[data-action], .choice").first.wait_for()
        dealt = hand(page)
        pressed = play_out(page)

        rows = standings(page)
        scores = [number(row[2]) for row in rows]
        assert scores == sorted(scores, reverse=True)
        assert {row[1] for row in rows} == {"You", "Steady 1", "Steady 2", "Steady 3"}
        assert sum(scores) == 120_000
        assert pressed.count("next") >= scale(1, 8)
        expect(page.locator(".deal")).to_have_text(scale("East 4", "South 4"))
        expect(page.locator(".verdict")).to_contain_text(re.compile(r"✓ Walls checked: (\d+) of \1 match"))
        assert playing.actions(page) == []

        page.click("[data-key=rematch]")
        expect(page.locator("[data-final]")).to_have_count(0)
        expect(page.locator(".deal")).to_have_text(first)
        page.locator(".slot[data-action], .choice").first.wait_for()
        assert hand(page) == dealt  # as the seed is the same


def test_a_three_player_game_by_tapping_on_an_upright_phone(new_page, tmp_path, scale):
    page = new_page("portrait", "ja", has_touch=True, is_mobile=True)
    # South has a north in the last deal, and so great a lead that no further round is played.
    last = Position(SOUTH, 2, scores=(75_000, 15_000, 15_000))
    stage = scale(Stage("tenhou-3p", south="4z", start=last), Stage("tenhou-3p", east="4z"))
    with Server(tmp_path, seed=2, walls=[stage.wall], start=scale(last, None)) as server:
        start_solo(page, server, preset="tenhou-3p")
        expect(page.locator(".edge")).to_have_count(3)
        action(page, "north").tap()
        expect(page.locator(".rack .melds [data-tile='4z']")).to_have_count(1)
        assert_fits(page)
        play_out(page, playing.tap)
        rows = standings(page)
        assert [row[0] for row in rows] == ["1位", "2位", "3位"]
        assert sum(number(row[2]) for row in rows) == 105_000


def test_a_game_in_motion_on_a_phone_on_its_side(new_page, tmp_path, scale):
    page = new_page("landscape", "zh", has_touch=True, is_mobile=True, reduced_motion="no-preference")
    with Server(tmp_path, pace=0.1, seed=3, **scale(short_ending(), {})) as server:
        start_solo(page, server)
        assert len(play_out(page, playing.tap)) > 3
        assert standings(page)[0][0] == "一位"


def test_a_game_by_keyboard_alone(new_page, tmp_path):
    page = new_page("landscape")
    with Server(tmp_path, seed=4, **short_ending()) as server:
        page.goto(server.url)
        page.locator("[data-start]").wait_for()
        while not page.evaluate("document.activeElement.matches('[data-start]')"):
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        page.locator("[data-action]").first.wait_for()
        page.keyboard.press("Enter")  # takes the focus to the likeliest answer, where it then stays
        for _ in range(playing.MOST_CLICKS):
            page.locator("[data-action]:focus, [data-final]").first.wait_for()
            if page.locator("[data-final]").count():
                break
            page.keyboard.press("Enter")
        assert len(standings(page)) == 4


def test_riichi_plays_on_by_itself_and_auto_win_takes_the_win(page, tmp_path):
    stage = Stage(east="123m456p789s1122z").play("E +5m riichi 5m, later, until 61, E +1z")
    with Server(tmp_path, walls=[stage.wall]) as server:
        start_solo(page, server)
        page.click("[data-key=auto_win]")
        expect(page.locator("[data-key=auto_win]")).to_have_attribute("aria-pressed", "true")
        action(page, "riichi").click()
        action(page, "riichi 5m").click()
        expect(page.locator(".story")).to_contain_text("You")
        expect(page.locator(".yaku-lines")).to_contain_text("Double riichi")
        expect(page.locator(".turned")).to_contain_text("Ura indicators")
        expect(page.locator(".side.bottom .river .sideways")).to_have_count(1)


def test_house_rules_are_checked_kept_and_played_and_the_game_can_be_resumed_or_abandoned(new_page, tmp_path):
    page = new_page(allow=["status of 400"])
    with Server(tmp_path, seed=5) as server:
        page.goto(server.url)
        playing.choose(page, preset="tenhou", **{"bot-1": "novice"})
        page.click("[data-key=house]")
        start, uma = page.get_by_label("Starting points"), page.locator("[data-option=uma] input").first
        start.fill("27000")
        uma.fill("1000")
        page.get_by_role("button", name="Apply").click()
        expect(page.locator("dialog .error")).to_contain_text("Uma must add up to 0, run")
        expect(uma).to_be_focused()
        assert_fits(page, "input:focus, .options-foot")
        assert_accessible(page)
        page.get_by_role("button", name="Reset").click()
        start.fill("27000")
        page.get_by_role("button", name="Apply").click()
        expect(page.locator(".hero")).to_contain_text("Tenhou · East–South · 1 house rule")

        page.reload()
        page.click("[data-start]")
        expect(page.locator(".score")).to_have_text(["27,000"] * 4)
        expect(page.locator(".plate.top")).to_contain_text("Novice")
        before = hand(page)

        page.click("[data-key=O]")
        page.get_by_role("link", name="Leave the table").click()
        back = page.get_by_role("link", name="Back to your game")
        expect(back).to_be_in_viewport(ratio=1)
        assert back.get_attribute("href") == page.get_by_role("link", name="Resume").get_attribute("href")
        page.get_by_role("link", name="Resume").click()
        assert hand(page) == before

        page.click("[data-key=O]")
        page.get_by_role("button", name="Abandon").click()
        page.get_by_role("button", name="Delete this game").click()
        page.locator("[data-start]").wait_for()
        expect(page.locator(".unfinished")).to_have_count(0)


def test_the_rules_on_the_command_line_beat_those_remembered(page, tmp_path):
    with Server(tmp_path) as server:
        page.goto(server.url)
        playing.choose(page, preset="wrc")
    again = Server(tmp_path, "play", "--rules", "mleague")
    again.port = server.port
    with again:
        page.reload()
        expect(page.locator("[data-key=preset]")).to_have_value("mleague")
