"""Finds a grid's header, and what each column holds."""

import re
from typing import NamedTuple

from jantaku.club.spreadsheet.cells import plain
from jantaku.club.spreadsheet.grid import HEADER_WITHIN, Grid
from jantaku.club.spreadsheet.refusals import CsvError

_WORDS = {
    "game": "game gameid gameno gamenumber hanchan 对局 對局 対局 半庄 半荘 回戦 試合",
    "round": "round session 轮 轮次",
    "table": "table tbl 卓 桌 桌号",
    "date": "date day played 日期 日付 対局日",
    "sticks": "sticks riichisticks leftover leftoversticks kyoutaku kyotaku 供託 供托 立直棒",
    "seat": "seat wind 席 座席 座位",
    "player": "player name playername 玩家 姓名 选手 名前 氏名 選手 プレイヤー",
    "score": "score finalscore rawscore 点数 分数 得分 素点 持ち点",
    "points": "points pts pt ポイント 得点 スコア 积分",  # the score, unless another column holds that
    "result": "result 成绩 成績 结果 結果 収支",
    "place": "place rank 名次 顺位 順位 着順",
    "penalty": "penalty penalties chombo ペナルティ ペナルティー チョンボ 罚分",
    "bot": "bot",
}
OF_A_GAME = ("game", "round", "table", "date", "sticks")
SEATS = (
    ("1", "east", "e", "东", "東", "东家", "東家"),
    ("2", "south", "s", "南", "南家"),
    ("3", "west", "w", "西", "西家"),
    ("4", "north", "n", "北", "北家"),
)
_FIELDS = {word: field for field, words in _WORDS.items() for word in words.split()}

Column = tuple[str, int]  # a field, and the player that it is about, from 1; 0 for the whole row
_COLUMNS: dict[str, Column] = (
    {
        spelling: (field, seat)
        for seat, labels in enumerate(SEATS, 1)
        for label in labels
        for word, field in _FIELDS.items()
        if field not in OF_A_GAME
        # "Names" and "Scores" are not South's.
        for spelling in (label + word, "player" + label + word, *[word + label] * (label != "s"))
    }
    | {label: ("player", seat) for seat, labels in enumerate(SEATS, 1) for label in labels[1:]}
    | {f"p{seat}": ("player", seat) for seat in range(1, 5)}
    | {word: (field, 0) for word, field in _FIELDS.items()}
)


class Row(NamedTuple):
    number: int
    cells: dict[Column, str]

    def get(self, field: str, seat: int = 0) -> str:
        return self.cells.get((field, seat), "")


class Listing(NamedTuple):
    rows: list[Row]  # below the header
    columns: list[Column]
    unread: list[str]  # the other columns' headings


def column_of(heading: str) -> Column | None:
    word = re.sub(r"[\W_]", "", plain(heading[:100]))
    if spaced := re.fullmatch(r"(.+?)[\W_]+s\W*", plain(heading[:100])):  # as in "Score S"
        word = "s" + re.sub(r"[\W_]", "", spaced[1])
    return _COLUMNS.get(word)


def read_listing(grid: Grid) -> Listing:
    known = [sum(column_of(cell) is not None for cell in cells) for _, cells in grid.lines[:HEADER_WITHIN]]
    if max(known, default=0) < 2:
        raise CsvError("header")
    (header_row, headings), *lines = grid.lines[known.index(max(known)) :]
    columns = _columns(headings, header_row)
    rows = []
    for number, cells in lines:
        # In a text, the extra cell may be half of a number, and all after it would be in the wrong column.
        if len(cells) > len(columns) and not grid.name:
            raise CsvError("cells", number)
        if cells != headings:
            rows.append(Row(number, {column: cell for column, cell in zip(columns, cells, strict=False) if column}))
    unread = [heading for heading, column in zip(headings, columns, strict=True) if heading and not column]
    return Listing(rows, [column for column in columns if column], unread)


def _columns(headings: list[str], row: int) -> list[Column | None]:
    columns: list[Column | None] = []
    seat = 0
    for column in map(column_of, headings):
        if column and column[0] == "player":
            seat = column[1]
        elif column and column[0] not in OF_A_GAME and not column[1]:
            column = (column[0], seat)  # in "East, Score, South, Score" a score is the last named player's
        if column and column in columns:
            raise CsvError("column-twice", row, value=_label(column))
        columns.append(column)
    fields = {column[0] for column in columns if column}
    seats = sorted({column[1] for column in columns if column and column[1]})
    if seats and ("player", 0) in columns:
        raise CsvError("column-twice", row, value="player")
    if {"score", "points", "result"} <= fields:
        columns = [None if column and column[0] == "points" else column for column in columns]
    else:
        meaning = "result" if "score" in fields else "score"
        columns = [(meaning, column[1]) if column and column[0] == "points" else column for column in columns]
    points = "score" if "result" not in fields or fields & {"score", "points"} else "result"
    needed = [("date", 0), *((field, seat) for seat in seats or [0] for field in ("player", points))]
    if not seats and not fields & {"round", "table"}:
        needed.append(("game", 0))
    for column in needed:
        if column not in columns:
            raise CsvError("column-missing", row, value=_label(column))
    return columns


def _label(column: Column) -> str:
    return f"{column[0]} {column[1] or ''}".strip()
