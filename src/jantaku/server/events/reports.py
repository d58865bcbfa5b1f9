"""An event's report as spreadsheets. These addresses and their columns are public."""

import io

from fastapi import APIRouter, Response
from sqlalchemy import Connection

from jantaku.club.events.report import Rows, game_rows, ranking_rows, team_rows
from jantaku.club.spreadsheet.writing import as_text, csv_file
from jantaku.server.site import TheStore, spending
from jantaku.server.storage import events

_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}
router = APIRouter(prefix="/event/{id}", dependencies=[spending("standings")])


@router.get("/report.csv")
def ranking(id: str, store: TheStore) -> Response:
    return _download("report.csv", id, store)


@router.get("/games.csv")
def games(id: str, store: TheStore) -> Response:
    return _download("games.csv", id, store)


@router.get("/report.xlsx")
def workbook(id: str, store: TheStore) -> Response:
    return _download("report.xlsx", id, store)


def _download(name: str, id: str, store: TheStore) -> Response:
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(store.read_in_worker(_file, id, name), media_type=_TYPES[name.partition(".")[2]], headers=headers)


def _file(connection: Connection, id: str, name: str) -> bytes:
    event = events.load(connection, id).event
    if name == "report.xlsx":
        return _workbook({"Ranking": ranking_rows(event), "Games": game_rows(event), "Teams": team_rows(event)})
    rows = ranking_rows(event) if name == "report.csv" else game_rows(event)
    return csv_file([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)


def _workbook(sheets: dict[str, Rows]) -> bytes:
    from openpyxl import Workbook  # slow to load, and seldom needed
    from openpyxl.styles import Font

    book, file = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([None if value == "" else value for value in row])
        for column in sheet.columns:
            column[0].font = Font(bold=True)
            width = 3 + max(len(str(cell.value or "")) for cell in column)
            sheet.column_dimensions[column[0].column_letter].width = width
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type = "s"  # or a name that begins with = would be a formula
        sheet.freeze_panes = "C2"
    book.save(file)
    return file.getvalue()
