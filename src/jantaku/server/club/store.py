"""Scoresheets and clubs in the database."""

import datetime
from typing import Any

from sqlalchemy import Connection, Row, Table, delete, select, update

from jantaku.club.standings import ClubGame, sheet_finishes
from jantaku.server import rights
from jantaku.server.club import games, members
from jantaku.server.refusal import Refused
from jantaku.server.storage.damage import decoding
from jantaku.server.storage.tables import club_games, clubs, sheets

Stored = Row[Any]


def day_of(time: float) -> datetime.date:
    """A game's date is the day on the server when it began, whoever looks at it."""
    return datetime.date.fromtimestamp(time)


def find(connection: Connection, table: Table, subject: str) -> Stored:
    with decoding(table.name, subject):
        row = connection.execute(select(table).where(table.c.id == subject)).first()
    if row is None:
        raise Refused("club-unknown", "there is no such scoresheet or club", 404)
    return row


def club_to_write(connection: Connection, club: str, player: str) -> Stored:
    rights.require(connection, "clubs", club, player, "write")
    return find(connection, clubs, club)


def update_sheet(connection: Connection, subject: str, **values: object) -> Stored:
    """The club's game follows in the same transaction. A sheet on which no deal was played does not count."""
    connection.execute(update(sheets).where(sheets.c.id == subject).values(stamp=sheets.c.stamp + 1, **values))
    row = find(connection, sheets, subject)
    if not row.club or not values.keys() & {"club", "names", "reckoning", "is_over"}:
        return row
    if row.is_over and row.reckoning.deals:
        people = members.resolve(connection, row.club, row.names, add=True)
        finishes = games.with_members(sheet_finishes(row.names, row.reckoning), people)
        its_game = update(club_games).where(club_games.c.reference == subject, club_games.c.club == row.club)
        if connection.execute(its_game.values(finishes=finishes)).rowcount:
            members.touch(connection, row.club)
        else:
            games.add(connection, row.club, ClubGame(day_of(row.created), finishes), row.rules, "table", subject)
    else:
        _drop_game(connection, row.club, subject)
    return row


def delete_sheet(connection: Connection, subject: str) -> None:
    """With its game in its club. It decodes nothing, so it serves for a damaged sheet too."""
    if club := connection.scalar(select(sheets.c.club).where(sheets.c.id == subject)):
        _drop_game(connection, club, subject)
    rights.forget(connection, subject)
    connection.execute(delete(sheets).where(sheets.c.id == subject))


def _drop_game(connection: Connection, club: str, sheet: str) -> None:
    its_game = delete(club_games).where(club_games.c.club == club, club_games.c.reference == sheet)
    if connection.execute(its_game).rowcount:
        members.touch(connection, club)
