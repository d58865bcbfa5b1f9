"""Reads a seating plan that was made elsewhere."""

import re
import unicodedata
from collections.abc import Container, Iterator, Sequence

from jantaku.club.names import name_key
from jantaku.club.seating.designs import Round
from jantaku.club.spreadsheet.grid import Line, read_grids

_ROUND = re.compile(r"(?:round|session|hanchan|第)\s*\d+\s*(?:回戦|[轮輪])?|\d+\s*回戦")
_TABLE = re.compile(r"(?:table|卓|桌)\s*\d+|\d+\s*[卓桌]")
_REMARK = re.compile(r"sitting out:|no repeats|\d+ repeats?\b|# |```")  # as the command prints, or a chat
_HEADINGS = {
    "round": r"round|session|hanchan|回戦|[轮輪]次?",
    "table": r"table|[卓桌]号?",
    "1": r"east|[東东]家?|(player|seat) ?1",
    "2": r"south|南家?|(player|seat) ?2",
    "3": r"west|西家?|(player|seat) ?3",
    "4": r"north|北家?|(player|seat) ?4",
}
_NUMBERED = re.compile(r"(?!#[A-Z])\D*\d{1,9}")  # but not a spreadsheet's error, such as #DIV/0!
_NUMBERS = re.compile(r"[\d\s,;|\-–\[\](){}\"]*")

REASONS = {
    "empty": "the plan has no tables",
    "unknown": "line {line}: {cell} is no player's number or name",
    "seats": "line {line}: a table has {size} players",
    "round": "line {line}: the round needs a number",
    "twice": "line {line}: {cell} would play twice in one round",
}


class PlanError(ValueError):
    def __init__(self, reason: str, **details: int | str) -> None:
        super().__init__(REASONS[reason].format(**details))
        self.reason, self.details = reason, details


def read_plan(text: str, names: Sequence[str | None], size: int) -> list[Round]:
    """A line holds a table or a whole round, from East. A player is a name, or a place in `names` counted from 1.

    A round ends at a heading such as "Round 2", or else where a player comes up again. None is a number not in use.
    """
    known = {str(player + 1): player for player, name in enumerate(names) if name is not None}
    known = {name_key(name): player for player, name in enumerate(names) if name} | known
    rounds: list[Round] = [[]]
    splits: list[tuple[int, str]] = []  # where only a player's return began a round
    has_headings = False
    for line, is_heading, cells in _lines(text, size, known):
        has_headings |= is_heading
        if is_heading and rounds[-1]:
            rounds.append([])
        labels, cells = cells[: len(cells) % size], cells[len(cells) % size :]
        if labels and not (cells and _are_labels(labels, rounds)):
            raise PlanError("seats", line=line, size=size)
        for nth, cell in enumerate(cells):
            if (player := known.get(cell.lstrip("0") if cell.isdecimal() else name_key(cell))) is None:
                raise PlanError("unknown", line=line, cell=cell[:60])
            if nth % size == 0:
                rounds[-1].append([])
            if any(player in table for table in rounds[-1]):
                if has_headings or player in rounds[-1][-1]:
                    raise PlanError("twice", line=line, cell=cell)
                rounds.append([rounds[-1].pop()])
                splits.append((line, cell))
            rounds[-1][-1].append(player)
    if not (rounds := [tables for tables in rounds if tables]):
        raise PlanError("empty")
    # A mistyped number would otherwise cut one round in two.
    for nth, tables in enumerate(rounds if splits else ()):
        if len(tables) < max(map(len, rounds)):
            line, cell = splits[min(nth, len(splits) - 1)]
            raise PlanError("twice", line=line, cell=cell)
    return rounds


def _lines(text: str, size: int, known: Container[str]) -> Iterator[tuple[int, bool, list[str]]]:
    """Each line's number, whether it heads a round, and its cells."""
    rows = read_grids(text.encode(errors="replace"), _column)[0].lines
    for nth, (_, cells) in enumerate(rows):
        columns = ["" if name_key(cell) in known else _column(cell) for cell in cells]  # someone may be "Player 1"
        if sorted(column for column in columns if column.isdecimal()) == [*"1234"[:size]]:
            above = [row for row in rows[:nth] if _ROUND.match(row[1][0].lower())]
            return _by_columns(above + rows[nth:], columns, size)
    return _free_lines(text)


def _column(heading: str) -> str:
    """A seat's number from 1, "round", "table", or nothing."""
    return next((column for column, words in _HEADINGS.items() if re.fullmatch(words, name_key(heading))), "")


def _by_columns(rows: list[Line], columns: list[str], size: int) -> Iterator[tuple[int, bool, list[str]]]:
    """Under headings, columns may come in any order, and so may rows that have their round and table."""
    tables, round = [], 0
    for number, cells in rows:
        row = dict(zip(columns, (unicodedata.normalize("NFKC", cell) for cell in cells), strict=False))
        if found := _NUMBERED.match(row.get("round", "")) or _ROUND.match(cells[0].lower()):
            round = int(re.sub(r"\D", "", found[0])[:9])  # a merged cell leaves the rows below it blank
        seats = [row.get(str(seat + 1), "") for seat in range(size)]
        if [*map(_column, cells)] != columns and not _REMARK.match(cells[0].lower()) and (any(cells[1:]) or not found):
            if not all(seats):
                raise PlanError("seats", line=number, size=size)
            if "round" in columns and not found and (row.get("round") or not round):
                raise PlanError("round", line=number)
            table = re.search(r"\d{1,9}", row.get("table", ""))
            tables.append((round, int(table[0]) if table and round else 0, number, seats))
    previous = 0
    for round, _, number, seats in sorted(tables):
        yield number, round != previous, [seat.removesuffix(".0") for seat in seats]
        previous = round


def _free_lines(text: str) -> Iterator[tuple[int, bool, list[str]]]:
    heading = None
    for number, line in enumerate(unicodedata.normalize("NFKC", text).lstrip("\ufeff").splitlines(), 1):
        line = line.strip()
        if _REMARK.match(line.lower()):
            continue
        is_heading = False
        if found := _ROUND.match(line.lower()):
            is_heading, heading, line = found[0] != heading, found[0], line[found.end() :].lstrip(" \t:,;")
        if found := _TABLE.match(line.lower()):
            line = line[found.end() :].lstrip(" \t:,;")
        if _NUMBERS.fullmatch(line):
            cells = re.findall(r"\d+", line)
        else:
            separator = next((mark for mark in "\t;|、" if mark in line), ",")
            cells = [cell for part in line.split(separator) if (cell := part.strip(' "'))]
        yield number, is_heading, cells


def _are_labels(labels: list[str], rounds: list[Round]) -> bool:
    """A spreadsheet's row may begin with the number of its table, or of its round and table."""
    here, following = [len(rounds), len(rounds[-1]) + 1], [len(rounds) + 1, 1]
    return any(labels == list(map(str, numbers[-len(labels) :])) for numbers in (here, following))
