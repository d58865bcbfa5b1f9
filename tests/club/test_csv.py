import csv
import datetime
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jantaku import Rules
from jantaku.club.names import name_key, tidy_name
from jantaku.club.spreadsheet.grid import MAX_BYTES
from jantaku.club.spreadsheet.reading import read_games
from jantaku.club.spreadsheet.refusals import PROBLEMS, CsvError
from jantaku.club.spreadsheet.writing import games_csv, standings_csv
from jantaku.club.standings import ClubGame, Finish, club_standings

HEADER = "date,player 1,score 1,player 2,score 2,player 3,score 3,player 4,score 4\n"
FIRST = "2025-03-14,Aki,52400,Ben,31000,Cleo,37800,Dan,-1200\n"
SECOND = "2025-04-03,Ben,35000,Aki,35000,Dan,26000,Eve,24000\n"
CLEAN = HEADER + FIRST + SECOND
LONG = """game,date,player,score
1,2025-03-14,Aki,52400
1,2025-03-14,Ben,31000
1,2025-03-14,Cleo,37800
1,2025-03-14,Dan,-1200
2,2025-04-03,Ben,35000
2,2025-04-03,Aki,35000
2,2025-04-03,Dan,26000
2,2025-04-03,Eve,24000
"""
WITH_RESULTS = "game,date,player,score,place,result,bot\n" + "".join(
    f"1,2025-03-14,{row}\n"
    for row in ["A,40000,1,50000,", "B,30000,2,10000,", "C,20000,3,-20000,", "D,10000,4,-40000,"]
)


def read(text, order=None, preset="ema2008"):
    data = text if isinstance(text, bytes) else text.encode()
    return [one.game for one in read_games(data, Rules.preset(preset), order).games]


def cells(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def test_places_and_uma_are_worked_out():
    first, second = read(CLEAN)
    assert first.date == datetime.date(2025, 3, 14)
    assert [(one.name, one.place, one.result) for one in first.finishes] == [
        ("Aki", 1, 31_400),
        ("Ben", 3, -2000),
        ("Cleo", 2, 10_800),
        ("Dan", 4, -40_200),
    ]
    assert [(one.place, one.result) for one in second.finishes] == [(1, 11_000), (1, 11_000), (3, -7000), (4, -15_000)]


@pytest.mark.parametrize("last", [3, 4])
def test_the_place_after_a_tie_may_be_written_either_way(last):
    (game,) = read(f"game,date,player,place,result\n1,2025-03-14,A,1,50\n,,B,2,-5\n,,C,2,-5\n,,D,{last},-40")
    assert [one.place for one in game.finishes] == [1, 2, 2, 4]


SAME = {
    "a row a player": LONG,
    "merged cells": LONG.replace("\n1,2025-03-14,B", "\n,,B").replace("\n2,2025-04-03,E", "\n,,E"),
    "Windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "semicolons": CLEAN.replace(",", ";").replace("52400", "52.400").replace("31000", "31000,00"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " , "),
    "a title": "Spring league, 2025\n\n" + CLEAN,
    "blank rows": HEADER + "\n" + FIRST + ",,,,,,,,\n" + SECOND + "\n\n",
    "a repeated header": HEADER + FIRST + HEADER + SECOND,
    "notes": "notes," + HEADER + '"late,\nagain",' + FIRST + "," + SECOND,
    "grouped digits": CLEAN.replace("52400", '"52,400"').replace("31000", "31\u202f000").replace("-1200", "−1'200"),
    "an accountant's minus": CLEAN.replace("-1200", '"(1,200)"'),
    "Japanese": "日付,東家,点数,南家,点数,西家,点数,北家,点数\n"
    + FIRST.replace("2025-03-14", "2025年3月14日").replace("-1200", "▲１２００")
    + SECOND,
    "winds": "Date,East,Points,South,Points,West,Points,North,Points\n" + FIRST + SECOND,
    "day first": CLEAN.replace("2025-03-14", "14.03.2025").replace("2025-04-03", "3.4.2025"),
    "month first": CLEAN.replace("2025-03-14", "3/14/2025 7:30 PM").replace("2025-04-03", "4/3/2025"),
    "a short year": CLEAN.replace("2025-03-14", "3/14/25").replace("2025-04-03", "4/3/25"),
    "Excel's Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "a totals row": CLEAN + "Total,,87400,,66000,,63800,,22800\n",
    "a row of sums": CLEAN + ",,87400,,66000,,63800,,22800\n",
    "a total below the players": LONG + ",,合計,240000\n",
    "a player's row twice": LONG + "2,2025-04-03,Dan,26000\n",
    "a game still to come": CLEAN + "2025-05-01\n",
    "seat letters": "Date,E Player,E Pts,Player S,Pts S,W Name,W pts,N,N Points\n" + FIRST + SECOND,
    "thousands": HEADER + "2025-03-14,Aki,52.4,Ben,31,Cleo,37.8,Dan,▲1.2\n" + SECOND.replace("000", ""),
    "seats out of order": "game,date,player,score,seat\n"
    + "".join(f"{LONG.split()[row]},{'東南西北'[(row - 1) % 4]}\n" for row in (4, 3, 2, 1, 6, 5, 8, 7)),
    "named months": CLEAN.replace("2025-03-14", "14-Mar-25").replace("2025-04-03", '"April 3, 2025"'),
}


@pytest.mark.parametrize("form", SAME)
def test_a_file_as_people_save_it_reads_like_a_clean_one(form):
    assert read(SAME[form]) == read(CLEAN)


BAD = [
    ("size", 0, b" " * (MAX_BYTES + 1)),
    ("encoding", 0, CLEAN.replace("Aki", "秋").encode("shift-jis")),
    ("rows", 0, HEADER + "x\n" * 100_000),
    ("workbook", 0, b"PK\x03\x04 and no more"),
    ("workbook", 0, b"\xd0\xcf\x11\xe0"),
    ("header", 0, FIRST + SECOND),
    ("header", 0, ""),
    ("empty", 0, HEADER),
    ("quotes", 2, CLEAN.replace("Cleo", '"Cleo')),
    ("column-twice", 1, CLEAN.replace("score 2", "score 1")),
    ("column-missing", 2, "League\n" + CLEAN.replace("score 4", "remark")),
    ("cells", 3, CLEAN.replace("26000", "26,000")),
    ("name", 3, CLEAN.replace("Eve", "")),
    ("name-twice", 9, LONG.replace("Eve", "AKI")),
    ("players", 3, CLEAN.replace(",Eve,24000", "")),
    ("points", 3, CLEAN.replace("26000", "26k")),
    ("points", 2, CLEAN.replace("52400", "52.4")),
    ("points", 3, HEADER + "2025-03-14,A,52.4,B,31,C,37.8,D,-1.2\n2025-03-14,A,30,B,30,C,3O,D,30"),
    ("date", 3, CLEAN.replace("04-03", "02-30")),
    ("date-order", 3, CLEAN.replace("2025-04-03", "03/04/2025")),
    ("sum", 4, HEADER + FIRST + "\n" + SECOND.replace("26000", "62000")),
    ("hundreds", 8, LONG.replace("26000", "26050")),
    ("zero-sum", 2, HEADER + "2025-03-14,A,30000,B,10000,C,-10000,D,-30000"),
    ("zero-sum", 2, HEADER + "2025-03-14,A,1.5,B,0.5,C,-0.5,D,-1.5"),  # too close to hold any uma
    ("penalty", 3, LONG.replace("score", "score,chombo").replace("31000", "31000,1")),
    ("sticks", 2, HEADER.replace("\n", ",sticks\n") + FIRST.replace("\n", ",500\n")),
    ("seat", 3, LONG.replace("score", "score,seat").replace("00\n", "00,East\n")),
    ("date-order", 2, HEADER + FIRST.replace("2025-03-14", "25/03/14")),
    ("results", 2, WITH_RESULTS.replace("-40000", "40000")),
    ("places", 3, WITH_RESULTS.replace("30000,2", "30000,3")),
    ("places", 3, WITH_RESULTS.replace("30000,2", "25000,3").replace("20000,3", "25000,3")),
    ("places", 3, "game,date,player,place,result\n1,2025-03-14,A,1,50\n,,B,3,10\n,,C,3,-20\n,,D,4,-40"),
    ("bot", 5, WITH_RESULTS.replace("-40000,", "-40000,maybe")),
]


@pytest.mark.parametrize(("reason", "row", "text"), BAD, ids=[case[0] for case in BAD])
def test_a_bad_row_is_named(reason, row, text):
    with pytest.raises(CsvError) as refused:
        read(text)
    assert (refused.value.reason, refused.value.row) == (reason, row)
    assert str(refused.value).startswith(f"row {row}: " * bool(row) + PROBLEMS[reason].partition("{")[0])


def test_a_game_that_lacks_players_names_those_that_it_has():
    with pytest.raises(CsvError, match=r"row 2: .* this game has 3 \(Aki, Ben, Cleo\)"):
        read(LONG.replace("1,2025-03-14,Dan", "11,2025-03-14,Dan"))


def test_the_manuals_files_hold_the_same_game(examples):
    assert [read(text) for text in examples] == [read(HEADER + FIRST)] * 2


def test_spellings_of_one_name_are_one_player():
    games = read(CLEAN.replace("Aki", "Jo O'Neil", 1).replace("Aki", " JO  O’Neil"))
    assert {member.name: member.games for member in club_standings(games)}["Jo O'Neil"] == 2


def test_an_ambiguous_date_takes_the_order_that_is_given():
    text = HEADER + FIRST.replace("2025-03-14", "03/04/2025")
    assert [read(text, order)[0].date.month for order in ("day-first", "month-first")] == [4, 3]


def test_stated_results_are_kept_whatever_the_rules_were():
    assert [one.result for one in read(WITH_RESULTS)[0].finishes] == [50_000, 10_000, -20_000, -40_000]


def test_three_players():
    (game,) = read(
        "date,player 1,score 1,player 2,score 2,player 3,score 3\n2025-03-14,A,50000,B,35000,C,20000", None, "tenhou-3p"
    )
    assert [one.result for one in game.finishes] == [45_000, -5000, -40_000]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-2+3", "@SUM(A1)", "＝1+1"])
def test_a_name_like_a_formula_stays_text_in_both_exports(name):
    games = read(CLEAN.replace("Aki", name))
    assert cells(games_csv(games))[1][2] == cells(standings_csv(club_standings(games), 4, {}))[1][1] == "'" + name


def test_the_standings_export():
    first = cells(standings_csv(club_standings(read(CLEAN)), 4, {}))[1]
    assert ",".join(first) == "1,Aki,2,42400,21200,1.25,2,0,0,0,0,,,,1549,,,"


names = st.text(st.sampled_from("=+-@'\",;\t|\n aZ東😀"), min_size=1, max_size=8).map(tidy_name).filter(bool)


@given(st.lists(names, min_size=4, max_size=4, unique_by=name_key), st.booleans())
def test_exported_games_import_unchanged(names, is_bot):
    scores = [(40_000, 1, 19_000), (30_000, 2, 0), (30_000, 2, 0), (20_000, 4, -39_000)]
    finishes = [Finish(name, *rest, is_bot=is_bot and rest[1] == 4) for name, rest in zip(names, scores, strict=True)]
    games = [ClubGame(datetime.date(2025, 3, 14), tuple(finishes))] * 2
    assert read(games_csv(games)) == games


@given(st.integers(0, len(CLEAN)), st.integers(0, 3), st.text(',;"\n\0-.0 9é²٣', max_size=3))
def test_a_damaged_file_is_refused_or_still_adds_up(place, cut, put):
    try:
        games = read(CLEAN[:place] + put + CLEAN[place + cut :])
    except CsvError as error:
        assert str(error)
    else:
        assert [sum(one.score for one in game.finishes) for game in games] == [120_000, 120_000]
