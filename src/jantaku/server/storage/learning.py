"""The tables of a person's progress in learning. Times are seconds since 1970."""

from sqlalchemy import Boolean, Column, Float, Integer, String, Table

from jantaku.server.storage.tables import PERSON, metadata

finished_lessons = Table(
    "finished_lessons",
    metadata,
    Column("player", String, primary_key=True, info=PERSON),
    Column("lesson", String, primary_key=True),
    Column("finished", Float, nullable=False),
)

drill_answers = Table(
    "drill_answers",
    metadata,
    Column("player", String, primary_key=True, info=PERSON),
    Column("drill", String, primary_key=True),
    Column("seed", Integer, primary_key=True),  # of the question, which counts once however often it is sent
    Column("answered", Float, nullable=False),
    Column("is_right", Boolean, nullable=False),
)

# A person's own mistakes.
cards = Table(
    "cards",
    metadata,
    Column("player", String, primary_key=True, info=PERSON),
    Column("position", String, primary_key=True),  # a position string
    Column("played", String, nullable=False),  # the action
    Column("category", String, nullable=False),
    Column("loss", Float, nullable=False),
    Column("due", Float),  # this and the next three are null until it is first answered
    Column("answered", Float),
    Column("stability", Float),  # as FSRS has them
    Column("difficulty", Float),
    Column("is_dropped", Boolean, nullable=False),
)

# The names under which a person plays in the files that they open.
own_names = Table(
    "own_names",
    metadata,
    Column("player", String, primary_key=True, info=PERSON),
    Column("name", String, primary_key=True),
)

# What leaks need of a review. All of it can be made again from the record.
game_summaries = Table(
    "game_summaries",
    metadata,
    Column("player", String, primary_key=True, info=PERSON),
    Column("source", String, primary_key=True),  # a game or an opened file
    Column("made_by", String, nullable=False),  # the versions of the summary's format and of the judge
    Column("names", String, nullable=False),  # JSON: a file's players
    Column("seat", Integer),  # null in a file that has none of the person's names
    Column("summary", String),  # JSON; null without a seat, or where the record cannot be reviewed
    Column("problem", String),  # why it cannot
)
