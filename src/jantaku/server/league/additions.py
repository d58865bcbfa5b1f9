"""Adding to a club the games that were played outside it.

GET    /api/clubs/ID/candidates        the caller's latest online games and loose sheets that could be added
POST   /api/clubs/ID/games             Addition
"""

from itertools import groupby
from typing import Literal

from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import Column, Connection, Exists, func, select

from jantaku.club.standings import ClubGame, Finish, sheet_finishes
from jantaku.game.tally import Tally
from jantaku.rules import Rules
from jantaku.server import rights
from jantaku.server.club import games, members
from jantaku.server.club import store as db
from jantaku.server.club.store import Stored
from jantaku.server.league.scenes import Candidate
from jantaku.server.messages import Seated
from jantaku.server.refusal import Refused
from jantaku.server.scene import Model
from jantaku.server.site import Caller, TheStore
from jantaku.server.storage.damage import readable_rows
from jantaku.server.storage.games import record_of
from jantaku.server.storage.tables import club_games, seats, sheets
from jantaku.server.storage.tables import games as online

_OFFERED = 100  # the latest
router = APIRouter(prefix="/api/clubs/{club}")


class Addition(Model):
    source: Literal["online", "table"]
    id: str
    names: list[str] = Field(max_length=4)  # by seat, as the club knows them; a bot's is ignored
    add_members: bool = False


@router.get("/candidates")
def candidates(club: str, store: TheStore, caller: Caller) -> list[Candidate]:
    with store.reading() as connection:
        row = db.club_to_write(connection, club, caller)
        found = _online_games(connection, row, caller) + _loose_sheets(connection, row, caller)
    return sorted(found, key=lambda one: -one.time)[:_OFFERED]


@router.post("/games")
def add(club: str, addition: Addition, store: TheStore, caller: Caller) -> None:
    """A sheet's owner moves it into the club. Anyone else adds a copy of its result, which gives nobody a right."""
    id, is_online = addition.id, addition.source == "online"
    with store.reading() as connection:
        row = db.club_to_write(connection, club, caller)
        _check_offered(connection, row, addition, caller)
        game, rules = _online_game(connection, id) if is_online else _sheets_game(connection, id)
    if len(addition.names) != len(game.finishes):
        raise Refused("bad-request", "names: one is needed for each seat")
    names = [name for name, finish in zip(addition.names, game.finishes, strict=True) if not finish.is_bot]
    with store.writing() as connection:
        _check_offered(connection, db.club_to_write(connection, club, caller), addition, caller)
        people = members.resolve(connection, club, names, addition.add_members)
        if not is_online and rights.may(connection, "sheets", id, caller, "move"):
            db.update_sheet(connection, id, club=club, names=[one.name for one in people])
        else:
            game = ClubGame(game.date, games.with_members(game.finishes, people))
            games.add(connection, club, game, rules, addition.source, id)


def _check_offered(connection: Connection, club: Stored, addition: Addition, caller: str) -> None:
    if not (_online_games if addition.source == "online" else _loose_sheets)(connection, club, caller, addition.id):
        raise Refused("club-no-game", "that is not a game of yours that the club lacks", 404)


def _online_games(connection: Connection, club: Stored, caller: str, id: str | None = None) -> list[Candidate]:
    own = seats.alias()
    is_held = _is_held(club, online.c.id)
    size = select(func.count()).where(own.c.game == online.c.id).scalar_subquery()
    offered = select(online.c.id).where(online.c.id.in_(select(own.c.game).where(own.c.player == caller)))
    offered = offered.where(online.c.finished.is_not(None), ~online.c.taken_over, ~is_held, size == club.rules.players)
    if id is not None:
        offered = offered.where(online.c.id == id)
    latest = offered.order_by(online.c.started.desc()).limit(_OFFERED).correlate(None)
    query = select(seats, online.c.started).join(online).where(seats.c.game.in_(latest))
    rows = connection.execute(query.order_by(seats.c.game, seats.c.seat))
    return [
        _candidate("online", game, started, [Seated(name=one.name, is_bot=one.player is None) for one in seated])
        for (game, started), seated in groupby(rows, lambda row: (row.game, row.started))
    ]


def _loose_sheets(connection: Connection, club: Stored, caller: str, id: str | None = None) -> list[Candidate]:
    is_held = _is_held(club, sheets.c.id)
    query = select(sheets.c.id, sheets.c.created, sheets.c.names).where(
        rights.given_to("sheets", caller), sheets.c.club.is_(None), sheets.c.event.is_(None), sheets.c.is_over, ~is_held
    )
    query = query.order_by(sheets.c.created.desc()).limit(_OFFERED) if id is None else query.where(sheets.c.id == id)
    return [
        _candidate("table", sheet.id, sheet.created, [Seated(name=name, is_bot=False) for name in sheet.names])
        for sheet in readable_rows(connection, query, sheets.c.id)[0]
        if len(sheet.names) == club.rules.players
    ]


def _is_held(club: Stored, reference: Column[str]) -> Exists:
    return select(club_games.c.id).where(club_games.c.club == club.id, club_games.c.reference == reference).exists()


def _candidate(source: str, id: str, time: float, seated: list[Seated]) -> Candidate:
    return Candidate(source, id, time, db.day_of(time), seated)


def _online_game(connection: Connection, id: str) -> tuple[ClubGame, Rules]:
    rows = connection.execute(
        select(seats, online.c.started).join(online).where(online.c.id == id).order_by(seats.c.seat)
    ).all()
    finishes = tuple(
        Finish(
            *(one.name, one.score, one.place, one.result),
            Tally(one.deals, one.wins, one.deal_ins, one.riichis, one.calls),
            is_bot=one.player is None,
        )
        for one in rows
    )
    return ClubGame(db.day_of(rows[0].started), finishes), record_of(connection, id).rules


def _sheets_game(connection: Connection, id: str) -> tuple[ClubGame, Rules]:
    sheet = db.find(connection, sheets, id)
    if not sheet.reckoning.deals:
        raise Refused("club-no-deals", "no deal was played on that sheet")
    return ClubGame(db.day_of(sheet.created), sheet_finishes(sheet.names, sheet.reckoning)), sheet.rules
