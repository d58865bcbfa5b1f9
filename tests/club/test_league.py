"""A club's members, imports, slips and seasons, through its routes."""

import datetime
import io
import random
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest

from jantaku import Rules
from jantaku.club.spreadsheet import grid
from jantaku.club.spreadsheet.reading import read_games
from jantaku.club.spreadsheet.refusals import CsvError
from jantaku.club.spreadsheet.writing import games_csv
from jantaku.club.standings import ClubGame, Finish, Season, club_standings
from jantaku.server.club.games import MAX_GAMES
from jantaku.server.league import imports, queries, reports
from jantaku.server.storage.store import FILE_NAME
from tests.club.phone import NAMES, STOP, id_of, ron
from tests.club.test_csv import CLEAN, FIRST, HEADER, LONG, SECOND, cells, read
from tests.server.browsers import Browser, open_site
from tests.stored.test_stored_database import AKI, CLUB, TOTALS

CLEAN_TOTALS = {"Aki": 42_400, "Cleo": 10_800, "Ben": 9000, "Eve": -15_000, "Dan": -47_200}


class Organiser(Browser):
    def __init__(self, web, **settings):
        super().__init__(web)
        self.club = self.new_club(**settings)

    def upload(self, file, **query):
        return self.ok("POST", f"{self.club}/upload", content=file, params=query)

    def counts(self, file, **query):
        """New, known, changed and ignored."""
        return tuple(self.upload(file, preview=True, **query)["counts"].values())

    def totals(self, query=""):
        return {member["name"]: member["total"] for member in self.get(self.club + query)["members"]}

    def members(self):
        return {member["name"]: member for member in self.get(f"{self.club}/members") if member["is_active"]}

    def edit(self, old, **details):
        return self.refusal("PUT", f"{self.club}/members/{self.members()[old]['id']}", **{"name": old} | details)

    def undo(self):
        self.ok("DELETE", f"{self.club}/imports/{self.get(f'{self.club}/imports')[0]['id']}")

    def export(self, name="games"):
        return self.request("GET", f"/club/{id_of(self.club)}/{name}.csv").content


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    with open_site(tmp_path_factory.mktemp("league")) as web:
        yield web


@pytest.fixture
def keeper(web):
    keeper = Organiser(web)
    keeper.upload(CLEAN)
    return keeper


def slip(*scores, names=NAMES, date="2025-05-01", **fields):
    return {"date": date, "lines": [{"name": n, "score": str(s)} for n, s in zip(names, scores, strict=True)], **fields}


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "scores", "results"),
    [
        ("09-seat-letters", [41_000, 30_000, 20_000, 9000], [61_000, 10_000, -20_000, -51_000]),
        ("10-results-only", [None] * 4, [61_000, 10_000, -20_000, -51_000]),
        ("11-three-way-tie", [30_000, 30_000, 30_000, 10_000], [16_700, 16_700, 16_600, -50_000]),
        ("12-leftover-stick", [41_000, 30_000, 20_000, 9000], [61_000, 10_000, -20_000, -51_000]),
        ("13-chombo-column", [41_000, 30_000, 20_000, 9000], [61_000, -10_000, -20_000, -51_000]),
    ],
)
def test_the_files_of_real_leagues(shared, name, scores, results):
    (game,) = read((shared / "cases" / "reports" / f"{name}.csv").read_bytes(), preset="mleague")
    assert [(one.score, one.result) for one in game.finishes] == list(zip(scores, results, strict=True))


@pytest.mark.parametrize(
    ("headings", "rows", "results"),
    [
        ("ポイント", ["+61.2", "9.8", "▲20.0", "△51"], [61_200, 9800, -20_000, -51_000]),
        ("素点,ポイント", ["41200,+61.2", "29800,9.8", "20000,▲20.0", "9000,▲51.0"], [61_200, 9800, -20_000, -51_000]),
        ("score,penalty", ["41000,", "30000,20000", "20000,0", "9000,▲5.0"], [61_000, -10_000, -20_000, -56_000]),
        ("result,penalty", ["61,", "10,-20", "-20,", "-51,"], [61_000, -10_000, -20_000, -51_000]),
        ("result,penalty", ["61,", "-10,-20", "-20,", "-51,"], [61_000, -10_000, -20_000, -51_000]),
        ("score,供託", ["39000,2000", "30000,", "20000,", "9000,"], [61_000, 10_000, -20_000, -51_000]),
    ],
)
def test_results_penalties_and_sticks_as_leagues_write_them(headings, rows, results):
    lines = [f"1,2026-02-14,{name},{row}" for name, row in zip(NAMES, rows, strict=True)]
    (game,) = read("\n".join([f"game,date,player,{headings}", *lines]), preset="mleague")
    assert [(one.place, one.result) for one in game.finishes] == list(enumerate(results, 1))


def test_a_workbook_reads_like_its_csv_and_names_what_it_passes_over():
    headings = [*HEADER.strip().split(","), "Venue"]
    march = [["Spring league"], [], headings, [datetime.datetime(2025, 3, 14, 19), *["Aki", "52400", "Ben"], 31000.0]]
    march[-1] += ["Cleo", 37800, "Dan", -1200]
    april = [headings[:-1], SECOND.strip().split(",")]
    reading = read_games(workbook(March=march, Notes=[["Bring tea"]], April=april), Rules())
    assert [one.game for one in reading.games] == read(CLEAN)
    assert reading.ignored == [("sheet", "Notes", 0, ""), ("column", "March", 0, "Venue")]
    april[1][2] = "=B2"  # with no value saved
    with pytest.raises(CsvError, match="April: row 2: '' is not a number"):
        read(workbook(March=march, April=april))


def test_a_workbook_past_its_size_is_refused_unread(monkeypatch):
    file = io.BytesIO(workbook(Games=[]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        packed.writestr("xl/sharedStrings2.xml", bytes(grid.MAX_UNPACKED))
    monkeypatch.setattr(openpyxl, "load_workbook", lambda *_, **__: pytest.fail("it was opened"))
    with pytest.raises(CsvError, match="at most 40 MB once unpacked"):
        read(file.getvalue())


def test_a_preview_writes_nothing_and_its_mark_holds_the_import_to_it(keeper):
    file = (
        CLEAN.replace("26000,Eve,24000", "25000,Eve,25000")
        + "2025-05-01,Aki,30000,Benn,30000,Fay,30000,Dan,30000\nTotal"
    )
    preview = keeper.upload(file, preview=True)
    assert preview["counts"] == {"new": 1, "known": 1, "changed": 1, "ignored": 1}
    assert preview["newcomers"] == [{"name": "Benn", "nearest": "Ben"}, {"name": "Fay", "nearest": ""}]
    assert [one["score"] for one in preview["changed"][0]["before"]["finishes"]] == [35_000, 35_000, 26_000, 24_000]
    assert (keeper.totals(), len(keeper.members())) == (CLEAN_TOTALS, 5)
    keeper.post(f"{keeper.club}/members", members=[{"name": "Fay"}])
    stale = keeper.request("POST", f"{keeper.club}/upload?mark={preview['mark']}", content=file)
    assert (stale.json()["code"], keeper.totals()) == ("club-changed", CLEAN_TOTALS)

    same = {"same": ["Benn", "Ben"]}
    mark = keeper.upload(file, preview=True, **same)["mark"]
    assert keeper.upload(file, mark=mark, **same) == {"added": 1, "changed": 1, "known": 1}
    assert (keeper.counts(file), "Benn" in keeper.members()) == ((0, 3, 0, 1), False)


AGAIN = {
    "a row twice": (CLEAN + SECOND, (0, 2, 0, 1)),
    "the other layout": (LONG, (0, 2, 0, 0)),
    "a corrected score": (HEADER + SECOND.replace("26000,Eve,24000", "27000,Eve,23000"), (0, 0, 1, 0)),
    "all four corrected": (HEADER + FIRST + "2025-04-03,Ben,100,Aki,200,Dan,300,Eve,119400", (0, 1, 1, 0)),
    "a corrected date": (CLEAN.replace("04-03", "04-04"), (0, 1, 1, 0)),
    "a corrected name": (CLEAN.replace("Eve", "Fay"), (0, 1, 1, 0)),
    "their next game that night": (HEADER + "2025-04-03,Ben,100,Aki,200,Dan,300,Eve,119400", (1, 0, 0, 0)),
    "that game too": (CLEAN + "2025-04-03,Ben,100,Aki,200,Dan,300,Eve,119400", (1, 2, 0, 0)),
    "results alone": (
        "date,E,result,S,result,W,result,N,result\n2025-04-03,Ben,11,Aki,11,Dan,-7,Eve,-15",
        (0, 1, 0, 0),
    ),
}


@pytest.mark.parametrize("case", AGAIN)
def test_a_second_import_doubles_nothing_and_is_undone_whole(keeper, case):
    file, counts = AGAIN[case]
    assert keeper.counts(file) == counts
    before = keeper.export(), keeper.members()
    keeper.upload(file)
    assert (keeper.get(keeper.club)["count"], keeper.counts(file)[::2]) == (2 + counts[0], (0, 0))
    if counts[0] or counts[2]:
        assert keeper.export() != before[0]
        keeper.undo()
    assert (keeper.export(), keeper.members()) == before


def test_a_game_that_looks_like_a_correction_can_be_added_or_left_out(keeper):
    file = AGAIN["a corrected score"][0]
    assert [keeper.upload(file, changes=one)["added"] for one in ("skip", "add")] == [0, 1]
    assert keeper.totals()["Aki"] == 42_400 + 11_000


def test_an_undone_import_takes_its_members_and_can_be_done_again(keeper):
    keeper.post(f"{keeper.club}/slips", **slip(30_000, 30_000, 30_000, 30_000))
    keeper.undo()
    assert (keeper.totals(), list(keeper.members())) == (dict.fromkeys(NAMES, 0), NAMES)
    keeper.upload(CLEAN)
    assert (keeper.totals(), len(keeper.members())) == (CLEAN_TOTALS, 5)


def test_an_import_that_fails_part_way_shows_nothing(keeper, monkeypatch):
    file = HEADER + "2025-05-01,Aki,30000,Ben,30000,Fay,30000,Dan,30000"
    with monkeypatch.context() as patched, pytest.raises(Exception, match="nothing"):
        patched.setattr(imports, "_REPLACE", imports.text("SELECT nothing"))  # after the games are written
        keeper.upload(file)
    assert (keeper.get(keeper.club)["games"][0]["date"], len(keeper.members())) == ("2025-04-03", 5)
    assert (keeper.upload(file)["added"], keeper.get(keeper.club)["count"], len(keeper.members())) == (1, 3, 6)


def test_a_renamed_member_keeps_their_id_games_sheets_and_old_name(keeper):
    sheet, id = keeper.new_sheet(club=id_of(keeper.club)), keeper.members()["Aki"]["id"]
    keeper.edit("Aki", name="山田 太郎", country="JP", number="007", team="=Red")
    assert (keeper.members()["山田 太郎"]["id"], keeper.get(sheet)["names"][0]) == (id, "山田 太郎")
    assert keeper.counts(CLEAN) == keeper.counts(CLEAN.replace("Aki", "山田太郎")) == (0, 2, 0, 0)
    first = cells(keeper.export("standings"))[1]
    assert (first[1:4], first[-3:]) == (["山田 太郎", "2", "42400"], ["JP", "007", "'=Red"])
    keeper.edit("Ben", name="Aki")  # a name that has become free
    assert keeper.totals()["Aki"] == 9000


def test_two_members_are_joined_on_request_unless_they_have_met(keeper):
    eve = keeper.members()["Eve"]["id"]
    assert keeper.edit("Eve", name="cleo") == (409, "club-name-taken")
    assert keeper.edit("Eve", name="Aki", merge=True) == (400, "club-name-twice")
    assert keeper.totals() == CLEAN_TOTALS
    keeper.edit("Eve", name="Cleo", merge=True)
    assert keeper.totals() == {"Aki": 42_400, "Ben": 9000, "Cleo": -4200, "Dan": -47_200}
    page = keeper.get(f"{keeper.club}/members/{eve}")
    assert (page["member"]["name"], len(page["games"]), keeper.counts(CLEAN)) == ("Cleo", 2, (0, 2, 0, 0))


def test_a_slip_is_checked_and_a_typo_is_not_ranked(keeper):
    path, scores = f"{keeper.club}/slips", (40_000, 30_000, 30_000, 20_000)
    assert keeper.refusal("POST", path, **slip(40_000, 30_000, 30_000, 2000)) == (422, "csv-sum")
    assert keeper.refusal("POST", path, **slip(*scores, date="2025-02-30")) == (400, "club-date")
    assert keeper.refusal("POST", path, **slip(*scores, names=["Akki", *NAMES[1:]])) == (422, "club-not-member")
    assert keeper.totals() == CLEAN_TOTALS
    keeper.post(path, **slip(39_000, "30,000", 30_000, 20_000, sticks="1"))
    assert keeper.refusal("POST", path, **slip(*scores)) == (409, "club-slip-twice")
    assert keeper.totals()["Aki"] == 42_400 + 19_000


def test_a_game_keeps_its_own_rules_through_a_change_of_the_clubs_and_a_correction(keeper):
    keeper.new_sheet(ron(1, 0, 5), STOP, club=id_of(keeper.club))
    before = keeper.totals()
    keeper.ok("PUT", keeper.club, json={"name": "Fridays", "rules": {"preset": "mleague"}})
    assert keeper.refusal("PUT", keeper.club, name="x", rules={"preset": "tenhou-3p"}) == (400, "club-size")
    page = keeper.get(keeper.club)
    assert (page["name"], keeper.totals()) == ("Fridays", before)
    assert [game["other_rules"]["preset"] for game in page["games"]] == ["ema2008"] * 3
    keeper.ok("PUT", f"{keeper.club}/games/{page['games'][0]['number']}", json=slip(21_000, 39_000, 30_000, 30_000))
    assert keeper.totals()["Ben"] == before["Ben"] + 1000
    assert keeper.get("/api/club")["sheets"][0]["date"] == keeper.get(keeper.club)["games"][0]["date"] == "2025-05-01"
    assert keeper.get(keeper.club)["members"][0]["rates"] is not None


def test_a_penalty_corrects_a_game_that_has_only_results(web):
    keeper = Organiser(web)
    keeper.upload(AGAIN["results alone"][0])
    (game,) = keeper.get(keeper.club)["games"]
    lines = [{"name": one["name"], "result": str(one["result"])} for one in game["finishes"]]
    lines[0]["penalty"] = "20000"
    keeper.ok("PUT", f"{keeper.club}/games/{game['number']}", json={"date": game["date"], "lines": lines})
    assert keeper.totals() == {"Ben": -9000, "Aki": 11_000, "Dan": -7000, "Eve": -15_000}


def test_a_member_whom_an_undo_takes_away_is_not_shown_as_active(keeper, monkeypatch):
    page, idle_members = f"{keeper.club}/members/{keeper.members()['Eve']['id']}", imports._idle_members
    monkeypatch.setattr(imports, "_idle_members", lambda *given: keeper.get(page) and idle_members(*given))
    keeper.undo()
    assert keeper.get(page)["member"]["is_active"] is False


def test_a_season_has_its_days_its_least_games_and_its_best_results(keeper):
    keeper.post(f"{keeper.club}/slips", **slip(40_000, 30_000, 30_000, 20_000))
    season = keeper.post(f"{keeper.club}/seasons", name="Spring", since="2025-04-01", min_games=2, best=1)["id"]
    members = keeper.get(f"{keeper.club}?season={season}")["members"]
    assert [(one["rank"], one["name"], one["total"]) for one in members] == [
        (1, "Aki", 19_000),
        (2, "Ben", 11_000),
        (3, "Dan", -7000),
        (None, "Cleo", 0),
        (None, "Eve", -15_000),
    ]
    career = keeper.get(f"{keeper.club}/members/{members[0]['id']}?season={season}")
    assert [career["opponents"][0][field] for field in ("name", "games", "above", "below", "lead")] == [
        "Ben",
        2,
        1,
        0,
        19_000,
    ]
    assert keeper.refusal("GET", f"{keeper.club}?since=soon") == (400, "club-date")
    assert [keeper.get(f"{keeper.club}?until=2020-01-01")[field] for field in ("count", "has_games")] == [0, True]


def game_of(day, *names):
    return ClubGame(datetime.date(2025, 1, day), tuple(Finish(name, 0, at, 0) for at, name in enumerate(names, 1)))


def test_ratings_follow_tenhous_formula_from_before_the_season():
    games = [game_of(1, *"ABCD"), game_of(2, *"DEFA")]
    ratings = {one.name: one.ratings for one in club_standings(games, Season(datetime.date(2025, 1, 2)))}
    # The table's mean is 1,500 again, and it is the second game of both.
    assert ratings["D"] == [pytest.approx(1470 + 0.998 * (30 + 30 / 40))]
    assert ratings["A"] == [pytest.approx(1530 + 0.998 * (-30 - 30 / 40))]
    assert [one.rating for one in club_standings([game_of(1, *"ABC")])] == [1530, 1500, 1470]


def test_the_page_and_the_spreadsheet_round_a_half_alike(web):
    keeper = Organiser(web)
    rows = [
        f"2025-01-0{day},Aki,35,Ben,{30 if day <= 3 else 40},Cleo,25,Dan,{30 if day <= 3 else 20}"
        for day in range(1, 9)
    ]
    keeper.upload(HEADER + "\n".join(rows))
    aki = next(one for one in keeper.get(keeper.club)["members"] if one["name"] == "Aki")
    assert (aki["places"], aki["mean_place"]) == ([3, 5, 0, 0], 1.63)  # of 1.625
    assert next(row[5] for row in cells(keeper.export("standings")) if row[1] == "Aki") == "1.63"


def test_standings_are_worked_out_once_for_each_change(keeper, monkeypatch):
    calls = []
    monkeypatch.setattr(reports, "club_standings", lambda *given: calls.append(1) or club_standings(*given))
    assert [keeper.totals() for _ in range(3)] == [CLEAN_TOTALS] * 3
    keeper.edit("Aki", name="Akiko")
    assert (["Akiko" in keeper.totals() for _ in range(3)], len(calls)) == ([True] * 3, 2)


def test_a_large_club_is_read_in_another_process_and_listed_in_pages(web, monkeypatch):
    chance, keeper = random.Random(1), Organiser(web)
    moved = [100 * chance.randint(1, 300) for _ in range(queries.FEW_GAMES + 50)]
    rows = [
        f"{n},2025-01-{n % 28 + 1},A,{30_000 + one},B,30000,C,30000,D,{30_000 - one}" for n, one in enumerate(moved)
    ]
    for name in ("club_standings", "games_csv"):
        monkeypatch.setattr(reports, name, None)  # in this process
    assert keeper.upload("\n".join(["game," + HEADER, *rows]))["added"] == len(moved)
    assert keeper.totals()["A"] == sum(moved) + 9000 * len(moved)
    assert keeper.counts(keeper.export()) == (0, len(moved), 0, 0)
    assert keeper.request("POST", f"{keeper.club}/upload", content="x").json()["code"] == "csv-header"
    page, numbers = {"next": 0}, []
    while page["next"] is not None:
        page = keeper.get(f"{keeper.club}/games?skip={page['next']}")
        numbers += [game["number"] for game in page["games"]]
    assert len(numbers) == len(set(numbers)) == len(moved)


def test_the_export_of_a_full_club_with_the_longest_names_is_within_the_imports_limits():
    finishes = tuple(Finish("😀" * 40, -1_000_000, 4, -1_000_000) for _ in range(4))
    one, two = (len(games_csv([ClubGame(datetime.date(2025, 1, 1), finishes)] * count)) for count in (1, 2))
    assert one + (two - one + 4 * len("0000")) * MAX_GAMES <= grid.MAX_BYTES
    assert 4 * MAX_GAMES < grid.MAX_ROWS


@pytest.mark.parametrize("preset", ["ema2008", "mleague", "tenhou", "jpml"])
def test_a_clubs_own_export_goes_back_in_whatever_its_games_were(web, preset):
    keeper, other = Organiser(web, rules={"preset": preset}), Organiser(web, rules={"preset": "wrc"})
    draw = {"kind": "draw", "tenpai": [0, 1, 2], "riichi": [0, 1, 2]}
    for changes in [[draw], [draw], [ron(1, 0, 5), {"kind": "penalty", "offender": 1, "points": 30_000}]]:
        keeper.new_sheet(*changes, STOP, club=id_of(keeper.club))
    keeper.upload(AGAIN["results alone"][0])
    assert keeper.counts(keeper.export()) == (0, 4, 0, 0)
    other.upload(keeper.export())
    assert other.export() == keeper.export()


def test_a_released_club_keeps_apart_the_names_that_were_two_players(tmp_path):
    path = shutil.copyfile(Path(__file__).parents[1] / "stored" / "database-v1.sqlite", tmp_path / FILE_NAME)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        for old, new in [("Cleo", "山田太郎"), ("Dan", "山田 太郎")]:
            database.execute("UPDATE club_games SET finishes = replace(finishes, ?, ?)", (old, new))
    with open_site(tmp_path) as web:
        keeper = Organiser(web)
        keeper.cookie, keeper.club = Browser(web, AKI).cookie, f"/api/clubs/{CLUB}"
        assert list(keeper.totals().values()) == list(TOTALS.values())
        assert keeper.counts(keeper.export()) == (0, 3, 0, 0)
