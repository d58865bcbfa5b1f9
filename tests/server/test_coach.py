"""Hints, reviews and taking over, through their routes."""

import shlex
import sys
from contextlib import contextmanager
from dataclasses import replace

import pytest

from jantaku.records import Record, read_record, verify, write_record
from jantaku.records.model import RecordedDeal
from jantaku.review import DEFAULT_JUDGE, review_deal
from jantaku.review.game import moves_of, step_of
from jantaku.server import limits
from jantaku.server.coach import answers
from jantaku.server.coach.take_over import opening_at
from jantaku.server.rooms.resume import resume
from jantaku.server.site import Site
from jantaku.server.storage.games import SavedGame
from tests.review.games import last_deals, mortal_report, record_of
from tests.server.browsers import open_site
from tests.server.past import keep
from tests.support.bots import python
from tests.support.tables import Stage


@pytest.fixture(autouse=True)
def _few_hints(monkeypatch):
    monkeypatch.setitem(limits.RATES, "hints", (3, 0))


@contextmanager
def become(web, token):
    own = web.cookies["jantaku"]
    web.cookies.clear()
    web.cookies.set("jantaku", token * 43)
    yield
    web.cookies.clear()
    web.cookies.set("jantaku", own)


def enter(web, id):
    return web.websocket_connect(f"ws://localhost/api/rooms/{id}/socket")


def until(socket, key):
    while not (message := socket.receive_json()).get(key):
        pass
    return message


def hint(web, id, prompt):
    return web.get(f"/api/rooms/{id}/hint", params={"prompt": prompt})


def opened(web, record):
    return web.post("/api/history/upload", content=write_record(record)).json()["id"]


def without_walls(record):
    return replace(record, deals=[replace(deal, wall=None) for deal in record.deals])


def test_a_hint_weighs_the_open_question_for_its_player_alone(web):
    id = web.post("/api/rooms", json={"solo": True, "settings": {"bots": ["expert"]}}).json()["id"]
    assert hint(web, id, 0).json()["code"] == "stale"
    with enter(web, id) as socket:
        while (prompt := until(socket, "prompt")["prompt"])["kind"] == "next":
            socket.send_json({"type": "act", "prompt": prompt["id"], "action": "next"})
        advice = hint(web, id, prompt["id"]).json()
        offered = {one["action"].removesuffix(" held") for one in prompt["choices"]}
        assert {one["action"] for one in advice["preferences"]} == offered
        assert sum(one["share"] for one in advice["preferences"]) == pytest.approx(1, abs=0.001)
        assert 'class="why"' in advice["html"]
        assert hint(web, id, prompt["id"] + 1).status_code == 409
        with become(web, "x"):
            assert hint(web, id, prompt["id"]).json()["code"] == "not-seated"
        assert [hint(web, id, prompt["id"]).status_code for _ in range(3)] == [200, 200, 429]
    assert hint(web, "none", 0).status_code == 403


def test_there_are_no_hints_with_another_person_at_the_table(web):
    id = web.post("/api/rooms", json={"name": "Aki"}).json()["id"]
    with enter(web, id) as host:
        with become(web, "x"), enter(web, id) as guest:
            guest.send_json({"type": "join", "name": "Bo"})
            while len(until(host, "members")["members"]) < 2:
                pass
        host.send_json({"type": "start"})
        until(host, "snapshot")
        assert (hint(web, id, 0).status_code, hint(web, id, 0).json()["code"]) == (403, "no-hints")


@pytest.mark.parametrize("preset", ["tenhou", "tenhou-3p"])
def test_each_decision_lies_at_its_step_of_the_replay(web, preset):
    path = f"/api/history/{opened(web, record_of(preset))}/deals/1"
    steps = web.get(path, params={"seat": 1, "hands": "own"}).json()
    found = web.get(f"{path}/review", params={"seat": 1}).json()["decisions"]
    assert found
    for shown, one in zip(found, review_deal(record_of(preset), 1, 1).decisions, strict=True):
        step = steps[shown["step"] - 1]
        assert (step["offer"] or {}).get("tile") == one.offered
        assert [tile["tile"] for tile in step["seats"][1]["river"]] == one.seats[1].discards
        assert step["seats"][1]["drawn"] == one.drawn


def blunder_path(web):
    game = Stage("tenhou", east="234567m234p2355s").play("later, E +1z discard 3p").game
    path = f"/api/history/{opened(web, Record.from_game(game))}"
    return path, web.get(f"{path}/deals/0/review?seat=0").json()["decisions"][-1]


def test_a_quiz_grades_the_answer_and_not_the_recorded_move(web):
    path, decision = blunder_path(web)
    asked = f"{path}/deals/0/review/{decision['step']}?seat=0&answer="
    right, wrong = (web.get(asked + answer).json() for answer in (decision["preferences"][0]["action"], "discard 6m"))
    assert [one["grade"] for one in (decision, right, wrong)] == ["mistake", "best", "mistake"]
    assert (wrong["played"], wrong["rival"]) == ("discard 3p", "discard 6m")
    assert "grade" not in decision["question"] and "Your answer" in right["html"]
    assert web.get(asked + "ron").json()["code"] == "bad-request"


def test_a_judge_and_an_objective_are_chosen_among_those_on_offer(web):
    path, _ = blunder_path(web)
    offers = web.get(f"{path}/judges?seat=0").json()["offers"]
    assert offers[0]["name"] == DEFAULT_JUDGE and {one["name"] for one in offers} == {"expert", "master"}
    overview = web.get(f"{path}/overview?seat=0&judge=expert&objective=90/45/0/-165&language=ja").json()["html"]
    assert "順位点（90/45/0/−165）" in overview
    assert web.get("/api/objective", params={"objective": "+90, 45, 0, −165", "players": 4}).json() == "90/45/0/-165"
    for query, code in [
        ("judge=os:system", "no-such-judge"),
        ("judge=master:weights.npz", "no-such-judge"),
        ("judge=report", "no-such-judge"),
        ("objective=1/0/-1", "bad-objective"),
        ("objective=up", "bad-objective"),
    ]:
        assert web.get(f"{path}/deals/0/review?seat=0&{query}").json()["code"] == code


def test_an_outside_judge_is_offered_under_its_rules_and_its_failure_is_told(data):
    broken = f"mjai-mortal:{shlex.join([sys.executable, '-ISc', 'pass'])}"
    site = Site(pace=0, outside_bots={"Mine": python("Counting"), "Broken": broken}, judge="Mine")
    with open_site(data, site) as web:
        web.get("/api/rooms")
        path, _ = blunder_path(web)
        other = f"/api/history/{opened(web, record_of('tenhou-3p'))}"
        names = [[one["name"] for one in web.get(f"{each}/judges?seat=0").json()["offers"]] for each in (path, other)]
        assert [(each[0], "Broken" in each) for each in names] == [("Mine", True), ("Mine", False)]
        assert web.get(f"{other}/deals/0/review?seat=0&judge=Broken").json()["code"] == "no-such-judge"
        assert "as Mine estimates" in web.get(f"{path}/overview?seat=0&judge=Mine").json()["html"]
        for _ in range(2):
            failed = web.get(f"{path}/deals/0/review?seat=0&judge=Broken")
            assert (failed.status_code, failed.json()["code"]) == (502, "judge-failed")
            assert failed.json()["detail"] and sys.executable not in failed.text


def test_an_opened_report_judges_its_own_seat(web):
    path = f"/api/history/{web.post('/api/history/upload', content=mortal_report()).json()['id']}"
    assert [web.get(f"{path}/judges?seat={seat}").json()["offers"][0].get("label") for seat in (0, 1)] == [
        None,
        "Mortal",
    ]
    found = web.get(f"{path}/deals/0/review?seat=1&judge=report").json()["decisions"]
    assert [one["grade"] for one in found] == ["mistake", "slip", "fine"] and "99%" in found[0]["html"]


def test_playouts_go_on_from_the_sums_sent_back(web, monkeypatch):
    monkeypatch.setattr(answers, "PLAYOUT_BATCH", 8)
    path, decision = blunder_path(web)
    asked = f"{path}/deals/0/playout/{decision['step']}?seat=0&first=riichi 1z&second=discard 3p"
    first = web.post(asked, json={}).json()
    second = web.post(asked, json=first["sums"]).json()
    assert (first["sums"]["pairs"], second["sums"]["pairs"]) == (2, 8) and "No clear gap yet" in second["html"]
    for sums in ({"pairs": -1}, {"pairs": 1, "wins": [-1, 0]}, {"squares": "inf"}):
        assert web.post(asked, json=sums).json()["code"] == "bad-request"


def test_only_its_players_review_or_take_over_a_game(web):
    path = f"/api/history/{keep(web.app.state.store, web.cookies['jantaku'], last_deals())}"
    asked = {"deal": 0, "step": 0, "seat": 0, "bots": ["steady"]}
    with become(web, "x"):
        assert web.get(f"{path}/deals/0/review?seat=0").json()["code"] == "no-such-game"
        assert web.post(f"{path}/take-over", json=asked).json()["code"] == "no-such-game"
    assert web.get(f"{path}/deals/99/review?seat=0").status_code == 404
    assert web.get(f"{path}/deals/0/review?seat=4").status_code == 404
    for change, code in [
        ({"seat": -1}, "not-found"),
        ({"bots": ["os:system"]}, "no-such-bot"),
        ({"bots": []}, "bad-request"),
    ]:
        assert web.post(f"{path}/take-over", json=asked | change).json()["code"] == code
    assert web.get("/api/rooms").json() == []


def test_a_game_in_play_is_neither_reviewed_nor_taken_over(web):
    with enter(web, web.post("/api/rooms", json={"solo": True}).json()["id"]) as socket:
        path = f"/api/history/{until(socket, 'game')['game']}"
    assert web.get(f"{path}/deals/0/review?seat=0").json()["code"] == "not-over"
    asked = {"deal": 0, "step": 0, "seat": 0, "bots": ["steady"]}
    assert web.post(f"{path}/take-over", json=asked).json()["code"] == "not-over"


def taken_up(opening):
    game, stood = resume(SavedGame("", "", [], opening.record, opening.moves))
    assert [move for move in stood if move[1] != "pass"] == [move for move in opening.moves if move[1] != "pass"]
    return game


@pytest.mark.parametrize("preset", ["tenhou", "tenhou-3p"])
@pytest.mark.parametrize("tiles", ["wall", "hands", "afresh"])
def test_any_move_can_be_taken_over(preset, tiles):
    whole = record_of(preset, first="random")
    record = whole if tiles == "wall" else without_walls(whole)
    for move in moves_of(record, 0, 0):
        view = move.game.view(0)
        game = taken_up(opening_at(record, 0, step_of(view) - 1, 0, tiles == "afresh"))
        assert game.view(0).events == view.events and game.legal_actions(0) == move.legal
        assert (game.events == move.game.events) == (tiles != "afresh")
        assert (game.walls[0] in (whole.deals[0].wall, move.game.walls[0])) == (tiles == "wall")


def test_a_seat_takes_over_after_its_pon_beat_a_chi():
    stage = Stage("tenhou", south="46m", west="55m").play("E 5m, W pon 5m 55m, W discard")
    game = taken_up(opening_at(Record.from_game(stage.game), 0, 2, 2, False))
    assert (game.waiting, len(game.view(2).melds())) == ([2], 1)


def test_the_tiles_that_a_record_lacks_are_shuffled_anew_each_time():
    record = without_walls(Record.from_game(Stage("tenhou").play("later").game))
    walls = [opening_at(record, 0, 0, 0, False).record.deals[0].wall.tiles for _ in range(30)]
    varied = [place for place in range(136) if len({wall[place] for wall in walls}) > 1]
    assert len(varied) == 136 - 4 * 13 - 2  # all but the hands, the first draw and the indicator


def test_between_its_moves_a_seat_takes_over_at_the_next_or_else_the_last():
    record = record_of()
    steps = [step_of(move.game.view(1)) for move in moves_of(record, 0, 1)]
    reached = [step_of(taken_up(opening_at(record, 0, step, 1, False)).view(1)) for step in (0, steps[0], 999)]
    assert reached == [steps[0], steps[1], steps[-1]]


def test_a_seat_that_never_moved_cannot_be_taken_over(web):
    record = record_of()
    id = opened(web, replace(record, deals=[RecordedDeal(record.deals[0].start)], final=None))
    asked = {"deal": 0, "step": 0, "seat": 0, "bots": ["steady"]}
    assert web.post(f"/api/history/{id}/take-over", json=asked).json()["code"] == "no-move"


def test_a_game_taken_over_is_played_out_and_counts_in_no_statistics(web):
    record = without_walls(record_of())
    last = len(record.deals) - 1
    asked = {"deal": last, "step": 999, "seat": 2, "bots": ["novice"]}
    link = web.post(f"/api/history/{opened(web, record)}/take-over", json=asked).json()
    with enter(web, link["id"]) as socket:
        table = until(socket, "prompt")
        *_, seen = (move.game.view(2).tiles_left for move in moves_of(record, last, 2))
        assert (table["snapshot"]["seat"], table["snapshot"]["tiles_left"]) == (2, seen)
        while not table.get("walls"):
            if prompt := table.get("prompt"):
                action = (prompt["choices"] or [{"action": "next"}])[-1]["action"]
                socket.send_json({"type": "act", "prompt": prompt["id"], "action": action})
            table = socket.receive_json()
    past = web.get("/api/history").json()
    assert [(game["own"], game["taken_over"]) for game in past["games"]] == [(2, True)]
    assert past["statistics"] == []
    first = web.get(f"/api/history/{past['games'][0]['id']}/deals/0/review?seat=2").json()
    *_, taken_at = (step_of(move.game.view(2)) for move in moves_of(record, last, 2))
    assert first["since"] == taken_at > 8 and all(one["step"] >= taken_at for one in first["decisions"])
    assert verify(read_record(web.get(f"/api/history/{past['games'][0]['id']}/export?to=jantaku").content)) is None
