"""Games in the database.

Finished deals are kept as facts, in a record that opens without being judged again. Only the deal in play is kept
as its start, its wall and its moves, for the referee to take up after a restart.
"""

import gzip
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import Connection, delete, insert, select, update

from jantaku.game.events import DealEnded, GameEnded
from jantaku.game.standings import standings
from jantaku.game.tally import tally
from jantaku.records import Record, write_record
from jantaku.scoring.payments import STICK
from jantaku.server.storage.columns import stored_record
from jantaku.server.storage.damage import Damaged, decoding
from jantaku.server.storage.tables import games, moves, seats

Move = tuple[int, str]  # a seat, and an action as text
_ADD_MOVE = insert(moves)


@dataclass(frozen=True)
class Seating:
    seat: int
    player: str | None  # None for a bot
    name: str

    @property
    def is_bot(self) -> bool:
        return self.player is None


@dataclass(frozen=True)
class Opening:
    """Where a game begins that one person takes over."""

    seat: int
    step: int  # of the deal, from 1
    record: Record  # one deal, as it was dealt
    moves: list[Move]


@dataclass(frozen=True)
class SavedGame:
    id: str
    secret: str
    seats: list[Seating]
    record: Record  # until it has standings, its last deal is the one in play, as it was dealt
    moves: list[Move]  # of the deal in play
    was_stopped: bool = False  # by agreement or by a time limit: its record has whole deals, and no standings

    @property
    def is_over(self) -> bool:
        return self.was_stopped or self.record.final is not None

    def ending(self) -> GameEnded:
        """Of a game that is over."""
        last = self.record.events[-1]
        if isinstance(last, DealEnded):
            start = self.record.deals[-1].start.position
            sticks = start.sticks + (sum(start.scores) - sum(last.scores)) // STICK
            last = GameEnded(standings(last.scores, sticks, [0] * len(self.seats), self.record.rules))
        assert isinstance(last, GameEnded)
        return last


def is_running(connection: Connection, game: str) -> bool:
    return connection.scalar(select(games.c.finished.is_(None)).where(games.c.id == game)) is True


def remove(connection: Connection, game: str) -> None:
    """Its seats, its moves and its room go with it."""
    connection.execute(delete(games).where(games.c.id == game))


def record_of(connection: Connection, game: str) -> Record:
    """It holds every hidden tile, so show it only once the game is over, and only to its players."""
    with decoding("games", game):
        return stored_record(connection.execute(select(games.c.record).where(games.c.id == game)).scalar_one())


def add(connection: Connection, game: SavedGame, is_taken_over: bool = False) -> None:
    row = {"id": game.id, "preset": game.record.rules.name, "secret": game.secret, "started": time.time()}
    connection.execute(insert(games).values(row | _progress(game) | {"taken_over": is_taken_over}))
    rows = [{"game": game.id, "seat": one.seat, "player": one.player, "name": one.name} for one in game.seats]
    connection.execute(insert(seats), rows)
    replace_moves(connection, game.id, game.moves)


def add_moves(connection: Connection, game: str, first: int, made: Sequence[Move]) -> None:
    rows = [
        {"game": game, "number": number, "seat": seat, "action": action}
        for number, (seat, action) in enumerate(made, first)
    ]
    connection.execute(_ADD_MOVE, rows)


def replace_moves(connection: Connection, game: str, made: Sequence[Move]) -> None:
    connection.execute(delete(moves).where(moves.c.game == game))
    if made:
        add_moves(connection, game, 0, made)


def advance(connection: Connection, game: SavedGame) -> None:
    """Moves the deal that was in play into the record."""
    connection.execute(update(games).where(games.c.id == game.id).values(_progress(game)))
    replace_moves(connection, game.id, [])
    if game.is_over:
        for standing, counts in zip(game.ending().standings, tally(game.record.events, len(game.seats)), strict=True):
            seat = update(seats).where(seats.c.game == game.id, seats.c.seat == standing.seat)
            finish = {name: getattr(standing, name) for name in ("place", "score", "uma", "result")}
            connection.execute(seat.values(finish | asdict(counts)))


def reseat(connection: Connection, game: SavedGame, seat: int) -> None:
    """A person has taken over from a bot."""
    one = game.seats[seat]
    connection.execute(update(games).where(games.c.id == game.id).values(_progress(game)))
    connection.execute(
        update(seats).where(seats.c.game == game.id, seats.c.seat == seat).values(player=one.player, name=one.name)
    )


def load(connection: Connection, game: str) -> SavedGame:
    secret, finished = connection.execute(select(games.c.secret, games.c.finished).where(games.c.id == game)).one()
    seated = connection.execute(select(seats).where(seats.c.game == game).order_by(seats.c.seat))
    seatings = [Seating(one.seat, one.player, one.name) for one in seated]
    made = connection.execute(select(moves).where(moves.c.game == game).order_by(moves.c.number)).all()
    if missing := [number for number, one in enumerate(made) if one.number != number]:
        raise Damaged("games", game, f"move {missing[0]} of the deal in play is missing")
    record = record_of(connection, game)
    if len(seatings) != record.rules.players:
        raise Damaged("games", game, "a seat is missing")
    was_stopped = finished is not None and record.final is None
    return SavedGame(game, secret, seatings, record, [(one.seat, one.action) for one in made], was_stopped)


def _progress(game: SavedGame) -> dict[str, object]:
    now = time.time()
    return {
        "updated": now,
        "finished": now if game.is_over else None,
        "record": gzip.compress(write_record(game.record)),
    }
