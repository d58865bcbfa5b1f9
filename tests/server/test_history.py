"""Past games and their statistics, replays, opened files and exports, through their routes."""

import copy
import gzip
import json
from dataclasses import replace

import pytest

from jantaku import Game, Rules
from jantaku.game.events import DealEnded, DealStarted, Discarded
from jantaku.records import FORMATS, Record, read_record, verify, write_record
from jantaku.records.model import MAX_DEALS, RecordedDeal
from jantaku.server import limits
from jantaku.server.history import files as history_files
from jantaku.server.history import listing
from jantaku.tiles import tile_name
from tests.records.exports import mortal_report, zipped
from tests.server.browsers import run_sql
from tests.server.past import finished, keep
from tests.support.tables import Stage


def played(web, game=None, **options):
    return keep(web.app.state.store, web.cookies["jantaku"], game or finished(), **options)


def upload(web, data, name="game.json"):
    return web.post("/api/history/upload", params={"name": name}, content=data)


def opened(web, record, **options):
    return upload(web, write_record(record), **options).json()["id"]


def steps(web, id, deal=0, seat=0, hands="all"):
    return web.get(f"/api/history/{id}/deals/{deal}", params={"seat": seat, "hands": hands}).raise_for_status().json()


def test_past_games_are_listed_latest_first_and_add_up_by_size_of_table(web):
    four, three = finished(), finished("tenhou-3p")
    ids = [played(web, four, own=0), played(web, three, own=2), played(web, four, own=3)]
    answer = web.get("/api/history").json()
    assert [(game["id"], game["own"]) for game in answer["games"]] == [(ids[2], 3), (ids[1], 2), (ids[0], 0)]
    assert [seat["score"] for seat in answer["games"][1]["seats"]] == [one.score for one in three.standings()]

    of_four, of_three = answer["statistics"]
    assert [(one["players"], one["games"]) for one in (of_four, of_three)] == [(4, 2), (3, 1)]
    own = [four.standings()[seat] for seat in (0, 3)]
    assert of_four["places"] == [sum(one.place == place for one in own) for place in (1, 2, 3, 4)]
    assert of_four["mean_place"] == (own[0].place + own[1].place) / 2
    assert of_four["result"] == own[0].result + own[1].result
    endings = [event for event in four.events if isinstance(event, DealEnded)]
    wins = [win for ended in endings for win in ended.wins]
    riichis = [event.seat for event in four.events if isinstance(event, Discarded) and event.riichi]
    assert of_four["deals"] == 2 * len(endings)
    assert [round(of_four[rate] * of_four["deals"]) for rate in ("win_rate", "deal_in_rate", "riichi_rate")] == [
        sum(win.seat in (0, 3) for win in wins),
        sum(win.source in (0, 3) and win.source != win.seat for win in wins),
        sum(seat in (0, 3) for seat in riichis),
    ]


def test_a_long_history_comes_a_page_at_a_time_and_is_added_up_whole(web, monkeypatch):
    monkeypatch.setattr(listing, "PAGE", 3)
    monkeypatch.setattr(listing, "MAX_POINTS", 4)
    ids = [played(web, own=nth % 4) for nth in range(8)]
    first = web.get("/api/history").json()
    played(web)  # a game that ends meanwhile shifts no page
    pages = [first]
    while pages[-1]["earlier"]:
        pages.append(web.get("/api/history/games", params={"before": pages[-1]["earlier"]}).json())
    assert [[game["id"] for game in page["games"]] for page in pages] == [ids[:4:-1], ids[4:1:-1], ids[1::-1]]
    results = finished().results() * 2
    [statistics] = first["statistics"]
    assert statistics["running"] == [[count, sum(results[:count])] for count in (0, 2, 4, 6, 8)]
    assert statistics["games"] == 8


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE seats SET place = 'first' WHERE game = ?",
        "UPDATE seats SET place = 9 WHERE game = ?",
        "UPDATE seats SET result = NULL WHERE game = ?",
        "UPDATE seats SET name = CAST(x'ff' AS TEXT), result = 0.5 WHERE game = ?",
        "DELETE FROM seats WHERE game = ? AND seat IN (1, 2)",
    ],
)
def test_a_damaged_game_is_named_to_its_owner_and_harms_no_other(web, caplog, statement):
    sound, broken = played(web), played(web)
    run_sql(web, statement, broken)
    answer = web.get("/api/history").json()
    assert ([game["id"] for game in answer["games"]], answer["damaged"]) == ([sound], [broken])
    assert [one["games"] for one in answer["statistics"]] == [1]
    assert f"games/{broken}" in caplog.text


def test_a_damaged_record_is_named_when_it_is_opened_since_no_list_reads_it(web):
    game, file = played(web), opened(web, Record.from_game(finished()))
    run_sql(web, "UPDATE games SET record = x'00' WHERE id = ?", game)
    run_sql(web, "UPDATE opened_files SET record = x'00', name = CAST(x'ff' AS TEXT) WHERE id = ?", file)
    answer = web.get("/api/history").json()
    assert [one["id"] for one in answer["games"] + answer["files"]] == [game, file]
    for id in (game, file):
        refusal = web.get(f"/api/history/{id}").json()
        assert refusal["code"] == "damaged" and id in refusal["detail"]
    assert web.delete(f"/api/history/{file}").status_code == 204


@pytest.mark.parametrize("format", ["tenhou-json", "mjai"])
def test_an_export_gives_each_seat_a_name_of_its_own(web, format):
    exported = web.get(f"/api/history/{played(web, own=3, name='')}/export", params={"to": format})
    assert read_record(exported.content).names == ("novice 1", "novice 2", "novice 3", "Player")


def test_a_zip_opens_all_its_games_and_names_what_is_no_record(web):
    records = [write_record(Record.from_game(finished(seed=seed))) for seed in (1, 2)]
    data = zipped({"b.json": records[1], "a.gz": gzip.compress(records[0]), "notes.txt": b"my notes"})
    answer = upload(web, data, "club.zip").json()
    files = web.get("/api/history").json()["files"]
    assert [(file["id"], file["name"]) for file in files] == [
        (answer["ids"][0], "club.zip/a.gz"),
        (answer["ids"][1], "club.zip/b.json"),
    ]
    assert [(one["name"], one["reason"][:17]) for one in answer["unopened"]] == [
        ("club.zip/notes.txt", "not a game record")
    ]
    too_many = zipped({f"{number}": b"{}" for number in range(history_files.MAX_AT_ONCE + 1)})
    assert "at most 200 games" in upload(web, too_many).json()["detail"]
    assert web.get("/api/history").json()["files"] == files


def test_pasted_links_open_as_their_games_and_go_by_the_players(web):
    records = [Record.from_game(finished(), names) for names in ("ABCD", "WXYZ")]
    links = b"".join(write_record(record, "tenhou-links") for record in records)
    assert len(upload(web, links, "").json()["ids"]) == 2
    assert [file["name"] for file in web.get("/api/history").json()["files"]] == ["A · B · C · D", "W · X · Y · Z"]


def test_an_opened_report_keeps_its_verdicts(web):
    data = json.dumps(mortal_report(Record.from_game(finished()), seat=2)).encode()
    id = upload(web, data).json()["id"]
    assert web.get(f"/api/history/{id}").json()["reported"] == 2
    kept = read_record(web.get(f"/api/history/{id}/export?to=jantaku").content).report
    assert kept == read_record(data).report and all(kept.deals)


def test_a_game_that_was_taken_over_is_not_offered_to_a_club(web):
    whole, taken_over = played(web), played(web, is_taken_over=True)
    club = web.post("/api/clubs", json={"name": "Tuesdays"}).json()["id"]
    assert [game["id"] for game in web.get(f"/api/clubs/{club}/candidates").json()] == [whole]
    for id in (taken_over, ""):
        asked = {"source": "online", "id": id, "names": list("ABCD")}
        assert web.post(f"/api/clubs/{club}/games", json=asked).json()["code"] == "club-no-game"


@pytest.mark.parametrize("path", ["", "/deals/0?seat=0&hands=all", "/export?to=jantaku"])
def test_a_game_opens_only_for_its_players_and_only_when_it_is_over(web, path):
    over = played(web)
    room = web.post("/api/rooms", json={"solo": True}).json()["id"]
    running = web.app.state.rooms.in_memory[room].lobby.game
    assert web.get(f"/api/history/{over}{path}").status_code == 200
    assert web.get(f"/api/history/{running}{path}").json()["code"] == "not-over"
    web.cookies.clear()
    assert {web.get(f"/api/history/{id}{path}").json()["code"] for id in (over, running, "x")} == {"no-such-game"}
    assert web.get("/api/history").json()["games"] == []


@pytest.mark.parametrize("preset", ["tenhou", "tenhou-3p"])
def test_a_replay_steps_through_every_move_to_the_standings(web, preset):
    game = finished(preset)
    id = played(web, game, own=1)
    outline = web.get(f"/api/history/{id}").json()
    deals = [steps(web, id, deal) for deal in range(len(outline["deals"]))]
    assert (outline["own"], outline["names"][1], outline["failure"]) == (1, "Aki", "")
    assert [deal["steps"] for deal in outline["deals"]] == [len(deal) for deal in deals]
    told = [one for deal in deals for step in deal for one in step["happened"] if one["type"] in ("discard", "riichi")]
    assert [(one["seat"], one["tile"]) for one in told] == [
        (event.seat, tile_name(event.tile)) for event in game.events if isinstance(event, Discarded)
    ]
    starts = [event for event in game.events if isinstance(event, DealStarted)]
    for deal, start in zip(deals, starts, strict=True):
        assert [seat["hand"] for seat in deal[0]["seats"]] == [[*map(tile_name, hand)] for hand in start.hands]
    assert deals[-1][-1]["standings"] == outline["standings"]
    assert [one["result"] for one in outline["standings"]] == game.results()


def test_a_deal_is_sent_compressed(web):
    answer = web.get(f"/api/history/{played(web)}/deals/0?seat=0&hands=all")
    assert 10 * int(answer.headers["content-length"]) < len(answer.content)


def test_a_replay_can_show_only_what_one_seat_saw(web):
    first = steps(web, played(web), seat=2, hands="own")[0]
    assert [set(seat["hand"]) == {"?"} for seat in first["seats"]] == [True, True, False, True]


@pytest.mark.parametrize(
    "path",
    ["deals/99?seat=0&hands=all", "deals/-1?seat=0&hands=all", "deals/0?seat=4&hands=own", "deals/0", "export?to=pdf"],
)
def test_a_place_that_the_game_lacks_is_refused(web, path):
    assert web.get(f"/api/history/{played(web)}/{path}").json()["code"] in ("not-found", "bad-request")


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_verifies_and_opens_again_as_the_same_game(web, format):
    id = played(web)
    exported = web.get(f"/api/history/{id}/export", params={"to": format})
    assert exported.headers["content-disposition"].startswith("attachment; filename*=UTF-8''game-")
    assert verify(read_record(exported.content)) is None
    again = upload(web, gzip.compress(exported.content)).json()["id"]
    first, second = (web.get(f"/api/history/{one}").json() for one in (id, again))
    assert (second["deals"], second["standings"], second["failure"]) == (first["deals"], first["standings"], "")


def test_a_files_name_stays_out_of_the_header(web):
    id = opened(web, Record.from_game(finished()), name='../東 1"\r\nSet-Cookie: a=b.json.gz')
    header = web.get(f"/api/history/{id}/export?to=mjai").headers["content-disposition"]
    assert header == "attachment; filename*=UTF-8''%E6%9D%B1-1-Set-Cookie-a-b.mjson"


def test_an_opened_file_is_shared_by_its_link_and_forgotten_only_by_its_owner(web):
    record, token = Record.from_game(finished()), web.cookies["jantaku"]
    id = opened(web, record)
    assert opened(web, record, name="again.json") == id
    assert [(file["id"], file["name"]) for file in web.get("/api/history").json()["files"]] == [(id, "again.json")]
    web.cookies.clear()
    assert web.get("/api/history").json()["files"] == []
    assert (web.get(f"/api/history/{id}").status_code, web.delete(f"/api/history/{id}").status_code) == (200, 404)
    assert opened(web, record) != id
    web.cookies.clear()
    assert web.delete(f"/api/history/{id}", headers={"cookie": f"jantaku={token}"}).status_code == 204
    assert web.get(f"/api/history/{id}").status_code == 404


def test_only_the_latest_files_are_kept_and_uploads_are_limited_in_rate(web, monkeypatch):
    monkeypatch.setattr(history_files, "KEPT_FOR_EACH", 2)
    monkeypatch.setitem(limits.RATES, "uploads", (3, 0))
    ids = [opened(web, Record.from_game(Game(seed=seed))) for seed in range(3)]
    assert [file["id"] for file in web.get("/api/history").json()["files"]] == [ids[2], ids[1]]
    assert upload(web, b"").status_code == 429


def test_replays_are_limited_in_rate(web, monkeypatch):
    monkeypatch.setitem(limits.RATES, "replays", (2, 0))
    id = played(web)
    assert [web.get(f"/api/history/{id}").status_code for _ in range(3)] == [200, 200, 429]


def test_only_so_many_uploads_are_held_at_once(web, monkeypatch):
    statuses = []

    def examined(data, name, real=history_files.examined):
        statuses.append(upload(web, data).status_code)  # while this one is still held
        return real(data, name)

    monkeypatch.setattr(history_files, "examined", examined)
    for _ in range(2):
        upload(web, b"")
    assert statuses == [429, *[400] * (limits.MAX_UPLOADS - 1)] * 2


def test_a_record_that_stops_inside_a_deal_opens_as_far_as_it_goes(web):
    id = opened(web, Record.from_game(Stage().play("E 1z, S 2z").game))
    outline = web.get(f"/api/history/{id}").json()
    assert (outline["deals"][0]["ending"], outline["standings"], outline["failure"]) == (None, None, "")
    assert [seat["river"][0]["tile"] for seat in steps(web, id)[-1]["seats"][:2]] == ["1z", "2z"]


def test_a_record_with_an_impossible_move_opens_up_to_it_and_says_why(web):
    record = copy.deepcopy(Record.from_game(finished()))
    play = record.deals[1].play
    at = [place for place, event in enumerate(play) if isinstance(event, Discarded)][5]
    play[at] = replace(play[at], seat=(play[at].seat + 2) % 4)
    outline = web.get(f"/api/history/{(id := opened(web, record))}").json()
    assert outline["failure"].startswith("deal 2, ")
    assert [bool(deal["ending"]) for deal in outline["deals"]] == [deal != 1 for deal in range(len(record.deals))]
    assert sum(len(seat["river"]) for seat in steps(web, id, 1)[-1]["seats"]) == 5
    assert verify(read_record(web.get(f"/api/history/{id}/export?to=jantaku").content)).deal == 2


def test_the_longest_record_that_verify_reads_opens(web):
    starts = [Record.from_game(Game(Rules(), seed=seed)).deals[0] for seed in range(MAX_DEALS)]
    record = Record(Rules(), ("",) * 4, [RecordedDeal(deal.start, wall=deal.wall) for deal in starts])
    assert len(web.get(f"/api/history/{opened(web, record)}").json()["deals"]) == MAX_DEALS


@pytest.mark.parametrize(("file", "reason"), [(b"", "empty"), (b"\x89PNG\xff", "binary"), (b'{"log": [', "cut short")])
def test_a_file_that_is_no_record_is_refused_with_the_reason(web, file, reason):
    answer = upload(web, file)
    assert (answer.status_code, answer.json()["code"]) == (400, "bad-record")
    assert reason in answer.json()["detail"]
    assert web.get("/api/history").json()["files"] == []


@pytest.mark.parametrize("folder", ["tenhou-xml", "tenhou-xml-3p", "tenhou-json", "mjai", "majsoul/as-tenhou-json"])
def test_real_records_open_and_every_deal_can_be_drawn(web, shared, scale, folder):
    paths = sorted((shared / "records" / folder).iterdir())[: scale(1, 30)]
    for path in paths:
        id = upload(web, path.read_bytes(), path.name).raise_for_status().json()["id"]
        outline = web.get(f"/api/history/{id}").json()
        assert len(outline["deals"]) == len(read_record(path.read_bytes()).deals), path.name
        for number, deal in enumerate(outline["deals"]):
            last = steps(web, id, number, number % 3, ("all", "own")[number % 2])[-1]
            assert [seat["score"] for seat in last["seats"]] == deal["after"], path.name
    assert paths
