"""A database that the first release wrote, and its club's exports. Every later release must open them alike.

Aki has finished a game, is in the last deal of another with Ben, and keeps a club. Ben hosts a lobby, has opened two
files and keeps a sheet of three. Cleo has taken over a deal of Ben's file, and may write his sheet.
"""

import csv
import io
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import select

from jantaku.records import read_record, verify
from jantaku.server.app import create_app
from jantaku.server.site import Site
from jantaku.server.storage import games, migrations
from jantaku.server.storage.people import hashed
from jantaku.server.storage.store import FILE_NAME, Store
from jantaku.server.storage.tables import metadata
from tests.server.hall import Hall, Page

HERE = Path(__file__).parent
AKI, BEN, CLEO = (letter * 43 for letter in "abc")  # their cookies
FINISHED = "131b95ff7193635b2664dd11"
PLAYING, LOBBY, TAKEN_OVER = "260f2ea3332e136fa9e28835", "78ce20798a55539c98e76928", "0c809c8807a2ce69c7daa640"
CLUB, CLUB_KEY = "587d15c947c887b0fb986834", "455915d046fbd565a9f4fbe3"
CLUBS_SHEET, OPEN_SHEET = "64d1b0ccf5ffc422579b1208", "f9b2f20d664f6be14e7f957f"
TOTALS = {"Dan": 51_000, "Cleo": 25_400, "Aki": -31_500, "=1+1": -40_200, "ベン": -49_800}


@pytest.fixture
def data(tmp_path):
    shutil.copyfile(HERE / "database-v1.sqlite", tmp_path / FILE_NAME)
    return tmp_path


@pytest.fixture
def web(data):
    with TestClient(create_app(Site(pace=0), Store(data)), "http://localhost") as client:
        yield client


@pytest.fixture
def hall(data):
    with closing(Hall(data)) as hall:
        yield hall


def ask(web, who, path, method="GET", **options):
    return web.request(method, path, headers={"cookie": f"jantaku={who}"}, **options).raise_for_status()


def totals(web, club=CLUB):
    return {member["name"]: member["total"] for member in ask(web, AKI, f"/api/clubs/{club}").json()["members"]}


def played_out(hall, *pages):
    """Whatever the bots choose, and whatever walls follow."""
    for page in pages:
        page.play_on()
    hall.until(lambda: pages[0].room["phase"] == "over")
    assert {error for page in pages for error in page.errors} <= {"stale"}  # a bot's claim may overtake an answer
    with hall.store.reading() as connection:
        record = games.record_of(connection, pages[0].room["game"])
    assert verify(record) is None
    assert list(record.final.results) == [one["result"] for one in pages[0].snapshot["standings"]]
    return record


def test_every_row_is_read(data):
    with closing(Store(data)) as store, store.reading() as connection:
        counts = {name: len(connection.execute(select(table)).all()) for name, table in metadata.tables.items()}
        assert connection.exec_driver_sql("PRAGMA foreign_key_check").all() == []
    of_games = {"rooms": 4, "games": 3, "seats": 12, "moves": 49, "opened_files": 2}
    assert counts.items() >= (of_games | {"clubs": 1, "sheets": 2, "writers": 5, "club_games": 3}).items()


def test_the_finished_game_is_listed_replayed_and_exported(web):
    history = ask(web, AKI, "/api/history").json()
    ((game,), (statistics,)) = history["games"], history["statistics"]
    assert (game["id"], [seat["score"] for seat in game["seats"]]) == (FINISHED, [12_900, 43_200, 26_000, 17_900])
    assert [statistics[name] for name in ("result", "deals", "deal_in_rate")] == [-37_100, 4, 0.5]
    last = ask(web, AKI, f"/api/history/{FINISHED}/deals/3?seat=0&hands=all").json()[-1]
    assert [one["result"] for one in last["standings"]] == [-37_100, 53_200, 6000, -22_100]
    assert verify(read_record(ask(web, AKI, f"/api/history/{FINISHED}/export?to=jantaku").content)) is None


def test_the_game_in_progress_goes_on_from_its_last_move_to_its_end(hall):
    aki, ben = (Page(hall, PLAYING, hashed(who)) for who in (AKI, BEN))
    assert [member["name"] for member in ben.room["members"]] == ["Aki", "ベン", "novice", "steady"]
    assert (ben.room["settings"]["clock"], ben.room["settings"]["claim_seconds"]) == ({"turn": 60, "bank": 30}, 5)
    assert [[meld["type"] for meld in seat["melds"]] for seat in aki.snapshot["seats"]] == [
        ["chi", "pon"],
        [],
        [],
        ["pon", "pon"],
    ]
    assert (aki.river(1), aki.prompt["kind"], ben.prompt) == (["4z", "4z", "3z", "3z", "8s"], "turn", None)
    deal, commitment = aki.table["deal"], aki.table["commitment"]
    assert commitment.startswith("4dd795d7f004e03a")  # as the players were shown it
    assert played_out(hall, aki, ben).deals[0].start.position.scores == (25_000,) * 4
    assert aki.table["walls"][deal]["commitment"] == commitment


def test_the_game_that_was_taken_over_goes_on_too(hall):
    cleo = Page(hall, TAKEN_OVER, hashed(CLEO))
    assert (cleo.room["you"], cleo.river(2), cleo.river(1)) == (
        2,
        ["2z", "9m", "3p", "7m"],
        ["2z", "3z", "5z", "3m", "9m"],
    )
    cleo.act(cleo.prompt["choices"][-1]["action"])
    with hall.store.reading() as connection:
        assert connection.exec_driver_sql("SELECT id FROM games WHERE taken_over").all() == [(cleo.room["game"],)]
        assert len(games.load(connection, cleo.room["game"]).moves) > 20


def test_the_lobby_keeps_its_host_members_and_settings(hall):
    ben = Page(hall, LOBBY, hashed(BEN))
    settings = ben.room["settings"]
    assert [member["name"] for member in ben.room["members"]] == ["ベン", "Aki"]
    assert (settings["rules"]["preset"], settings["bots"], settings["clock"]) == ("majsoul-3p", ["expert"], None)
    assert (ben.send("start"), ben.room["phase"], len(ben.room["members"])) == (None, "playing", 3)


def test_a_room_whose_game_is_over_counts_it_and_plays_again(hall):
    with hall.store.reading() as connection:
        (room,) = connection.exec_driver_sql("SELECT id FROM rooms WHERE game = ?", (FINISHED,)).one()
    aki = Page(hall, room, hashed(AKI))
    assert (aki.room["phase"], [(one["places"], one["result"]) for one in aki.room["totals"]]) == (
        "over",
        [([4], -37_100)],
    )
    assert (aki.send("rematch"), aki.room["phase"]) == (None, "playing")


def test_the_opened_files(web):
    files = ask(web, BEN, "/api/history").json()["files"]
    assert [file["name"] for file in files] == ["damaged.json", "first-deal.mjson"]
    damaged, whole = (ask(web, CLEO, f"/api/history/{file['id']}").json() for file in files)
    assert (damaged["deals"][0]["ending"], damaged["failure"][:24]) == (None, "deal 1, East 1, move 12:")
    assert (bool(whole["deals"][0]["ending"]), whole["failure"]) == (True, "")


def test_the_finished_sheet_has_every_kind_of_entry_and_can_be_undone_to_its_start(web):
    sheet = ask(web, BEN, f"/api/sheets/{CLUBS_SHEET}").json()
    kinds = ["ron", "tsumo", "draw", "chombo", "abort", "penalty", "tsumo", "draw", "stop"]
    assert [line["entry"]["kind"] for line in sheet["lines"]] == kinds
    assert [one["result"] for one in sheet["standings"]] == [-25_800, -47_800, 14_600, 51_000]
    assert all(
        one["score"] - one["return_points"] + one["uma"] - one["penalty"] == one["result"] for one in sheet["standings"]
    )
    scores, signed = [], {"author": "Ben", "reason": "It ended long ago, and so is locked"}
    while sheet["last_change"]:
        sheet = ask(
            web, BEN, f"/api/sheets/{CLUBS_SHEET}/undo", "POST", json={"revision": sheet["revision"]} | signed
        ).json()
        scores.append(sheet["position"]["scores"])
    assert scores[:2] == [[15_200, -8800, 41_600, 72_000], [23_200, -8800, 41_600, 64_000]]
    assert (len(scores), scores[-1], "Dan" in totals(web)) == (12, [30_000] * 4, False)


def test_the_open_sheet_keeps_its_riichi_timer_and_writers(web):
    sheet = ask(web, AKI, f"/api/sheets/{OPEN_SHEET}").json()
    assert (sheet["riichi"], sheet["timer"], sheet["can_write"]) == ([1], {"left": 4500, "running": False}, False)
    edit = {"revision": sheet["revision"], "change": {"kind": "draw", "tenpai": [1]}}
    sheet = ask(web, CLEO, f"/api/sheets/{OPEN_SHEET}/changes", "POST", json=edit).json()
    assert sheet["position"]["scores"] == [37_900, 32_100, 34_000]


def test_the_club_keeps_its_standings_and_its_writing_link(web):
    assert totals(web) == TOTALS
    ask(web, CLEO, f"/api/clubs/{CLUB}/join", "POST", json={"key": CLUB_KEY})
    club = ask(web, CLEO, f"/api/clubs/{CLUB}").json()
    assert (club["name"], club["can_write"]) == ("Tuesdays", True)
    assert [game["source"] for game in club["games"]] == ["table", "online", "import"]


@pytest.mark.parametrize("name", ["games", "standings"])
def test_an_export_keeps_its_columns_and_values(web, name):
    files = (HERE / f"database-v1-{name}.csv").read_bytes(), web.get(f"/club/{CLUB}/{name}.csv").content
    old, new = (list(csv.reader(io.StringIO(file.decode("utf-8-sig")))) for file in files)
    assert [row[: len(old[0])] for row in new] == old


def test_the_exported_games_are_imported_again(web):
    club = ask(web, AKI, "/api/clubs", "POST", json={"name": "Fridays"}).json()["id"]
    file = (HERE / "database-v1-games.csv").read_bytes()
    counts = [ask(web, AKI, f"/api/clubs/{one}/upload", "POST", content=file).json() for one in (club, CLUB)]
    assert counts == [{"added": 3, "changed": 0, "known": 0}, {"added": 0, "changed": 0, "known": 3}]
    assert totals(web, club) == TOTALS


@pytest.mark.parametrize("has_crashed", [False, True])
def test_a_newer_database_is_refused_with_no_byte_changed(cli, data, has_crashed):
    newer, version = data / "newer", migrations.VERSION + 1
    with closing(sqlite3.connect(data / FILE_NAME, isolation_level=None)) as database:
        database.execute("UPDATE alembic_version SET version_num = ?", [version])
        if not has_crashed:  # or else the new version is in the log alone
            database.close()
        shutil.copytree(data, newer, ignore=shutil.ignore_patterns("*-shm"))

    def files():
        return {path.name: path.read_bytes() for path in newer.iterdir() if path.suffix != ".sqlite-shm"}

    before = files()
    code, _, errors = cli("serve", "--port", 0, "--data", newer)
    assert (code, len(before)) == (2, 1 + has_crashed)
    assert f"is version {version}, from a newer Jantaku" in errors
    assert files() == before


@pytest.mark.parametrize(
    ("table", "path"),
    [("clubs", f"/api/clubs/{CLUB}"), ("sheets", f"/api/sheets/{OPEN_SHEET}"), ("rooms", f"/api/rooms/{LOBBY}/qr.svg")],
)
def test_what_is_under_a_newer_rule_option_is_refused_alone(web, table, path):
    with web.app.state.store.writing() as connection:
        connection.exec_driver_sql(f"""UPDATE {table} SET rules = replace(rules, '"bust"', '"jokers"')""")
    answer = web.get(path)
    assert answer.status_code == 409
    assert "'jokers', which this Jantaku lacks: a newer one may read it" in answer.json()["detail"]
    assert ask(web, AKI, "/api/history").json()["games"]
