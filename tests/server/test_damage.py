"""A damaged row is named in the log and to its owner, is left as it is, and harms nothing else."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from jantaku.server.storage import damage
from jantaku.server.storage.store import FILE_NAME
from tests.club.phone import STOP, id_of, ron
from tests.club.test_csv import CLEAN, cells
from tests.server.browsers import Browser, open_site, run_sql
from tests.stored.test_stored_database import AKI, CLUB, PLAYING

GARBAGE = ["{", "[]", "null", '[{"name": 5}]', b"\xff\x00"]


@pytest.fixture(autouse=True)
def _nothing_logged_yet():
    damage._log_once.cache_clear()


@pytest.fixture
def released(tmp_path):
    shutil.copyfile(Path(__file__).parents[1] / "stored" / "database-v1.sqlite", tmp_path / FILE_NAME)
    return tmp_path


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM moves WHERE number = 5",
        "UPDATE moves SET action = 'dis#ard' WHERE number = 5",
        "UPDATE moves SET action = '' WHERE number = 5",
        "UPDATE moves SET action = x'ff' WHERE number = 5",
        "UPDATE moves SET action = CAST(x'ff' AS TEXT) WHERE number = 5",
        "UPDATE moves SET seat = 9 WHERE number = 5",
        "UPDATE games SET record = substr(record, 1, 99) WHERE finished IS NULL",
        "DELETE FROM seats WHERE seat = 3",
    ],
)
def test_a_game_in_play_is_neither_rewound_nor_a_dropped_socket(released, caplog, harm):
    with open_site(released) as web:
        aki = Browser(web, AKI)
        run_sql(web, harm)
        before = run_sql(web, "SELECT game, number, seat, hex(action) FROM moves")
        with web.websocket_connect(f"ws://localhost/api/rooms/{PLAYING}/socket", headers=aki.cookie.copy()) as socket:
            told = socket.receive_json()
        assert (told["code"], told["row"][:6]) == ("damaged", "games/")
        assert told["row"] in caplog.text
        assert run_sql(web, "SELECT game, number, seat, hex(action) FROM moves") == before
        assert PLAYING in [room["id"] for room in aki.get("/api/rooms")]


def test_a_move_that_the_rules_refuse_is_logged_with_all_that_is_dropped(released, caplog):
    with open_site(released) as web:
        run_sql(web, "UPDATE moves SET action = 'tsumo' WHERE number = 0")
        cookie = Browser(web, AKI).cookie
        with web.websocket_connect(f"ws://localhost/api/rooms/{PLAYING}/socket", headers=cookie) as socket:
            assert socket.receive_json()["type"] == "room"
    assert "goes back to move 0" in caplog.text


@pytest.mark.parametrize(("column", "value"), [*(("finishes", one) for one in GARBAGE), ("date", "2025-13-01")])
def test_a_club_game_leaves_the_standings_exports_and_imports_working(web, caplog, column, value):
    owner = Browser(web)
    club = owner.new_club()
    owner.ok("POST", f"{club}/upload", content=CLEAN)
    run_sql(web, f"UPDATE club_games SET {column} = ? WHERE id = 1", value)
    page = owner.get(club)
    assert (page["damaged"], page["count"], len(page["games"]), page["members"][0]["total"]) == ([1], 1, 1, 11_000)
    assert len(cells(owner.request("GET", f"/club/{id_of(club)}/games.csv").content)) == 5
    assert owner.get(f"{club}/members/{page['members'][0]['id']}")["figures"]["games"] == 1
    assert owner.ok("POST", f"{club}/upload", content=CLEAN)["added"] == 1
    assert caplog.text.count("club_games/1 is damaged") == 1
    assert run_sql(web, f"SELECT {column} FROM club_games WHERE id = 1") == [(value,)]
    owner.ok("DELETE", f"{club}/games/1")
    assert owner.get(club)["damaged"] == []


@pytest.mark.parametrize("column", ["names", "changes", "reckoning", "rules"])
def test_a_sheet_leaves_its_owners_list_and_its_club_working(web, caplog, column):
    owner = Browser(web)
    club = owner.new_club()
    bad, good = owner.new_sheet(club=id_of(club)), owner.new_sheet(ron(1, 0, 5), STOP, club=id_of(club))
    run_sql(web, f"UPDATE sheets SET {column} = '{{' WHERE id = ?", id_of(bad))
    mine, page = owner.get("/api/club"), owner.get(club)
    assert id_of(good) in [sheet["id"] for sheet in mine["sheets"]]
    assert mine["damaged"] == page["damaged_sheets"] == [id_of(bad)] * (column == "names")
    assert owner.refusal("GET", bad) == owner.refusal("POST", f"{bad}/undo", revision=0) == (409, "damaged")
    assert f"sheets/{id_of(bad)} is damaged" in caplog.text
    owner.ok("PUT", f"{club}/members/{page['members'][0]['id']}", json={"name": "Benjamin"})
    assert run_sql(web, f"SELECT {column} FROM sheets WHERE id = ?", id_of(bad)) == [("{",)]
    owner.ok("DELETE", bad)


def test_a_link_to_a_damaged_season_names_it(web):
    owner = Browser(web)
    club = owner.new_club()
    season = owner.post(f"{club}/seasons", name="Spring", since="2025-04-01")["id"]
    run_sql(web, "UPDATE club_seasons SET since = '2025-13-01'")
    assert owner.refusal("GET", f"{club}?season={season}") == (409, "damaged")
    assert owner.get(club)["seasons"] == []


def test_an_upgrade_passes_over_damaged_rows(released):
    with closing(sqlite3.connect(released / FILE_NAME, isolation_level=None)) as database:
        database.execute("UPDATE club_games SET finishes = '[{' WHERE id = 1")
        database.execute("UPDATE sheets SET names = '{', rules = '{', reckoning = '{', changes = '{'")
    with open_site(released) as web:
        page = Browser(web, AKI).get(f"/api/clubs/{CLUB}")
        assert (page["damaged"], page["count"]) == ([1], 2)
