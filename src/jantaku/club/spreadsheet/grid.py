"""The cells of a workbook, a CSV file or pasted text, as rows of strings."""

import csv
import datetime
import io
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import NamedTuple

from jantaku.club.spreadsheet.refusals import CsvError

MAX_BYTES = 16_777_216  # holds the export of a full club, with the longest names
MAX_UNPACKED = 40_000_000  # bytes of a workbook
MAX_ROWS = 100_000  # that are not blank
MAX_CELLS = 3_000_000
HEADER_WITHIN = 20  # rows: titles and notes may come first
WORKBOOK = b"PK\x03\x04"  # how one begins
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"  # .xls, or one with a password
_MAX_PARTS = 2000

Line = tuple[int, list[str]]  # a row's number, from 1, and its cells


class Grid(NamedTuple):
    name: str  # of a workbook's sheet
    lines: list[Line]  # without the blank rows, or the blank cells at a row's end


def read_grids(data: bytes, is_heading: Callable[[str], object] = bool) -> list[Grid]:
    """Each sheet of a workbook, or the one grid of a text. Raises CsvError.

    A text is split at the separator that gives one of its first rows the most headings.
    """
    if len(data) > MAX_BYTES:
        raise CsvError("size", most=MAX_BYTES // 2**20)
    if data.startswith(WORKBOOK):
        return _workbook(data)
    if data.startswith(_OLD_WORKBOOK):
        raise CsvError("workbook")
    try:
        text = data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig")
    except UnicodeDecodeError:
        raise CsvError("encoding") from None

    def headings(separator: str) -> int:
        first = islice(_records(text[:20_000], separator), HEADER_WITHIN)
        return max((sum(bool(is_heading(cell.strip())) for cell in cells) for _, cells in first), default=0)

    separator = max("\t,;|", key=headings)
    lines = _Limits().kept(_records(text, separator))
    for number, cells in lines:
        # An unclosed quote in a column of notes would swallow the rows below it.
        if any(line.count(separator) >= 3 for cell in cells if "\n" in cell for line in cell.split("\n")[1:]):
            raise CsvError("quotes", number)
    return [Grid("", lines)]


class _Limits:
    def __init__(self) -> None:
        self._rows = self._cells = 0

    def kept(self, records: Iterable[Line]) -> list[Line]:
        lines = []
        for number, cells in records:
            self._cells += len(cells) or 1
            cells = [cell.strip() for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                lines.append((number, cells))
                self._rows += 1
            if self._rows > MAX_ROWS or self._cells > MAX_CELLS:
                raise CsvError("rows", rows=MAX_ROWS, cells=MAX_CELLS)
        return lines


def _records(text: str, separator: str) -> Iterator[Line]:
    number = 0
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            yield number, cells
    except csv.Error:
        raise CsvError("quotes", number + 1) from None


def _workbook(data: bytes) -> list[Grid]:
    import openpyxl  # slow to load, and seldom needed

    limits, grids = _Limits(), []
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()  # no part is ever read past the size that it states
        if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise CsvError("unpacked", most=MAX_UNPACKED // 10**6)
        with (
            warnings.catch_warnings(action="ignore"),  # about styles and extensions
            closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book,
        ):
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs state too few rows
                rows = ([_text(value) for value in row] for row in sheet.iter_rows(values_only=True))
                grids.append(Grid(sheet.title, limits.kept(enumerate(rows, 1))))
    except CsvError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise CsvError("workbook") from None
    return grids


def _text(value: object) -> str:
    if isinstance(value, datetime.date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, float):
        return f"{round(value, 4):.12g}"  # a formula's 61.199999999
    return "" if value is None else str(value)
