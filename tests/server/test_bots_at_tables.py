"""Bots think apart from the tables, and one that fails costs nobody a game."""

import sys
import threading

import pytest

from jantaku.server import limits
from jantaku.server.refusal import Refused
from jantaku.server.rooms import bot_runner
from jantaku.server.site import Site
from tests.server.browsers import open_site
from tests.server.wire import PATIENCE
from tests.support.bots import python, script
from tests.support.tables import Stage


def test_a_bots_thinking_stalls_no_other_table(data, monkeypatch):
    is_thinking, may_stop = threading.Event(), threading.Event()

    def think_hard(self, view, legal):
        is_thinking.set()
        while not may_stop.is_set():
            pass
        return legal[-1]

    def open_table(bot):
        return web.post("/api/rooms", json={"solo": True, "settings": {"bots": [bot]}}).json()["id"]

    monkeypatch.setattr("jantaku.bots.RandomBot.act", think_hard)
    rescue = threading.Timer(PATIENCE, may_stop.set)
    rescue.start()
    bots_first = Site(pace=0, shuffle=list.reverse)
    try:
        with open_site(data, bots_first) as web:
            open_table("random")
            assert is_thinking.wait(PATIENCE)
            with web.websocket_connect(f"ws://localhost/api/rooms/{open_table('novice')}/socket") as socket:
                while not (table := socket.receive_json()).get("prompt"):
                    pass
            assert table["snapshot"]["seats"][0]["river"]
            assert not may_stop.is_set()
    finally:
        may_stop.set()
        rescue.cancel()


def play_a_deal(hall, bot):
    (east,) = hall.table(Stage(), people=1, bots=[bot])
    east.play_on()
    hall.until(lambda: east.table["deal"] >= 1)
    return east


@pytest.mark.parametrize("manner", ["crash", "garbage", "win"])
def test_an_outside_bot_that_fouls_makes_default_moves_and_its_hand_is_not_logged(hall, caplog, manner):
    hall.configure(outside_bots={"Rogue": script(manner)})
    assert play_a_deal(hall, "Rogue").errors == []
    assert "it makes the default move" in caplog.text
    assert "choices" not in caplog.text


def test_a_built_in_bot_takes_over_from_one_that_the_server_was_restarted_without(hall):
    hall.configure(outside_bots={"Guest": script("plain")})
    (east,) = hall.table(Stage(), people=1, bots=["Guest"])
    hall.configure(outside_bots={})
    east = east.again()
    east.discard()
    assert [len(east.river(seat)) for seat in range(2)] == [1, 1]


def test_mortal_is_seated_only_under_rules_that_it_can_play(hall):
    hall.configure(outside_bots={"Mortal": script("mortal", style="mjai-mortal")})
    with pytest.raises(Refused, match="only rules like tenhou"):
        hall.open_room(solo=True, bots=["Mortal"])
    assert hall.open_room(solo=True, bots=["Mortal"], rules={"preset": "tenhou"}).errors == []


def test_a_bot_has_the_servers_time_to_load(hall, caplog):
    hall.configure(outside_bots={"Slow": f"mjai:'{sys.executable}' -ISc 'import time; time.sleep(60)'"}, load_time=0.05)
    assert play_a_deal(hall, "Slow").errors == [] and "gave no answer in 0.05 s" in caplog.text


def test_an_evaluator_takes_a_seat(hall, caplog):
    hall.configure(outside_bots={"Net": python("Leftmost:-1")})
    assert play_a_deal(hall, "Net").errors == [] and "default move" not in caplog.text


def test_only_so_many_outside_bots_sit_at_once(hall, monkeypatch):
    monkeypatch.setattr(limits, "MAX_OUTSIDE_BOTS", 5)
    hall.configure(outside_bots={"Guest": script("plain")}, shuffle=lambda seats: None)
    first = hall.open_room(solo=True, bots=["Guest"])
    with pytest.raises(Refused, match="at most 5 outside bots"):
        hall.open_room(solo=True, bots=["Guest"])
    first.drop()
    hall.wait(limits.IDLE_SECONDS + 1)
    assert not bot_runner._outside
    assert hall.open_room(solo=True, bots=["Guest"]).prompt
