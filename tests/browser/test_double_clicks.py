"""A double click or a double tap sends one move, whatever the first press brings under the pointer.

The page's clock stands still, and is moved on by the gap, so a busy machine changes nothing.
"""

from datetime import datetime, timedelta
from itertools import product

import pytest

from jantaku.records import Record, write_record
from tests.browser import scenes
from tests.browser.club import begin_win, open_sheet, press
from tests.browser.playing import action, actions, open_room
from tests.browser.scenes import StagedRoom
from tests.browser.server import Server
from tests.support.tables import Stage

expect = pytest.importorskip("playwright.sync_api").expect
GAPS = (50, 80, 150, 250, 400)  # milliseconds


def buttons():
    """The scene and the viewer for each move that has a button."""
    claims = scenes.every_claim(), "S"
    return {
        "pass": claims,
        "chi 4m 23m": claims,
        "pon 4m 44m": claims,
        "daiminkan 4m 444m": claims,
        "ron": claims,
        "tsumo": (Stage(east="123456789p1122z").play("later, E +1z"), "E"),
        "ankan 1111m": (Stage(east="111m").play("later, E +1m"), "E"),
        "kakan 4m": (Stage(west="44m").play("E 4m, W pon 4m 44m, W discard, W +4m"), "W"),
        "north": (Stage("tenhou-3p", east="4z").play("E +9m"), "E"),
        "nine-terminals": (Stage("tenhou", east="19m19p19s1234z").play("E +5p"), "E"),
        "next": (Stage(south="34m234p456678s88p").play("later, E 5m, S ron"), "E"),
    }


class Hurried:
    def __init__(self, page, is_touch):
        self.page, self.is_touch = page, is_touch
        page.clock.install(time=(start := datetime(2030, 1, 1)))
        page.clock.pause_at(start + timedelta(hours=1))

    def press_twice(self, target, gap, meanwhile=lambda: None):
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.press(x, y, 1)
        meanwhile()
        self.page.clock.run_for(gap)
        self.press(x + 2, y - 2, 2)
        self.page.clock.run_for(1000)

    def press(self, x, y, count):
        if self.is_touch:
            self.page.touchscreen.tap(x, y)
        else:
            self.page.mouse.move(x, y)
            self.page.mouse.down(click_count=count)
            self.page.mouse.up(click_count=count)


@pytest.fixture(params=["mouse", "finger"])
def hurried(request, new_page):
    is_touch = request.param == "finger"
    return Hurried(new_page("landscape", has_touch=is_touch, is_mobile=is_touch, fresh=True), is_touch)


@pytest.fixture
def room(hurried, idle_server):
    return StagedRoom(hurried.page, idle_server)


def moves(room):
    return [message.get("action", message["type"]) for message in room.page.evaluate("sent.splice(0)")]


def test_each_button_sends_one_move(hurried, room, scale):
    """The first press brings the same button back, or the player's turn with the felt in the button's place."""
    turn = scenes.thirteen_waits(), "E"
    for move, scene in buttons().items():
        for gap, after in scale([(50, turn), (400, scene)], product(GAPS, [turn, scene])):
            room.show(*scene)
            hurried.press_twice(action(room.page, move), gap, lambda after=after: room.show(*after))
            assert moves(room) == [move], gap


def test_a_tile_is_discarded_once_and_riichi_is_not_cancelled(hurried, room, scale):
    page, stage = room.page, scenes.thirteen_waits()
    for gap in scale(GAPS[::4], GAPS):
        room.show(stage)
        # A finger's first tap only chooses the tile.
        hurried.press_twice(action(page, "discard 5p"), gap, lambda: hurried.is_touch or room.show(stage))
        assert moves(room) == ["discard 5p"]
        room.show(stage)
        hurried.press_twice(action(page, "riichi"), gap)
        assert (actions(page), moves(room)) == (["riichi 5p"], [])
        hurried.press_twice(action(page, "riichi 5p"), gap, lambda: hurried.is_touch or room.show(stage))
        assert moves(room) == ["riichi 5p"]


def test_no_winner_is_skipped_and_a_rematch_throws_no_tile(hurried, room, scale):
    page, stage = room.page, scenes.double_ron()
    for gap in scale(GAPS[::4], GAPS):
        room.show(stage, game=f"game {gap}")
        hurried.press_twice(action(page, "next"), gap)
        assert moves(room) == []
        room.show(stage, game=f"game {gap}", final=True)
        hurried.press_twice(page.locator("[data-key=rematch]"), gap, lambda: room.show(scenes.thirteen_waits()))
        assert moves(room) == ["rematch"]


def test_a_slow_double_click_that_began_on_a_button_does_nothing_on_the_felt(new_page, idle_server):
    hurried = Hurried(new_page("landscape", fresh=True), is_touch=False)
    room = StagedRoom(hurried.page, idle_server)
    room.show(scenes.every_claim(), "S")
    hurried.press_twice(action(room.page, "pass"), 800, lambda: room.show(Stage().play("later, E +5p")))
    assert moves(room) == ["pass"]


def test_a_double_click_that_closes_a_dialog_by_its_backdrop_presses_nothing_beneath(hurried, room):
    room.show(scenes.every_claim(), "S")
    room.page.keyboard.press("o")
    hurried.press_twice(action(room.page, "pass"), 150)
    assert (room.page.locator("dialog[open]").count(), moves(room)) == (0, [])


def test_a_double_click_that_began_on_the_page_before_throws_no_tile(page, idle_server):
    room = StagedRoom(page, idle_server)
    room.show(scenes.thirteen_waits())
    action(page, "discard 5p").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    action(page, "discard 1m").click()
    assert moves(room) == ["discard 1m"]


def test_in_a_real_room_start_and_pass_leave_the_next_draw_in_the_hand(new_page, tmp_path):
    ann, ben = (Hurried(new_page("landscape", fresh=True), is_touch=False) for _ in range(2))
    stage = Stage(east="4m", south="23m").play("E +1z discard 4m, S +5z")
    with Server(tmp_path, "serve", walls=[stage.wall]) as server:
        open_room(server, [ann.page, ben.page], clock=None)
        ann.press_twice(ann.page.locator("[data-key=start]"), 150, action(ann.page, "discard 1z").wait_for)
        action(ann.page, "discard 4m").click()
        ben.press_twice(action(ben.page, "pass"), 150, action(ben.page, "discard 5z").wait_for)
        action(ben.page, "discard 2m").click()
        expect(ann.page.locator(".side.right .river .tile")).to_have_attribute("data-tile", "2m")


def test_the_viewer_steps_twice_but_switches_and_opens_a_dialog_once(hurried, idle_server):
    page, record = hurried.page, Record.from_game(Stage().play("E 1m, S 2m, W 3m").game, list("ABCD"))
    page.request.get(idle_server.url)
    id = page.request.post(f"{idle_server.url}/api/history/upload", data=write_record(record, "mjai")).json()["id"]
    page.goto(f"{idle_server.url}/replay?id={id}")
    hurried.press_twice(page.get_by_role("button", name="Next move"), 150)
    expect(page.get_by_role("slider")).to_have_value("3")
    hurried.press_twice(page.get_by_role("button", name="All hands"), 150)
    # Not the address, which waits for a timer that may start after the clock has stopped again.
    expect(page.get_by_role("button", name="All hands")).to_have_attribute("aria-pressed", "false")
    hurried.press_twice(page.get_by_role("button", name="Export"), 150)
    assert page.locator("dialog[open]").count() == 1


def test_using_a_counted_hand_does_not_confirm_the_entry_beneath(new_page, idle_server):
    page = new_page("portrait", fresh=True)
    open_sheet(page, idle_server)
    begin_win(page, 1, "Aki", 3)
    press(page, "From the tiles")
    page.get_by_label("Or type the hand").fill("23m456p234789s99p1m")
    use, confirm = (page.get_by_role("button", name=name) for name in ("Use this value", "Confirm"))
    expect(use).to_be_enabled()

    def previewed():
        expect(page.locator(".payments li")).to_have_text(["Aki→Ben1,000"])
        expect(confirm).to_be_enabled()

    Hurried(page, is_touch=False).press_twice(use, 150, previewed)
    assert confirm.is_enabled()
