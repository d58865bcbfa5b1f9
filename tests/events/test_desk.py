"""The desk, the tables' links, the hall clock and the reports, on a real server."""

import csv
import io

import openpyxl
import pytest

from jantaku import Rules
from jantaku.club.spreadsheet.reading import read_games
from tests.club.phone import STOP, riichi, ron
from tests.events.desk import SIGNED, SLIP, Desk

DRAW = {"kind": "draw"}
SETTINGS = {"name": "Open", "minutes": 90, "extra_deals": 1, "absent_points": -30_000, "bye_points": 0, "team_best": 0}


def correction(line, entry, **fields):
    return {"kind": "correction", "line": line, "entry": entry, **fields}


def enter(phone, sheet, change, **fields):
    """Returns the refusal's code, or None."""
    body = {"revision": phone.get(sheet)["revision"], **fields} | ({"change": change} if change else {})
    return phone.refusal("POST", f"{sheet}/{'changes' if change else 'undo'}", **body)[1]


def test_a_tables_link_writes_its_own_game_alone_until_that_is_locked(desk, phone):
    ticket = desk.ticket(1, 1)
    assert phone.post(f"{desk.route}/open", **ticket) == {"sheet": None}
    desk.order("rounds/1/begin")
    sheet = "/api/sheets/" + phone.post(f"{desk.route}/open", **ticket)["sheet"]
    for wrong in ({"number": 2}, {"round": 2}, {"round": 0}):
        assert phone.refusal("POST", f"{desk.route}/open", **ticket | wrong)[1] == "event-link"
    assert enter(phone, "/api/sheets/" + desk.table_at(1, 2)["game"], DRAW) == "club-read-only"
    assert phone.refusal("POST", f"{desk.route}/clock", order="call")[0] == 403
    assert enter(phone, sheet, {"kind": "penalty", "offender": 0, "points": 8000}) == "sheet-desk"
    assert phone.refusal("POST", f"{sheet}/names", names=list("ABCD"))[1] == "sheet-desk"

    phone.enter_all(sheet, ron(1, 0, 5), STOP)
    assert [desk.totals()[player] for player in (1, 2, 3, 5)] == [-17_000, 17_000, 0, 0]
    desk.lock(1, 1)
    assert not phone.get(sheet)["can_write"]
    assert enter(phone, sheet, None, **SIGNED) == enter(phone, sheet, correction(0, DRAW), **SIGNED) == "sheet-locked"
    assert desk.refusal("DELETE", sheet)[1] == "sheet-desk"


def test_a_correction_after_locking_is_signed_and_logged(desk, phone):
    desk.order("rounds/1/begin")
    phone.enter_all(sheet := desk.seat(phone, 1, 1), ron(1, 0, 5), STOP)
    assert desk.refused("rounds/1/lock", results={1: [0, 0, 0, 0]}) == "event-changed"
    desk.lock(1, 1)
    assert enter(desk, sheet, correction(0, ron(1, 2, 5)), author="Rita") == "sheet-unsigned"
    assert enter(desk, sheet, correction(0, ron(1, 2, 5)), **SIGNED) is None
    assert (desk.totals()[3], desk.table_at(1, 1)["is_locked"]) == (-17_000, True)
    note = desk.notes()[0]
    assert (note["author"], note["reason"], note["by_referee"]) == ("Rita", "The table asked", True)
    assert (note["round"], note["tables"]) == (1, [1])
    assert (note["before"], note["after"]) == ([-17_000, 17_000, 0, 0], [0, 17_000, -17_000, 0])
    assert [line["entry"]["discarder"] for line in note["removed"] + note["added"]] == [0, 2]
    desk.lock(1, 1, is_locked=False, **SIGNED)
    assert enter(phone, sheet, None) is None
    assert [(note["kind"], note["by_referee"]) for note in desk.notes()[:2]] == [("undo", False), ("unlock", True)]


def test_when_time_is_called_each_table_finishes_its_deal_and_one_more(desk, phone):
    desk.order("rounds/1/begin")
    first, second = desk.seat(phone, 1, 1), desk.seat(phone, 1, 2)
    stamp = phone.enter_all(first, DRAW, DRAW, riichi(0))["stamp"]
    desk.order("clock", order="call")
    assert phone.get(f"{first}?stamp={stamp}")["timer"]["left"] == 0
    scene = phone.enter_all(first, ron(0, 1, 2, 30), {"kind": "chombo", "offender": 2})
    assert (scene["is_over"], scene["event"]["deals_left"]) == (False, 1)
    assert enter(phone, first, correction(0, DRAW, insert=True), **SIGNED) is None  # forgotten before the call
    assert phone.enter_all(first, DRAW)["is_over"]
    assert enter(phone, first, None) is None
    assert phone.get(first)["event"]["deals_left"] == 1
    assert phone.enter_all(first, DRAW)["is_over"]

    assert phone.enter_all(second, DRAW, DRAW)["is_over"]
    enter(phone, second, correction(2, None), reopens=True, **SIGNED)
    assert enter(phone, second, DRAW) == "entry-time"
    phone.enter_all(second, STOP)
    desk.order("rounds/1/tables/2/more", **SIGNED)
    assert desk.table_at(1, 2)["scores"] == []
    assert phone.enter_all(second, DRAW)["is_over"]


def test_time_that_was_called_by_mistake_can_be_given_back(desk, phone):
    desk.order("rounds/1/begin")
    desk.order("clock", order="call")
    phone.enter_all(sheet := desk.seat(phone, 1, 1), DRAW)
    desk.order("clock", order="set", minutes=5)
    assert not phone.enter_all(sheet, DRAW, DRAW)["is_over"]
    desk.order("clock", order="call")
    assert phone.get(sheet)["event"]["deals_left"] == 2


def test_a_round_begins_once_and_only_when_all_is_ready(desk, phone):
    desk.order("status", players=[3], status="expected")
    assert desk.refused("rounds/1/begin") == "event-not-present"
    desk.order("status", players=[3], status="present")
    assert desk.refused("rounds/2/begin") == "event-not-begun"
    desk.order("rounds/1/begin")
    assert (desk.refused("rounds/1/begin"), desk.refused("rounds/2/begin")) == ("event-begun", "event-unfinished")
    assert desk.refused("seating", first=1, method="plan") == "event-begun"
    gone = desk.seat(phone, 1, 1)
    desk.order("rounds/1/take-back")
    assert phone.refusal("GET", gone)[0] == 404
    desk.play(1)
    assert desk.refused("rounds/1/take-back") == "event-has-play"
    desk.order("rounds/2/begin")
    assert desk.table_at(1, 2)["is_locked"]


def test_a_slip_must_add_up_and_stands_in_for_the_sheet(desk, phone):
    desk.order("rounds/1/begin")
    phone.enter_all(sheet := desk.seat(phone, 1, 1), ron(1, 0, 5), STOP)
    slip = "rounds/1/tables/1/slip"
    assert desk.refused(slip, scores=SLIP) == "sheet-unsigned"
    assert desk.refused(slip, scores=[41_000, *SLIP[1:]], **SIGNED) == "event-sum"
    desk.order(slip, scores=[11_000, 1000, -3000, -10_000], sticks=1, **SIGNED)
    assert [desk.totals()[player] for player in (1, 2, 3, 4)] == [21_000, 4000, -6000, -19_000]
    assert enter(desk, sheet, None, **SIGNED) == "sheet-locked"
    desk.order("rounds/1/tables/1/drop-slip", **SIGNED)
    assert desk.totals()[1] == -17_000


def test_a_substitute_takes_a_leavers_seats_and_the_leaver_gets_the_default_score(desk, phone):
    desk.order("seating", first=3, method="pasted", text="1 3 5 7\n2 4 6 8")
    desk.play(1)
    desk.order("rounds/2/begin")
    sheet = desk.seat(phone, 2, 1)
    desk.order("rounds/2/replace", leaving=2, coming="Sam", withdraws=True)
    assert phone.get(sheet)["names"] == ["Player 1", "Player 5", "Sam", "Player 6"]
    for table in (1, 2):
        desk.order(f"rounds/2/tables/{table}/slip", scores=SLIP)
    desk.play(3)
    assert desk.table_at(3, 2)["players"] == [9, 4, 6, 8]
    assert (desk.totals()[2], 9 in desk.totals()) == (4000 - 60_000, False)
    assert desk.refused("settings", **SETTINGS | {"absent_points": -15_000}) == "sheet-unsigned"
    desk.order("settings", **SETTINGS | {"absent_points": -15_000}, **SIGNED)
    assert desk.totals()[2] == 4000 - 30_000


def test_a_penalty_is_signed_shown_at_its_table_and_can_be_withdrawn(desk, phone):
    desk.play(1)
    penalty = {"player": 1, "round": 1, "points": 8000}
    assert desk.refused("penalties", **penalty) == "sheet-unsigned"
    desk.order("penalties", **penalty, **SIGNED)
    assert desk.totals()[1] == 13_000
    assert phone.get(desk.seat(phone, 1, 1))["log"][0]["points"] == 8000
    desk.order("penalties/1/pardon", **SIGNED)
    assert (desk.totals()[1], desk.refused("penalties/1/pardon", **SIGNED)) == (21_000, "event-changed")


def test_links_end_with_their_withdrawal_or_with_the_referee_who_made_them(server, desk, phone):
    referee = Desk(server)
    referee.route = desk.route
    referee.order("join", key=desk.key_of(desk.route))
    referee.order("rounds/1/begin")
    theirs, own, personal = referee.ticket(1, 1), desk.ticket(1, 1), desk.ticket(0, 6)
    desk.order("revoke")
    assert phone.refusal("POST", f"{desk.route}/open", **theirs)[1] == "event-link"
    sheet = "/api/sheets/" + phone.post(f"{desk.route}/open", **own)["sheet"]
    assert phone.post(f"{desk.route}/open", **personal)["sheet"] == desk.table_at(1, 2)["game"]
    desk.order("slips/withdraw", round=1, numbers=[1])
    assert enter(phone, sheet, DRAW) == "club-read-only"
    assert phone.refusal("POST", f"{desk.route}/open", **own)[1] == "event-link"
    assert desk.ticket(1, 1) != own


def test_a_pasted_roster_is_previewed_and_never_doubles_anyone(desk):
    text = "Name;Team;E-mail\nplayer  1;Red;a@example.org\nPlayer 2;;\nZoë;Blue;"
    preview = desk.order("roster", text=text, is_preview=True)
    assert [[one["name"] for one in preview[part]] for part in ("new", "changed")] == [["Zoë"], ["Player 1"]]
    assert (preview["known"], preview["ignored"], len(desk.scene["players"])) == (1, ["E-mail"], 8)
    for _ in range(2):
        desk.order("roster", text=text)
    assert len(desk.scene["players"]) == 9


def test_the_report_has_the_emas_columns_and_names_stay_text(server, phone):
    roster = "Name,Country,EMA number,Team\n=1+1,DK,03000012,@A\nBen,+FR,04040001,@A\nCleo,DE,,B\nDan,NL,,B"
    desk = Desk(server).begin_event(4, "1 2 3 4", roster)
    desk.play(1)
    desk.order("penalties", player=2, round=1, points=1000, **SIGNED)

    def download(name):
        return phone.request("GET", f"/event/{desk.id}/{name}").content

    rows = list(csv.reader(io.StringIO(download("report.csv").decode("utf-8-sig"))))
    assert rows[:3] == [
        ["place", "name", "number", "country", "score", "rank points", "team", "penalties", "cut", "round 1"],
        ["1", "'=1+1", "03000012", "DK", "21000", "1000", "'@A", "0", "0", "21000"],
        ["2", "Ben", "04040001", "'+FR", "3000", "667", "'@A", "-1000", "0", "4000"],
    ]
    book = openpyxl.load_workbook(io.BytesIO(download("report.xlsx")))
    assert [cell.value for cell in book["Ranking"][2]][:6] == [1, "=1+1", "03000012", "DK", 21_000, 1000]
    assert [cell.value for cell in book["Teams"][2]] == [1, "@A", 24_000, "=1+1, Ben"]
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]
    (listed,) = read_games(download("games.csv"), Rules()).games
    assert [(finish.name, finish.result) for finish in listed.game.finishes][:2] == [("=1+1", 21_000), ("Ben", 4000)]


@pytest.mark.parametrize("huge", [0, -1, 10**30])
def test_numbers_that_name_nothing_are_refused(desk, huge):
    before = desk.scene
    orders = {
        f"rounds/{huge}/begin": {},
        f"rounds/1/tables/{huge}/slip": {"scores": SLIP},
        f"rounds/1/tables/{huge}/more": SIGNED,
        "rounds/1/replace": {"leaving": huge, "coming": 1},
        "status": {"players": [huge], "status": "present"},
        "seating": {"first": 1, "method": "plan", "rounds": huge},
        "penalties": {"player": 1, "round": huge, "points": 100, **SIGNED},
        "slips": {"round": 1, "numbers": [huge]},
        "open": {"number": huge, "key": "x"},
    }
    for order, body in orders.items():
        assert desk.refused(order, **body).startswith("event-"), order
    assert desk.scene == before


def test_deleting_an_event_deletes_its_sheets(desk, phone):
    desk.play(1)
    sheet = desk.seat(phone, 1, 1)
    assert desk.get("/api/club")["sheets"] == []
    desk.ok("DELETE", desk.route)
    assert [phone.refusal("GET", route)[0] for route in (desk.route, sheet)] == [404, 404]
