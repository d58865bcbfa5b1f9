"""A database of version 7, and its club's exports. Every later release must open them alike.

It is the sample of version 1, upgraded and then used. Aki has joined a phone by a recovery link, learnt a lesson and
begun an event. Her club has a renamed and a merged member, an import that changed a game, two slips and a season.
"""

import shutil
from pathlib import Path

import pytest
from sqlalchemy import select

from jantaku.server.storage.store import FILE_NAME
from jantaku.server.storage.tables import metadata
from tests.club.test_csv import cells
from tests.server.browsers import Browser, open_site
from tests.stored.test_stored_database import AKI, CLUB

HERE = Path(__file__).parent
PHONE, DAN = "p" * 43, "d" * 43  # cookies
RECOVERY_KEY, WRITING_KEY = "119a940eb31c7983cb637c9c0901cd64", "0ddf5d8eace41d9e1c23b142c7986d59"
SEASON, EVENT = "649a031f23e140b708c2a677", "/api/events/fb2724bef1b7109ea294eb15"
TABLE_TICKET = {"round": 2, "number": 1, "key": "f45da39923e35c120ea4e54c34707e13"}
ROUTE = f"/api/clubs/{CLUB}"
ROWS = {
    "browsers": 1,
    "link_keys": 6,
    "rooms": 5,
    "games": 4,
    "seats": 16,
    "moves": 54,
    "clubs": 1,
    "sheets": 7,
    "writers": 13,
    "club_games": 6,
    "club_members": 7,
    "member_names": 8,
    "club_seasons": 1,
    "club_imports": 1,
    "opened_files": 2,
    "events": 1,
    "notes": 5,
    "room_games": 4,
    "seat_toggles": 1,
    "take_overs": 1,
    "finished_lessons": 1,
    "drill_answers": 2,
    "cards": 15,
    "game_summaries": 1,
}


@pytest.fixture
def web(tmp_path):
    shutil.copyfile(HERE / "database-v7.sqlite", tmp_path / FILE_NAME)
    with open_site(tmp_path) as web:
        yield web


def test_every_row_is_read(web):
    with web.app.state.store.reading() as connection:
        counts = {name: len(connection.execute(select(table)).all()) for name, table in metadata.tables.items()}
        assert connection.exec_driver_sql("PRAGMA foreign_key_check").all() == []
    assert counts.items() >= ROWS.items()


def test_cookies_and_links_keep_their_rights(web):
    aki, guest, heir = Browser(web, AKI), Browser(web), Browser(web)
    assert (aki.recovery_key(), aki.key_of(ROUTE)) == (RECOVERY_KEY, WRITING_KEY)
    guest.post(f"{ROUTE}/join", key=WRITING_KEY)
    heir.post("/api/recovery/join", key=RECOVERY_KEY)
    pages = [one.get(ROUTE) for one in (Browser(web, PHONE), heir, Browser(web, DAN), guest)]
    assert [(page["can_write"], page["is_owner"]) for page in pages] == [(True, True)] * 2 + [(True, False)] * 2


@pytest.mark.parametrize("name", ["games", "standings"])
def test_an_export_keeps_its_columns_and_values(web, name):
    old, new = (
        cells((HERE / f"database-v7-{name}.csv").read_bytes()),
        cells(web.get(f"/club/{CLUB}/{name}.csv").content),
    )
    assert [row[: len(old[0])] for row in new] == old


def test_the_club_keeps_its_season_old_names_and_the_means_to_undo(web):
    aki = Browser(web, AKI)
    season = aki.get(f"{ROUTE}?season={SEASON}")
    ranked = [(one["name"], one["total"]) for one in season["members"] if one["rank"]]
    assert (ranked, season["removed"]) == ([("Akiko", 51_400), ("Cleo", 6800), ("Eve", -7000), ("Dan", -12_000)], 1)
    enrolled = aki.post(f"{ROUTE}/members", members=[{"name": "aki"}, {"name": "Danny"}])
    assert [(one["name"], one["number"]) for one in enrolled] == [("Akiko", "007"), ("Dan", "")]
    (done,) = aki.get(f"{ROUTE}/imports")
    aki.ok("DELETE", f"{ROUTE}/imports/{done['id']}")
    (game,) = aki.get(f"{ROUTE}?until=2025-04-30")["games"]
    assert [one["score"] for one in game["finishes"]] == [52_400, 31_000, 37_800, -1200]


def test_the_event_keeps_its_standings_log_and_printed_codes(web):
    aki, phone = Browser(web, AKI), Browser(web)
    totals = {row["player"]: row["total"] for row in aki.get(EVENT)["standings"]}
    assert [totals[player] for player in (1, 2, 3, 4)] == [21_000, -4000, -6000, -19_000]
    assert [aki.get(f"{EVENT}/log")["notes"][0][field] for field in ("author", "points")] == ["Rita", 8000]
    sheet = phone.get("/api/sheets/" + phone.post(f"{EVENT}/open", **TABLE_TICKET)["sheet"])
    assert (sheet["can_write"], sheet["position"]["scores"]) == (True, [22_000, 38_000, 30_000, 30_000])


def test_lessons_and_cards_are_kept(web):
    phone = Browser(web, PHONE)
    assert [lesson["id"] for lesson in phone.get("/api/lessons") if lesson["is_finished"]] == ["tiles"]
    deck = phone.get("/api/drills")["deck"]
    assert deck["due"] + deck["new"] + deck["later"] == ROWS["cards"]
