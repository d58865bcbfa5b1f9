"""Progress in lessons and drills, and the summaries of games from which leaks are found."""

from alembic import op
from sqlalchemy import Boolean, Column, Float, Integer, String

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.create_table(
        "finished_lessons",
        Column("player", String, primary_key=True),
        Column("lesson", String, primary_key=True),
        Column("finished", Float, nullable=False),
    )
    op.create_table(
        "drill_answers",
        Column("player", String, primary_key=True),
        Column("drill", String, primary_key=True),
        Column("seed", Integer, primary_key=True),
        Column("answered", Float, nullable=False),
        Column("is_right", Boolean, nullable=False),
    )
    op.create_table(
        "cards",
        Column("player", String, primary_key=True),
        Column("position", String, primary_key=True),
        Column("played", String, nullable=False),
        Column("category", String, nullable=False),
        Column("loss", Float, nullable=False),
        Column("due", Float),
        Column("answered", Float),
        Column("stability", Float),
        Column("difficulty", Float),
        Column("is_dropped", Boolean, nullable=False),
    )
    op.create_table(
        "own_names",
        Column("player", String, primary_key=True),
        Column("name", String, primary_key=True),
    )
    op.create_table(
        "game_summaries",
        Column("player", String, primary_key=True),
        Column("source", String, primary_key=True),
        Column("made_by", String, nullable=False),
        Column("names", String, nullable=False),
        Column("seat", Integer),
        Column("summary", String),
        Column("problem", String),
    )
