"""Points and dates as spreadsheets write them."""

import datetime
import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from jantaku.club.spreadsheet.refusals import CsvError

DateOrder = Literal["day-first", "month-first", "year-first"]

_MONTHS = (
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
)
_POINTS = re.compile(r"([+-]?) ?(\d{1,7}|\d{1,3}([ ,.'’])\d{3}(?:\3\d{3})?)(?:[.,]0{1,2})?", re.ASCII)
_THOUSANDS = re.compile(r"([+-]?) ?(\d{1,3})(?:[.,](\d\d?))?", re.ASCII)
_TIME = re.compile(r"(?:,? |t)\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:z|utc|[+-]\d\d:?\d\d)?$")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)[日.]?|(\d\d)(\d\d))", re.ASCII)
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)", re.ASCII)
_NAMED_MONTH = re.compile(r"(?:[a-z]+day,? )?(?:(\d\d?)\.?[ -]([a-z]{3,})\.?|([a-z]{3,})\.? (\d\d?)),?[ -](\d{4}|\d\d)")


def plain(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).lower().split())


def read_points(cell: str, row: int) -> int:
    """Points are whole, so three digits after a dot or a comma can only be a thousands group."""
    if not (found := _POINTS.fullmatch(_signed(cell))):
        raise CsvError("points", row, value=cell)
    return int(found[1] + re.sub(r"\D", "", found[2]))


def is_in_full(cell: str) -> bool:
    """Whether it is a thousand points or more, and so not written in thousands."""
    return bool(_POINTS.fullmatch(text := _signed(cell))) and not _THOUSANDS.fullmatch(text)


def read_thousands(cell: str, row: int) -> int:
    """The points of a cell like +61.2."""
    if not (found := _THOUSANDS.fullmatch(_signed(cell))):
        raise CsvError("points", row, value=cell)
    return int(found[1] + found[2] + (found[3] or "").ljust(3, "0"))


def _signed(cell: str) -> str:
    text = plain(cell[:100]).removeprefix("±")
    return re.sub(r"^[−–▲△]", "-", f"-{text[1:-1]}" if text.startswith("(") and text.endswith(")") else text)


def date_order(cells: Iterable[str]) -> DateOrder | None:
    """The order that a file's dates prove, by a day above 12."""
    for cell in cells:
        if found := _YEAR_LAST.fullmatch(_without_time(cell)):
            if int(found[1]) > 12 and len(found[4]) == 4:  # 25/03/14 may begin with its year
                return "day-first"
            if int(found[3]) > 12:
                return "month-first"
    return None


def read_date(cell: str, row: int, order: DateOrder | None) -> datetime.date:
    text = _without_time(cell)
    year, month, day = "0", 0, 0
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, day = found[1], int(found[2] or found[4]), int(found[3] or found[5])
    elif found := _NAMED_MONTH.fullmatch(text):
        year, day, word = found[5], int(found[1] or found[4]), found[2] or found[3]
        month = next((number for number, name in enumerate(_MONTHS, 1) if name.startswith(word)), 0)
    elif found := _YEAR_LAST.fullmatch(text):
        year, first, second = found[4], int(found[1]), int(found[3])
        if order == "year-first" and len(year) == 2:
            year, month, day = found[1], second, int(year)
        elif order in ("day-first", "month-first") or (first == second and len(year) == 4):
            month, day = (first, second) if order == "month-first" else (second, first)
        else:
            raise CsvError("date-order", row, value=cell)
    try:
        date = datetime.date(int(year) + 2000 * (len(year) == 2), month, day)
    except ValueError:
        raise CsvError("date", row, value=cell) from None
    if not 1900 <= date.year < 2200:
        raise CsvError("date", row, value=cell)
    return date


def _without_time(cell: str) -> str:
    return _TIME.sub("", plain(cell[:100]))
