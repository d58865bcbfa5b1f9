"""A room over several games: rematches, absences, the host, ending by agreement, totals, and an event's table."""

from types import SimpleNamespace

import pytest

from jantaku import Game, Position, Rules
from jantaku.records import verify
from jantaku.server import limits
from jantaku.server.refusal import Refused
from jantaku.server.rooms.listing import links_of
from jantaku.server.rooms.seats import GRACE
from jantaku.server.storage import games
from jantaku.tiles.kinds import SOUTH
from tests.server.hall import NAMES, Page, finished_table, names, play_until
from tests.support.tables import Stage


def listed(page):
    with page.hall.store.reading() as connection:
        return links_of(connection, page.player)


def finished(hall):
    with hall.store.reading() as connection:
        ids = connection.exec_driver_sql("SELECT id FROM games WHERE finished ORDER BY finished DESC").scalars().all()
        seats = "SELECT * FROM seats WHERE game = ? ORDER BY seat"
        return [SimpleNamespace(id=id, seats=connection.exec_driver_sql(seats, (id,)).all()) for id in ids]


def run(hall, work):
    hall.loop.run_until_complete(work)
    hall.wait()


def quick_deal():
    """South wins 1,000 on East's first draw."""
    return Stage(south="34m234p456678s88p", draws="5m")


def in_second_deal(hall, people=2):
    pages = hall.table(quick_deal(), people, clock=None)
    play_until(pages, lambda: pages[0].table["deal"] == 1)
    return pages


def test_a_rematch_starts_when_everyone_has_asked(hall):
    aki, bo = finished_table(hall, people=2)
    first = aki.room["game"]
    aki.send("rematch")
    assert [member["wants_rematch"] for member in bo.room["members"]] == [True, False, False, False]
    assert (aki.room["phase"], bo.room["phase"]) == ("lobby", "over")
    bo.send("rematch")
    assert (aki.room["phase"], aki.snapshot["standings"], aki.table["deal"]) == ("playing", None, 0)
    assert aki.room["game"] != first
    assert not any(member["wants_rematch"] for member in bo.room["members"])


@pytest.mark.parametrize("seconds", [5, GRACE + 1, limits.IDLE_SECONDS + 1])
def test_a_rematch_starts_after_one_went_home_and_the_other_watched_the_replay(hall, seconds):
    aki, bo = finished_table(hall, people=2)
    bo.drop()
    aki.drop()
    hall.wait(seconds)
    aki = aki.again()
    aki.send("rematch")
    assert hall.until(lambda: aki.room["phase"] == "playing") <= GRACE + 0.5
    assert names(aki) == ["Aki", "steady", "steady", "steady"]


@pytest.mark.parametrize("is_restarted", [False, True])
def test_someone_who_watched_the_replay_takes_their_seat_back_from_a_bot(hall, is_restarted):
    aki, bo = finished_table(hall, people=2)
    aki.send("rematch")
    bo.drop()
    assert hall.until(lambda: aki.room["phase"] == "playing") == pytest.approx(GRACE, abs=0.5)
    hall.until(lambda: aki.prompt)
    assert aki.prompt["clock"] is None
    assert [link.is_playing for link in listed(bo)] == [True]
    if is_restarted:
        hall.restart()
        aki = aki.again()
    bo = bo.again()
    assert (names(aki), bo.room["you"], bo.snapshot["seat"]) == (["Aki", "Bo", "steady", "steady"], 1, 1)
    assert "?" not in bo.own["hand"]
    assert aki.prompt["clock"]
    play_until([aki, bo], lambda: bo.room["phase"] == "over")
    assert [seat.player for seat in finished(hall)[0].seats] == [aki.player, bo.player, None, None]
    with hall.store.reading() as connection:
        assert games.record_of(connection, bo.room["game"]).names[1] == "Bo"


def test_a_person_who_comes_back_on_the_bots_turn_is_asked_in_its_place(hall):
    host, guest = hall.gather(2)
    guest.drop()
    hall.configure(pace=1, shuffle=lambda seats: seats.append(seats.pop(0)))
    host = host.again()
    hall.wait(GRACE + 1)
    host.send("start")
    guest = guest.again()
    assert (guest.room["you"], guest.prompt["kind"]) == (0, "turn")
    hall.wait(5)
    assert guest.river(0) == []
    guest.discard()
    assert len(host.river(0)) == 1


def test_after_a_game_seats_and_rules_change_and_a_spectator_sits(hall):
    aki, bo, cleo, dai = finished_table(hall, people=4)
    eve = hall.visit(aki)
    assert (eve.room["phase"], eve.table, eve.send("join", name="Eve")) == ("lobby", None, "room-full")
    bo.send("rematch")
    cleo.send("leave")
    dai.send("leave")
    assert eve.send("join", name="Eve") is None
    assert aki.send("configure", settings={"rules": {"preset": "tenhou-3p"}}) is None
    assert not any(member["wants_rematch"] for member in bo.room["members"])  # they agreed to other rules
    hall.configure(new_game=Game)
    aki, bo, cleo, eve = (page.again() for page in (aki, bo, cleo, eve))
    for page in aki, bo, eve:
        page.send("rematch")
    assert (names(cleo), cleo.room["you"], eve.room["you"]) == (["Aki", "Bo", "Eve"], None, 2)


def test_being_ready_can_be_taken_back_and_starts_no_first_game(hall):
    aki, bo = finished_table(hall, people=2)
    bo.send("rematch")
    bo.send("not-ready")
    aki.send("rematch")
    assert aki.room["phase"] == "lobby"
    assert hall.open_room().send("rematch") == "stale"


def test_a_player_is_host_while_the_host_is_gone(hall):
    host, bo, cleo = hall.gather(3)
    host.drop()
    assert bo.send("start") == "not-host"
    assert hall.until(lambda: bo.room["is_host"]) == pytest.approx(GRACE, abs=0.5)
    assert [member["is_host"] for member in cleo.room["members"]] == [False, True, False]
    assert bo.send("configure", settings={"bots": ["novice"]}) is None
    assert (host.again().room["is_host"], bo.room["is_host"]) == (True, False)


def test_a_full_room_that_everyone_has_left_lets_a_newcomer_sit(hall):
    pages = hall.gather(4)
    eve = hall.visit(pages[0])
    for page in pages:
        page.drop()
    assert eve.send("join", name="Eve") == "room-full"
    hall.wait(GRACE + 1)
    assert (eve.send("join", name="Eve"), eve.room["is_host"], eve.send("start")) == (None, True, None)


def test_a_lobby_is_on_the_home_pages_of_its_host_and_players_until_they_leave_it(hall):
    host, guest = hall.gather(2)
    watcher = hall.visit(host)
    host.send("leave")
    (link,) = listed(host)
    assert (link.id, link.is_playing, link.can_leave, link.can_abandon) == (host.room_id, False, True, False)
    assert (listed(guest), listed(watcher)) == ([link], [])
    with pytest.raises(Refused, match="not-seated"):
        run(hall, hall.rooms.leave(host.room_id, watcher.player))
    run(hall, hall.rooms.leave(host.room_id, host.player))
    assert (listed(host), guest.room["is_host"], host.room["is_host"]) == ([], True, False)


def test_a_room_leaves_the_home_page_a_day_after_its_last_game(hall, monkeypatch):
    aki, _ = finished_table(hall, people=2)
    (alone,) = hall.gather(1)
    assert len(listed(aki)) == 1
    monkeypatch.setattr(limits, "EVENING", -1)
    assert (len(listed(aki)), len(listed(alone))) == (0, 1)


@pytest.mark.parametrize("is_in_memory", [True, False])
def test_an_unfinished_game_with_friends_can_be_hidden_and_goes_on(hall, is_in_memory):
    aki, bo = hall.table(Stage(), people=2)
    if not is_in_memory:
        hall.restart()
    run(hall, hall.rooms.leave(aki.room_id, aki.player))
    assert (listed(aki), [link.can_leave for link in listed(bo)]) == ([], [True])
    assert aki.again().prompt["kind"] == "turn"


def test_a_game_ends_when_all_agree_and_counts_its_finished_deals(hall):
    aki, bo, cleo = in_second_deal(hall, people=3)
    scores = [seat["score"] for seat in aki.snapshot["seats"]]
    assert hall.visit(aki).send("end") == "not-seated"
    aki.send("end")
    bo.send("end")
    assert [member["wants_to_end"] for member in cleo.room["members"]] == [True, True, False, False]
    cleo.send("play-on")
    cleo.send("end")
    assert [member["wants_to_end"] for member in aki.room["members"]] == [False, False, True, False]
    aki.send("end")
    bo.send("end")
    standings = aki.snapshot["standings"]
    assert (aki.room["phase"], aki.prompt, [one["score"] for one in standings]) == ("over", None, scores)
    assert [one["place"] for one in standings] == [4, 1, 2, 2]
    (game,) = finished(hall)
    assert [seat.result for seat in game.seats] == [one["result"] for one in standings]
    with hall.store.reading() as connection:
        record = games.record_of(connection, game.id)
    assert len(record.deals) == 1
    assert verify(record) is None

    hall.restart()
    back = aki.again()
    assert (back.room["phase"], back.position, back.room["totals"]) == ("over", aki.position, aki.room["totals"])


def test_a_result_that_is_showing_counts_and_its_sticks_are_not_lost(hall):
    stage = Stage("tenhou", east="123456789m1122z").play("E +5p riichi 5p, until end")
    pages = hall.table(stage, clock=None)
    pages[0].act("riichi 5p")
    play_until(pages, lambda: pages[0].snapshot["result"])
    for page in pages:
        page.post('{"type": "end"}')
    hall.wait()
    first = pages[0].snapshot["standings"][0]
    assert (first["score"], first["sticks"]) == (28_000, 1000)


def test_a_game_ended_in_its_first_deal_is_not_kept(hall):
    aki, bo = hall.table(Stage(), people=2)
    aki.send("end")
    bo.send("end")
    assert (bo.room["phase"], bo.room["game"], bo.room["totals"], finished(hall)) == ("lobby", None, [], [])
    assert (aki.send("start"), bo.room["phase"]) == (None, "playing")


def test_those_who_have_gone_are_not_waited_for_to_end_a_game(hall):
    aki, bo = in_second_deal(hall)
    bo.drop()
    aki.send("end")
    assert hall.until(lambda: aki.room["phase"] == "over") == pytest.approx(GRACE, abs=0.5)


def test_a_proposal_to_end_lapses_with_its_deal(hall):
    pages = hall.table(quick_deal(), people=2)
    pages[0].send("end")
    play_until(pages, lambda: pages[0].table["deal"] == 1)
    assert not any(member["wants_to_end"] for member in pages[1].room["members"])


def test_a_room_adds_up_its_games(hall):
    pages = aki, bo = finished_table(hall, people=2)
    results = [one["result"] for one in aki.snapshot["standings"]]
    for page in pages:
        page.send("rematch")
    play_until(pages, lambda: aki.room["phase"] == "over")
    bo.send("join", name="Bob")
    hall.restart()
    assert bo.again().room["totals"] == [
        {"name": "Aki", "is_you": False, "places": [1, 1], "result": 2 * results[0]},
        {"name": "Bob", "is_you": True, "places": [2, 2], "result": 2 * results[1]},
    ]


def test_toggles_outlast_a_restart_and_only_auto_win_outlasts_the_deal(hall):
    east, south = hall.table(quick_deal(), people=2, clock=None)
    on = {"auto_win": True, "no_calls": True, "auto_discard": True, "declare_noten": True}
    south.send("toggles", toggles=on)
    hall.restart()
    east, south = east.again(), south.again()
    assert (south.table["toggles"], any(east.table["toggles"].values())) == (on, False)
    play_until([east, south], lambda: south.table["deal"] == 1)
    hall.restart()
    assert south.again().table["toggles"] == dict.fromkeys(on, False) | {"auto_win": True}


def event_table(hall):
    hall.configure(new_game=lambda rules: Game(rules, walls=[quick_deal().wall] * 4))
    seats = [(name * 8, name) for name in reversed(NAMES)]
    for _ in range(2):
        run(hall, hall.rooms.open_fixed("table", Rules(), seats, "/event"))
    return [Page(hall, "table", player) for player, _ in seats]


def test_an_events_table_keeps_its_seats_and_plays_one_game(hall):
    pages = event_table(hall)
    assert (names(pages[0]), pages[3].room["you"], pages[0].room["back"]) == (list(reversed(NAMES)), 3, "/event")
    assert pages[0].send("end") == "forbidden"
    assert [(link.can_leave, link.can_abandon) for link in listed(pages[0])] == [(False, False)]
    run(hall, hall.rooms.stop_after("table", 0))
    play_until(pages, lambda: pages[0].room["phase"] == "over")
    assert [pages[0].send(type) for type in ("rematch", "start", "leave")] == ["stale", *["already-started"] * 2]
    assert (hall.visit(pages[0]).room["phase"], listed(pages[0]), len(finished(hall))) == ("over", [], 1)


def test_when_time_is_up_a_table_plays_one_more_deal_even_after_a_restart(hall):
    pages = event_table(hall)
    for deals in (1, 3):
        run(hall, hall.rooms.stop_after("table", deals))
    hall.restart()
    pages = [page.again() for page in pages]
    play_until(pages, lambda: pages[0].room["phase"] == "over")
    assert pages[0].table["deal"] == 1
    assert [seat.score for seat in finished(hall)[0].seats] == [one["score"] for one in pages[0].snapshot["standings"]]


def test_a_room_is_loaded_afresh_when_one_of_its_people_is_joined_to_another(hall):
    (aki,), (other,) = hall.gather(1), hall.gather(1)
    hall.rooms.reload_rooms_of(aki.player)
    assert list(hall.rooms.in_memory) == [other.room_id]


def test_the_lobby_opens_though_every_player_left_at_the_last_result(hall):
    pages = hall.table(Stage(south="34m234p456678s88p", draws="5m", start=Position(SOUTH, 3)), people=2, clock=None)
    watcher = hall.visit(pages[0])
    play_until(pages, lambda: watcher.snapshot["result"])
    for page in pages:
        page.drop()
    assert hall.until(lambda: watcher.room["phase"] == "over") == pytest.approx(GRACE, abs=0.5)
    assert (watcher.send("join", name="Eve"), watcher.send("start")) == (None, None)


def test_a_rematch_that_cannot_start_says_why_and_can_be_asked_for_again(hall, monkeypatch):
    aki, bo = finished_table(hall, people=2)
    aki.send("rematch")
    bo.drop()
    with monkeypatch.context() as full:
        full.setattr(limits, "MAX_OUTSIDE_BOTS", -1)
        hall.wait(GRACE + 1)
    assert (aki.errors, aki.room["members"][0]["wants_rematch"]) == (["too-many-rooms"], False)
    assert (aki.send("rematch"), aki.room["phase"]) == (None, "playing")
