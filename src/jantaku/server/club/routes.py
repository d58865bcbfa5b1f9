"""All the routes for real tables, and the one that lists the sheets and clubs that the caller was given."""

from fastapi import APIRouter
from sqlalchemy import String, select, type_coerce

from jantaku.server import rights
from jantaku.server.club import calculator, sharing
from jantaku.server.club import sheets as scoresheets
from jantaku.server.club.store import day_of
from jantaku.server.club.wire import ListedSheet, Mine, Named
from jantaku.server.site import Caller, TheStore
from jantaku.server.storage.damage import readable_rows
from jantaku.server.storage.tables import club_games, clubs, sheets

_PAGE = 50
router = APIRouter()
for part in (scoresheets, sharing, calculator):
    router.include_router(part.router)


@router.get("/api/club")
def mine(store: TheStore, caller: Caller, before: float | None = None) -> Mine:
    its_game = (club_games.c.club == sheets.c.club) & (club_games.c.reference == sheets.c.id)
    day = type_coerce(select(club_games.c.date).where(its_game).scalar_subquery(), String).label("date")
    listed = select(sheets.c.id, sheets.c.names, sheets.c.created, sheets.c.is_over, day)
    listed = listed.where(sheets.c.event.is_(None) | (sheets.c.owner != caller))  # an organiser has them at the desk
    listed = listed.where(rights.given_to("sheets", caller))
    if before:
        listed = listed.where(sheets.c.created < before)
    my_clubs = select(clubs.c.id, clubs.c.name).where(rights.given_to("clubs", caller))
    with store.reading() as connection:
        rows, damaged = readable_rows(connection, listed.order_by(sheets.c.created.desc()).limit(_PAGE), sheets.c.id)
        return Mine(
            sheets=[ListedSheet(row.id, row.names, str(row.date or day_of(row.created)), row.is_over) for row in rows],
            damaged=damaged,
            older=rows[-1].created if rows and len(rows) + len(damaged) == _PAGE else None,
            clubs=[Named(*club) for club in connection.execute(my_clubs.order_by(clubs.c.name))],
        )
