"""Where a person took over a game that others had begun, so that a review charges them with no earlier move."""

from sqlalchemy import Column, Connection, ForeignKey, Integer, String, Table, insert, select

from jantaku.records.model import MAX_EVENTS
from jantaku.server.storage.tables import games, metadata

take_overs = Table(
    "take_overs",
    metadata,
    Column("game", String, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("step", Integer, nullable=False),  # of the first deal, from 1
)


def add(connection: Connection, game: str, step: int) -> None:
    connection.execute(insert(take_overs).values(game=game, step=step))


def first_own_step(connection: Connection, game: str) -> int:
    """0 for a game that was not taken over. Where the step was not kept, it lies beyond the first deal."""
    step = connection.scalar(select(take_overs.c.step).where(take_overs.c.game == game))
    is_taken_over = connection.scalar(select(games.c.taken_over).where(games.c.id == game))
    return step or (MAX_EVENTS if is_taken_over else 0)
