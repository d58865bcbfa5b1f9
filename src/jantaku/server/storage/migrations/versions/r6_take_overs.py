"""The step at which a game was taken over."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, String

revision = "6"
down_revision = "5"


def upgrade() -> None:
    game = ForeignKey("games.id", ondelete="CASCADE", name="fk_take_overs_game")
    op.create_table(
        "take_overs", Column("game", String, game, primary_key=True), Column("step", Integer, nullable=False)
    )
