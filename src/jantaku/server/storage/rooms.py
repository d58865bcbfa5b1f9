"""What a room keeps besides its own row: the games played in it, and its players' toggles."""

import time
from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import Column, Connection, ForeignKey, Integer, String, Table, func, insert, or_, select, type_coerce

from jantaku.server import limits
from jantaku.server.messages import Toggles
from jantaku.server.storage.columns import JsonOf
from jantaku.server.storage.damage import readable_rows
from jantaku.server.storage.tables import games, metadata, rooms, seats

room_games = Table(
    "room_games",
    metadata,
    Column("game", String, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("room", String, ForeignKey("rooms.id", ondelete="CASCADE"), nullable=False, index=True),
)

seat_toggles = Table(
    "seat_toggles",
    metadata,
    Column("game", String, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("deal", Integer, nullable=False),  # in which they were set, from 0
    Column("toggles", JsonOf(Toggles), nullable=False),
)

SavedToggles = dict[int, tuple[int, Toggles]]  # the deal and the toggles, by seat


@dataclass(frozen=True)
class Finish:
    """How a person did in one game."""

    name: str
    place: int
    result: int


def add_game(connection: Connection, room: str, game: str) -> None:
    connection.execute(insert(room_games).values(room=room, game=game))


def finishes_in(connection: Connection, room: str) -> dict[str, list[Finish]]:
    """By person, in the order that the room's games were played."""
    query = (
        select(seats.c.player, seats.c.name, seats.c.place, seats.c.result)
        .select_from(room_games.join(games).join(seats))
        .where(room_games.c.room == room, seats.c.player.is_not(None), seats.c.place.is_not(None))
        .order_by(games.c.started)
    )
    found = defaultdict(list)
    for player, *finish in connection.execute(query):
        found[player].append(Finish(*finish))
    return dict(found)


def save_toggles(connection: Connection, game: str, seat: int, deal: int, toggles: Toggles) -> None:
    row = {"game": game, "seat": seat, "deal": deal, "toggles": toggles}
    connection.execute(insert(seat_toggles).prefix_with("OR REPLACE").values(row))


def load_toggles(connection: Connection, game: str) -> SavedToggles:
    rows, _ = readable_rows(connection, select(seat_toggles).where(seat_toggles.c.game == game), seat_toggles.c.game)
    return {row.seat: (row.deal, row.toggles) for row in rows}


def rooms_to_return_to(connection: Connection, player: str) -> list[str]:
    """Those with a game of the player's in play, and those for friends that they host or sit in, if used of late."""
    is_member = func.instr(type_coerce(rooms.c.members, String), player) > 0
    playing = (
        select(rooms.c.id)
        .select_from(rooms.join(games).join(seats))
        .where(seats.c.player == player, games.c.finished.is_(None))
    )
    shared = (
        select(rooms.c.id)
        .select_from(rooms.outerjoin(games))
        .where(rooms.c.used > time.time() - limits.LOBBY_SECONDS, ~rooms.c.solo, is_member | (rooms.c.host == player))
        .where(
            or_(
                games.c.finished.is_(None),
                rooms.c.back.is_(None) & (func.max(games.c.finished, rooms.c.used) > time.time() - limits.EVENING),
            )
        )
    )
    return list(connection.scalars(playing.where(is_member).union(shared)))
