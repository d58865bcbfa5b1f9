"""A room keeps all its games and its players' toggles, and may be an event's table."""

from alembic import op
from sqlalchemy import Column, Float, ForeignKey, Integer, String

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("rooms", Column("used", Float, nullable=False, server_default="0"))
    op.add_column("rooms", Column("back", String))
    op.add_column("rooms", Column("last_deal", Integer))
    op.create_index("ix_rooms_used", "rooms", ["used"])
    op.execute("UPDATE rooms SET used = coalesce((SELECT started FROM games WHERE id = rooms.game), created)")
    op.create_table(
        "room_games",
        Column("game", String, ForeignKey("games.id", ondelete="CASCADE", name="fk_room_games_game"), primary_key=True),
        Column(
            "room",
            String,
            ForeignKey("rooms.id", ondelete="CASCADE", name="fk_room_games_room"),
            nullable=False,
            index=True,
        ),
    )
    op.execute("INSERT INTO room_games SELECT game, id FROM rooms WHERE game IS NOT NULL")
    op.create_table(
        "seat_toggles",
        Column(
            "game", String, ForeignKey("games.id", ondelete="CASCADE", name="fk_seat_toggles_game"), primary_key=True
        ),
        Column("seat", Integer, primary_key=True),
        Column("deal", Integer, nullable=False),
        Column("toggles", String, nullable=False),
    )
