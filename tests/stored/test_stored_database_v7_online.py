"""A database of version 7 with the rows that the other sample lacks.

An event's online round has begun, and two of its four players have sat down. One has named herself for her leaks.
"""

import shutil
from pathlib import Path

import pytest

from jantaku.server.storage.store import FILE_NAME
from tests.server.browsers import Browser, open_site

FIRST = "a" * 43  # a cookie
SIT = "/api/events/aef187905364a8a916cc115b/sit"
KEYS = {
    1: "3eedbedd3255baf6f062deba53f9b7b5",
    3: "96a40b042305c3222181b876d981c125",
    4: "dc6e594304de4bb9100f276adf106656",
}


@pytest.fixture
def web(tmp_path):
    shutil.copyfile(Path(__file__).with_name("database-v7-online.sqlite"), tmp_path / FILE_NAME)
    with open_site(tmp_path) as web:
        yield web


def test_those_who_had_sat_down_keep_their_seats(web):
    def sit(browser, number):
        return browser.post(SIT, round=0, number=number, key=KEYS[number])

    assert sit(Browser(web), 3) == {"room": None, "waiting": ["Player 4"]}
    room = sit(Browser(web), 4)["room"]
    assert room and sit(Browser(web, FIRST), 1)["room"] == room


def test_a_players_own_names_are_kept(web):
    assert sorted(Browser(web, FIRST).post("/api/leaks/reviews")["own_names"]) == ["Aki", "あき"]
