"""A room from one game to the next, and the home page that leads back to it."""

import pytest

from jantaku import Position
from jantaku.tiles.kinds import SOUTH
from tests.browser import scenes
from tests.browser.checks import assert_accessible, assert_fits_everywhere
from tests.browser.playing import (
    action,
    choose,
    keep_notices,
    open_room,
    play_together,
    standings,
    start_room,
    start_solo,
)
from tests.browser.scenes import StagedRoom
from tests.browser.server import Server
from tests.support.tables import Stage

expect = pytest.importorskip("playwright.sync_api").expect


def test_two_games_with_a_replay_a_newcomer_and_an_agreed_end(new_page, tmp_path):
    pages = ann, ben = [new_page("landscape") for _ in range(2)]
    cai = new_page("landscape")
    stage = Stage(south="34m234p456678s88p", draws="5m", start=Position(SOUTH, 3))
    with Server(tmp_path, "serve", walls=[stage.wall], start=stage.start, seed=1) as server:
        link = open_room(server, pages, ["Ann", "steady"], clock=None)
        ben.click("[data-key=house]")
        cai.goto(link)
        cai.locator("[data-key=join]").wait_for()
        keep_notices(cai)
        start_room(pages)
        expect(ben.locator("dialog")).to_have_count(0)
        expect(cai.locator(".toast")).to_contain_text("The game has begun, and you are watching")
        cai.reload()
        play_together(pages)
        assert standings(ann)[0][1] == "Ann"

        ben.get_by_role("link", name="Replay").click()
        ben.goto(server.url)
        expect(ben.locator(".unfinished .name")).to_have_text("Ann · steady")
        ben.get_by_role("link", name="Enter").click()
        cai.click("[data-key=lobby]")
        cai.fill("[data-key=name]", "Cai")
        cai.click("[data-key=join]")
        cai.click("[data-key=rematch]")
        expect(cai.locator(".room-totals tbody th")).to_have_text(["Ann", "steady"])
        expect(cai.locator(".members .own")).to_contain_text("Ready")
        assert_fits_everywhere(cai, ".card")
        assert_accessible(cai)
        for page in pages:
            page.click("[data-key=rematch]")
        cai.locator("[data-hand]").wait_for()
        assert sorted(ann.locator(".plate .name").all_inner_texts()) == ["Ann", "Cai", "Steady (bot)", "steady"]

        ann.click("[data-key=O]")
        ann.click("[data-key=end]")
        ann.get_by_role("button", name="Ask the others").click()
        expect(ben.locator(".proposal")).to_contain_text("End the game now? In favour: Ann")
        for page in ben, cai:
            page.click("[data-key=agree]")
        ann.locator("[data-key=start]").wait_for()

        ann.goto(server.url)
        ann.get_by_role("button", name="Leave").click()
        ann.get_by_role("button", name="Leave this room").click()
        ben.locator("[data-key=start]").wait_for()
        expect(ann.locator(".unfinished")).to_have_count(0)


def test_a_spectator_is_not_the_player_of_a_solo_game_and_is_kept_no_seat(new_page, idle_server):
    player, watcher = new_page("landscape"), new_page("landscape")
    start_solo(player, idle_server)
    watcher.goto(player.url)
    expect(watcher.locator(".plate .name", has_text="Player")).to_have_count(1)
    expect(player.locator(".plate.bottom .name")).to_have_text("You")
    watcher.click("[data-key=O]")
    expect(watcher.locator(".menu")).to_contain_text("you are watching")


def test_someone_who_takes_over_from_a_bot_is_told_and_can_move(page, idle_server):
    room = StagedRoom(page, idle_server)
    keep_notices(page)
    room.show(scenes.thirteen_waits(), None)
    room.show(scenes.thirteen_waits())
    expect(page.locator(".toast")).to_contain_text("You now have its seat")
    action(page, "discard 5p").click()
    assert room.answer() == "discard 5p"


def test_a_proposal_to_end_leaves_the_move_open_and_an_event_leads_back(page, idle_server):
    room = StagedRoom(page, idle_server)
    room.show(scenes.thirteen_waits(), proposed=True)
    assert_fits_everywhere(page, ".proposal, .rack .tile, .river .tile, .choice")
    page.click("[data-key=play-on]")
    assert room.message() == {"type": "play-on"}
    action(page, "discard 5p").click()
    assert room.answer() == "discard 5p"
    room.show(scenes.double_ron(), final=True, back="/somewhere")
    expect(page.get_by_role("link", name="Back to the event")).to_have_attribute("href", "/somewhere")
    expect(page.locator(".sheet-foot button")).to_have_count(0)


@pytest.mark.parametrize("request_path", ["api/config", "api/rooms", "static/strings/ja/home.json"])
def test_the_home_page_says_when_a_request_fails_and_tries_again(new_page, idle_server, request_path):
    page = new_page("landscape", "ja", allow=["Failed to load"])
    page.route(f"**/{request_path}", lambda route: route.abort(), times=1)
    page.goto(idle_server.url)
    expect(page.get_by_role("alert")).to_have_text("サーバーからこのページを読み込めませんでした。")
    page.get_by_role("button", name="もう一度試す").click()
    page.locator("[data-start]").wait_for()


def test_a_bot_is_not_offered_under_rules_that_it_cannot_play(page, idle_server):
    config = page.request.get(f"{idle_server.url}/api/config").json()
    config |= {"bots": [*config["bots"], "Mortal"], "bot_needs": {"Mortal": {"players": 4}}}
    page.route("**/api/config", lambda route: route.fulfill(json=config))
    page.goto(idle_server.url)
    choose(page, **{"bot-0": "Mortal", "preset": "tenhou-3p"})
    expect(page.locator("[data-key=bot-0]")).to_have_value("steady")
    expect(page.locator("[data-key=bot-0] option:disabled")).to_have_text("Mortal (not with these rules)")
