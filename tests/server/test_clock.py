"""The clock and its bank, absence and return, and the toggles that answer for a player."""

import pytest

from jantaku.server.rooms.seats import GRACE, RESULT_SECONDS
from tests.support.tables import Stage

CLOCK = {"turn": 5, "bank": 10}
READY = "34m234p456678s88p"  # on 2m and 5m


def go_around(hall, east, others):
    """The others discard what they draw, until it is East's turn again."""
    for page in others:
        page.play_on()
    east.send("toggles", toggles={"no_calls": True})
    hall.until(lambda: east.prompt)


def away(page):
    return [member["is_away"] for member in page.room["members"]]


def test_a_turn_that_runs_out_throws_the_drawn_tile(hall):
    east, south, *_ = hall.table(Stage(draws="7z"), clock=CLOCK)
    assert east.prompt["clock"] == {"turn": 5000, "bank": 10_000}
    assert hall.until(lambda: south.river(0)) == pytest.approx(15, abs=0.1)
    assert south.snapshot["seats"][0]["river"] == [
        {"tile": "7z", "tsumogiri": True, "sideways": False, "claimed": False}
    ]


@pytest.mark.parametrize(("thought", "left"), [(4.9, 10_000), (8, 7000), (15.5, 0)])
def test_only_time_beyond_the_turn_comes_out_of_the_bank(hall, thought, left):
    east, *others = hall.table(Stage(), clock=CLOCK)
    hall.wait(thought)
    if east.prompt:
        east.discard()
    go_around(hall, east, others)
    assert east.prompt["clock"] == pytest.approx({"turn": 5000, "bank": left}, abs=5)


def test_the_bank_is_refilled_at_each_deal(hall):
    east, *others = hall.table(Stage(east=READY, draws="5m"), clock=CLOCK)
    hall.wait(12)
    east.act("tsumo")
    for page in [*others, east]:
        page.act("next")
    assert (east.table["deal"], east.prompt["clock"]["bank"]) == (1, 10_000)


def test_a_reload_does_not_wind_the_clock_back(hall):
    east, *_ = hall.table(Stage(), clock=CLOCK)
    hall.wait(8)
    east.drop()
    assert east.again().prompt["clock"] == pytest.approx({"turn": 0, "bank": 7000}, abs=5)


def test_a_room_without_a_clock_waits(hall):
    east, *_ = hall.table(Stage(), clock=None)
    hall.wait(86_400)
    assert east.prompt["clock"] is None
    assert east.river(0) == []


def test_a_timeout_after_a_call_discards_a_tile_that_may_go(hall):
    east, south, *_ = hall.table(Stage("tenhou", south="11122m1122p456s9s", draws="6s"), clock=CLOCK)
    east.discard()
    south.act("chi 6s 45s")
    assert south.snapshot["hints"]["barred"] == {"6s": "kuikae"}
    hall.until(lambda: east.river(1))
    assert east.river(1) == ["9s"]


def test_a_result_waits_for_everyone_but_not_for_ever(hall):
    east, south, *_ = hall.table(Stage(east=READY, draws="5m"), clock=CLOCK)
    east.act("tsumo")
    east.act("next")
    assert (east.prompt, south.prompt["kind"]) == (None, "next")
    assert hall.until(lambda: east.table["deal"]) == pytest.approx(RESULT_SECONDS, abs=0.1)


def test_two_timeouts_make_a_player_away_until_they_are_back(hall):
    east, *others = hall.table(Stage(), pace=1, clock=CLOCK)
    for page in others:
        page.play_on()
    hall.until(lambda: len(east.river(0)) == 2)
    assert away(others[0]) == [True, False, False, False]
    hall.until(lambda: east.own["drawn"])
    assert hall.until(lambda: len(east.river(0)) == 3) < 1

    east.send("back")
    assert away(others[0]) == [False] * 4
    hall.until(lambda: east.own["drawn"])
    assert hall.until(lambda: len(east.river(0)) == 4) == pytest.approx(5, abs=0.1)


def test_an_absent_player_discards_automatically_and_gets_the_seat_back(hall):
    east, south, *_ = hall.table(Stage(), people=2, pace=1, clock=None)
    hand = east.own["hand"]
    east.drop()
    assert [member["is_online"] for member in south.room["members"]] == [False, True, True, True]
    assert hall.until(lambda: south.river(0)) == pytest.approx(GRACE, abs=0.1)
    assert away(south)[0]
    south.play_on()
    hall.until(lambda: len(south.river(0)) == 3)

    back = east.again()
    assert (back.room["you"], back.own["hand"], away(south)[0]) == (0, hand, False)
    hall.wait(600)
    assert back.prompt
    assert len(back.river(0)) == 3


def test_a_table_that_everyone_has_left_waits_for_them(hall):
    pages = hall.table(Stage(), people=2, clock=CLOCK)
    watcher, before = hall.visit(pages[0]), pages[0].position
    for page in pages:
        page.drop()
    hall.wait(3600)
    assert watcher.river(0) == []
    back = pages[0].again()
    assert (back.position, back.prompt["clock"]) == (before, {"turn": 5000, "bank": 10_000})


def test_no_calls_skips_a_pon_but_never_a_ron(hall):
    east, _, west, north = hall.table(Stage(west="55m", north=READY, draws="5m"))
    for page in (west, north):
        page.send("toggles", toggles={"no_calls": True})
    east.discard()
    assert (west.prompt, north.offered) == (None, {"ron", "pass"})


def test_a_toggle_leaves_the_others_as_they_are(hall):
    _, south, *_ = hall.table(Stage())
    for change in ({"auto_win": True}, {"no_calls": True}, {"auto_discard": True}, {"no_calls": False}):
        south.send("toggles", toggles=change)
    assert [name for name, is_on in south.table["toggles"].items() if is_on] == ["auto_win", "auto_discard"]


def test_auto_win_wins_and_alone_outlasts_the_deal(hall):
    east, *others, north = hall.table(Stage(north=READY, draws="5m"))
    north.send("toggles", toggles={"auto_win": True, "no_calls": True, "auto_discard": True})
    east.discard()
    assert east.snapshot["result"]["wins"][0]["seat"] == 3
    for page in [east, *others, north]:
        page.act("next")
    assert [name for name, is_on in north.table["toggles"].items() if is_on] == ["auto_win"]


@pytest.mark.parametrize(("drawn", "stops_for"), [("5m", "tsumo"), ("8p", "ankan 8888p"), ("1z", None)])
def test_auto_discard_stops_for_a_win_or_a_kan(hall, drawn, stops_for):
    east, south, *_ = hall.table(Stage(south="34m234p456s22s888p", draws="7z" + drawn))
    south.send("toggles", toggles={"auto_discard": True})
    east.discard()
    assert stops_for in south.offered if stops_for else east.river(1) == [drawn]


def test_a_hand_in_riichi_discards_by_itself(hall):
    east, *others = hall.table(Stage(east=READY, draws="1z2z3z4z6z7z1z2z2m"))
    east.act("riichi 1z")
    go_around(hall, east, others)
    assert east.river(0) == ["1z", "6z"]
    assert "tsumo" in east.offered


@pytest.mark.parametrize(("hides", "tenpai"), [(False, [0]), (True, [])])
def test_a_ready_hand_can_be_declared_noten(hall, hides, tenpai):
    pages = hall.table(Stage(east="123m456p789s1122z"))
    for page in pages:
        page.send("toggles", toggles={"auto_discard": True, "no_calls": True, "declare_noten": hides})
    hall.until(lambda: pages[1].snapshot["result"])
    assert pages[1].snapshot["result"]["tenpai"] == tenpai
    hall.restart()
    assert pages[1].again().snapshot["result"]["tenpai"] == tenpai
