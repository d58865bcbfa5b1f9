"""Scoresheets and clubs in the database."""

import datetime
from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import Depends
from sqlalchemy import Connection, Row, Table, delete, func, insert, select, update

from jantaku.club.names import MAX_NAME, name_key, tidy_name
from jantaku.club.standings import ClubGame, sheet_finishes
from jantaku.server import rights
from jantaku.server.refusal import Refused
from jantaku.server.storage.damage import decoding
from jantaku.server.storage.tables import club_games, sheets

MAX_GAMES = 20_000  # in one club
Period = tuple[datetime.date, datetime.date]  # both days included
Stored = Row[Any]


def _period(since: datetime.date = datetime.date.min, until: datetime.date = datetime.date.max) -> Period:
    return since, until


ALWAYS = _period()
Season = Annotated[Period, Depends(_period)]  # as a request's query gives it


def checked_name(typed: str) -> str:
    if not 0 < len(name := tidy_name(typed)) <= MAX_NAME:
        raise Refused("club-name", f"a name has 1 to {MAX_NAME} characters", most=MAX_NAME)
    return name


def checked_names(typed: Sequence[str], count: int) -> list[str]:
    if len(typed) != count:
        raise Refused("club-players", f"this needs {count} players", count=count)
    names = [checked_name(name) for name in typed]
    for nth, name in enumerate(names):
        if name_key(name) in map(name_key, names[:nth]):
            raise Refused("club-name-twice", f"{name} would be in one game twice", name=name)
    return names


def create(connection: Connection, table: Table, owner: str, **values: object) -> str:
    return rights.create(connection, table.name, owner, **values)


def find(connection: Connection, table: Table, subject: str) -> Stored:
    with decoding(table.name, subject):
        row = connection.execute(select(table).where(table.c.id == subject)).first()
    if row is None:
        raise Refused("club-unknown", "there is no such scoresheet or club", 404)
    return row


def can_write(connection: Connection, row: Stored, player: str) -> bool:
    return rights.may(connection, "sheets" if hasattr(row, "club") else "clubs", row.id, player, "write")


def find_to_write(connection: Connection, table: Table, subject: str, player: str) -> Stored:
    rights.require(connection, table.name, subject, player, "write")
    return find(connection, table, subject)


def find_own(connection: Connection, table: Table, subject: str, player: str) -> Stored:
    rights.require(connection, table.name, subject, player, "delete")
    return find(connection, table, subject)


def update_sheet(connection: Connection, subject: str, **values: object) -> Stored:
    """The club's standings follow in the same transaction."""
    connection.execute(update(sheets).where(sheets.c.id == subject).values(stamp=sheets.c.stamp + 1, **values))
    row = find(connection, sheets, subject)
    is_its_game = club_games.c.reference == subject, club_games.c.club == row.club
    if row.club and row.is_over:
        game = ClubGame(datetime.date.fromtimestamp(row.created), sheet_finishes(row.names, row.reckoning))
        if not connection.execute(update(club_games).where(*is_its_game).values(finishes=game.finishes)).rowcount:
            add_games(connection, row.club, [game], "table", subject)
    elif row.club:
        connection.execute(delete(club_games).where(*is_its_game))
    return row


def add_games(
    connection: Connection, club: str, games: Sequence[ClubGame], source: str, reference: str | None = None
) -> None:
    held = connection.scalar(select(func.count()).where(club_games.c.club == club)) or 0
    if held + len(games) > MAX_GAMES:
        raise Refused("club-full", f"a club holds at most {MAX_GAMES} games", most=MAX_GAMES)
    about = {"club": club, "source": source, "reference": reference}
    if games:
        connection.execute(
            insert(club_games), [about | {"date": game.date, "finishes": game.finishes} for game in games]
        )


def games_of(connection: Connection, club: str, period: Period = ALWAYS) -> list[tuple[Stored, ClubGame]]:
    """In the order played."""
    held = select(club_games).where(club_games.c.club == club, club_games.c.date.between(*period))
    rows = connection.execute(held.order_by(club_games.c.date, club_games.c.id))
    return [(row, ClubGame(row.date, row.finishes)) for row in rows]
