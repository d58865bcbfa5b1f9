"""What a table's link may do once its game is over, and what a sheet explains."""

import sqlite3
from contextlib import closing

import pytest

from jantaku import Rules, Scoresheet
from jantaku.club import Draw
from jantaku.club.refusals import EntryError
from tests.club.phone import NAMES, STOP, id_of, riichi, ron

SIGNED = {"author": "Rita", "reason": "Wrong discarder"}
PENALTY = {"kind": "penalty", "offender": 0, "points": 8000}
DRAW = {"kind": "draw"}


def enter(phone, sheet, change, **fields):
    return phone.refusal("POST", f"{sheet}/changes", revision=phone.get(sheet)["revision"], change=change, **fields)[1]


def age(server, sheet, minutes):
    with closing(sqlite3.connect(server.data / "jantaku.sqlite")) as database, database:
        database.execute("UPDATE sheets SET ended = ended - ? WHERE id = ?", (60 * minutes, id_of(sheet)))


@pytest.fixture
def sheet(owner, guest, club):
    """Played to its end for a club. The guest has only its link."""
    sheet = owner.new_sheet(ron(1, 0, 5), *[DRAW] * 7, club=id_of(club))
    guest.post(f"{sheet}/join", key=owner.key_of(sheet))
    return sheet


def test_a_penalty_after_the_end_is_the_organisers_and_shows_its_author_and_reason(owner, guest, sheet):
    assert enter(guest, sheet, PENALTY, **SIGNED) == "sheet-penalty"
    assert enter(guest, sheet, {"kind": "correction", "line": 0, "entry": PENALTY, "insert": True}) == "sheet-penalty"
    assert enter(owner, sheet, PENALTY) == "sheet-unsigned"
    assert enter(owner, sheet, PENALTY, **SIGNED) is None
    scene = guest.get(sheet)
    assert [(note["kind"], note["author"], note["reason"]) for note in scene["log"]] == [("penalty", *SIGNED.values())]
    assert scene["standings"][0]["penalty"] == 8000
    assert guest.refusal("POST", f"{sheet}/undo", revision=scene["revision"])[1] == "sheet-penalty"


def test_a_game_locks_a_quarter_of_an_hour_after_its_end(server, owner, guest, sheet):
    change = {"kind": "correction", "line": 0, "entry": ron(1, 2, 5)}
    assert enter(guest, sheet, change) is None
    age(server, sheet, 16)
    assert enter(guest, sheet, change, **SIGNED) == "sheet-locked"
    assert guest.refusal("POST", f"{sheet}/names", names=NAMES[::-1])[1] == "sheet-locked"
    assert (enter(owner, sheet, change), enter(owner, sheet, change, **SIGNED)) == ("sheet-unsigned", None)
    assert owner.get(sheet)["is_locked"]


def test_a_correction_reopens_a_finished_game_only_when_asked_to(owner, club, sheet):
    change = {"kind": "correction", "line": 0, "entry": ron(0, 1, 5)}  # the dealer won, and so dealt again
    assert owner.post(f"{sheet}/preview", revision=8, change=change)["would_reopen"]
    assert owner.post(f"{sheet}/changes", revision=8, change=change)["is_over"]
    assert owner.get(club)["members"][0]["name"] == "Aki"
    assert owner.post(f"{sheet}/undo", revision=9)["is_over"]
    assert not owner.post(f"{sheet}/changes", revision=10, change=change, reopens=True)["is_over"]


def test_a_table_plays_again_for_its_club_and_gains_no_other_right(server, owner, guest, club, sheet):
    again = {"names": NAMES[::-1], "club": id_of(club), "after": id_of(sheet)}
    scene = guest.get("/api/sheets/" + guest.post("/api/sheets", **again)["id"])
    assert (scene["club"]["id"], scene["can_write"], scene["is_owner"]) == (id_of(club), True, False)
    stranger = again | {"names": ["Akki", *NAMES[1:]]}
    assert guest.refusal("POST", "/api/sheets", **stranger)[1] == "club-not-member"
    assert guest.refusal("POST", "/api/sheets", **stranger, add_members=True)[0] == 403
    assert guest.refusal("POST", "/api/sheets", **again | {"club": id_of(owner.new_club())})[0] == 403
    age(server, sheet, 13 * 60)
    assert guest.refusal("POST", "/api/sheets", **again)[0] == 403


def test_payments_are_those_that_sticks_can_make_and_leftover_sticks_are_named(owner):
    sheet = owner.new_sheet(riichi(0), {"kind": "draw", "tenpai": [0, 2]}, STOP)
    draw, stop = owner.get(sheet)["lines"]
    assert [(one["payer"], one["payee"], one["points"]) for one in draw["transfers"]] == [(1, 0, 1500), (3, 2, 1500)]
    assert (draw["leftover"], stop["leftover"]) == ([0] * 4, [0, 0, 1000, 0])
    rules = {"preset": "ema2008", "changes": {"counter_points_each": 500}}
    (paid,) = owner.get(owner.new_sheet(DRAW, ron(2, 0, 1, 30), rules=rules))["lines"][1]["transfers"]
    assert (paid["points"], paid["counters"]) == (2500, 1500)


def test_a_correction_may_end_a_game_just_before_its_stop():
    sheet = Scoresheet(Rules(rounds=1))
    for tenpai in ([], [], [], [3]):
        sheet.draw(tenpai)
    sheet.stop()
    sheet.correct(3, Draw([]))
    assert (sheet.is_over, sheet.results()) == (True, [0] * 4)
    with pytest.raises(EntryError, match="the game is over"):
        sheet.stop()


def test_the_sheet_follows_the_options_for_liability_and_tenpai():
    with pytest.raises(EntryError, match="no liability"):
        Scoresheet(Rules(pao=False)).tsumo(1, yakuman=1, liable=2)
    with pytest.raises(EntryError, match="no liability"):
        Scoresheet().tsumo(1, 5, liable=2, liable_for="rinshan")
    sheet = Scoresheet(Rules(pao_rinshan=True, noten_points_each=0, dealer_stays_on="win"))
    sheet.tsumo(1, 5, liable=2, liable_for="rinshan")
    sheet.riichi(0)
    sheet.draw()
    assert sheet.scores == [29_000, 38_000, 22_000, 30_000]
