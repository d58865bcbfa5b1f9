"""The table states its question, says why a move is barred, explains each sum, and makes room for advice."""

from typing import get_args

import pytest

from jantaku import Position, Rules
from jantaku.game.events import Discarded
from jantaku.game.items import Reason
from jantaku.game.refusals import REASONS
from jantaku.tiles.kinds import EAST, SOUTH
from tests.browser import scenes
from tests.browser.checks import assert_fits_everywhere, layout_faults
from tests.browser.playing import action
from tests.browser.scenes import StagedRoom
from tests.browser.test_screens import APART
from tests.browser.test_strings import all_keys
from tests.support.tables import Stage

expect = pytest.importorskip("playwright.sync_api").expect
# These answer a program that sends any action at all. The table lists only moves that the tiles suggest.
NEVER_LISTED = """incomplete no-discard kuikae not-held own-turn not-next no-chi no-north no-nine-terminals
    not-first-draw not-nine deal-over other-turn"""


@pytest.fixture
def room(page, idle_server):
    return StagedRoom(page, idle_server)


def lines(page):
    return tuple(" ".join(page.locator(f"{one} .wording").all_inner_texts()) for one in (".hint", ".barred-moves"))


def open_and_ready():
    return Stage(south="123m456p789s1255z").play("E 5z, S pon 5z 55z, S discard 1z, S +9p")


def test_each_reason_and_each_part_of_a_payment_has_its_words():
    needed = {f"cannot.{reason}" for reason in REASONS.keys() - set(NEVER_LISTED.split())}
    assert needed | {f"paid.{reason}" for reason in get_args(Reason)} <= all_keys()


def test_a_barred_riichi_kan_or_call_says_why(room):
    page, ready = room.page, "123m456p789s1122z"
    room.show(open_and_ready(), "S")
    assert lines(page) == ("Choose a tile to discard", "No riichi: the hand is open")
    page.keyboard.press("r")
    expect(page.locator(".barred-moves.refusal")).to_be_visible()
    assert_fits_everywhere(page, f"{APART}, .barred-moves")

    poor = Position(EAST, 0, scores=(500, 33_000, 33_000, 33_500))
    room.show(Stage("tenhou", east=ready, start=poor).play("E +5m"))
    assert lines(page)[1] == "No riichi: you have less than 1,000 points"

    room.show(Stage().play("later, E +5m"))
    assert lines(page)[1] == ""
    page.keyboard.press("r")
    assert lines(page)[1] == "No riichi: no discard leaves the hand tenpai"

    room.show(Stage(east="1112m456p789s111z").play("E riichi, E +1m"))
    assert lines(page)[1] == "No kan: it would change your riichi hand"

    room.show(Stage(west="55z").play("until 1, S 5z"), "W", paused_at=Discarded)
    assert lines(page) == ("", "No pon: this is the last tile")


def test_a_win_is_announced_as_a_win(room):
    room.show(Stage(east="123456789p1122z").play("later, E +1z"))
    assert lines(room.page) == ("You can win by tsumo!", "")
    room.show(scenes.every_claim(), "S")
    assert lines(room.page) == ("You can win by ron!", "")
    room.show(Stage(south="2344m").play("E 4m"), "S")
    assert lines(room.page) == ("Call chi or pon on this tile?", "")


def test_a_missed_win_never_takes_the_place_of_a_later_question(room):
    def stage(script):
        return Stage(north="123m456p789s13s99p").play(f"later, E 2s{script}")

    room.show(stage(""), "N", paused_at=Discarded)
    assert lines(room.page) == ("", "No ron: the hand has no yaku")
    room.show(stage(", N +5z"), "N")
    assert lines(room.page) == ("Choose a tile to discard", "No ron: the hand has no yaku")
    room.show(stage(", S 9p"), "N")
    assert lines(room.page) == ("Call pon on this tile?", "")


def test_a_win_adds_up_its_counters_and_sticks(room):
    start = Position(EAST, 0, counters=2, sticks=1, scores=(30_000, 30_000, 30_000, 29_000))
    room.show(Stage(east="123m456p789s13s99p", start=start).play("later, E +2s tsumo"))
    assert room.page.inner_text(".value").split("\n")[2] == "500 + 500 + 500"
    expect(room.page.locator(".extras")).to_have_text("+ 600 counters + 1,000 riichi sticks = 3,100")
    expect(room.page.locator(".transfers .parts")).to_have_text(["500 hand + 200 counters"] * 3)
    expect(room.page.locator(".transfers .gain")).to_have_text("+3,100")


def test_the_standings_add_up_sticks_return_points_uma_and_oka(room):
    start = Position(SOUTH, 3, sticks=1, scores=(46_200, 22_800, 20_000, 10_000))
    room.show(Stage(Rules.preset("tenhou", nagashi="none"), start=start).play("until end"), final=True)
    sums = [text.replace("\xa0", " ") for text in room.page.locator(".sums dd").all_inner_texts()]
    assert sums[:2] == [
        "46,200 + 1,000 leftover sticks − 30,000 return points + 20,000 uma + 20,000 oka = +57,200",
        "22,800 − 30,000 return points + 10,000 uma = +2,800",
    ]


def test_advice_is_drawn_on_the_moves_and_its_panel_hides_nothing(page, idle_server):
    """A stand-in for the coach gives the test the table's hooks."""
    hook = "export class Hint { constructor(live) { window.live = live; } draw() {} }"
    page.route("**/coach/hint.js", lambda route: route.fulfill(body=hook, content_type="text/javascript"))
    room = StagedRoom(page, idle_server)
    room.show(Stage(east="123m456p789s23s99p").play("later, E +5z"))
    marks = [{"action": "riichi 5z", "share": 0.7, "isAdvised": True}, {"action": "discard 9p", "share": 0.3}]
    page.evaluate("marks => { live.mark(marks); live.showAside(new Text('Words '.repeat(400))); }", marks)
    expect(page.locator(".slot.advised")).to_have_attribute("data-tag", "Riichi")
    expect(page.locator(".weighed")).to_have_count(3)  # two tiles and the Riichi button
    page.locator(".slot.advised").focus()
    for width, height in (1440, 900), (1024, 768), (844, 390), (390, 844):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator(".waits")).to_be_visible()
        assert not [fault for fault in layout_faults(page, f"{APART}, .aside") if "aside" in fault]
    action(page, "riichi 5z").click()
    assert room.answer() == "riichi 5z"
    room.show(scenes.thirteen_waits())
    expect(page.locator(".advised, .weighed")).to_have_count(0)
