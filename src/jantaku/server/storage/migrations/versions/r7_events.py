"""Events, and a log of penalties and corrections."""

from alembic import op
from sqlalchemy import Boolean, Column, Float, ForeignKey, Integer, String

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.create_table(
        "events",
        Column("id", String, primary_key=True),
        Column("owner", String, nullable=False, index=True),
        Column("created", Float, nullable=False),
        Column("stamp", Integer, nullable=False),
        Column("awaits_rooms", Boolean, nullable=False),
        Column("name", String, nullable=False),
        Column("rules", String, nullable=False),
        Column("state", String, nullable=False),
    )
    op.create_table(
        "event_seats",
        Column("event", String, _part_of("events", "fk_event_seats_event"), primary_key=True),
        Column("room", String, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("person", String, nullable=False),
    )
    op.create_table(
        "notes",
        Column("id", Integer, primary_key=True),
        Column("sheet", String, _part_of("sheets", "fk_notes_sheet"), index=True),
        Column("event", String, _part_of("events", "fk_notes_event"), index=True),
        Column("created", Float, nullable=False),
        Column("by_referee", Boolean, nullable=False),
        Column("author", String, nullable=False),
        Column("reason", String, nullable=False),
        Column("note", String, nullable=False),
        sqlite_autoincrement=True,
    )
    for column in (Column("ended", Float), Column("event", String), Column("last_deal", Integer)):
        op.add_column("sheets", column)
    op.create_index("ix_sheets_event", "sheets", ["event"])


def _part_of(table: str, name: str) -> ForeignKey:
    return ForeignKey(f"{table}.id", name=name, ondelete="CASCADE")
