"""Events in the database, and the log of penalties and corrections that they share with scoresheets."""

from functools import lru_cache
from typing import NamedTuple

import msgspec
from sqlalchemy import Boolean, Column, Connection, Float, ForeignKey, Integer, String, Table, select, update

from jantaku.club.events.event import Event
from jantaku.club.log import Note
from jantaku.rules import Rules
from jantaku.server.refusal import Refused
from jantaku.server.storage.columns import EveryOption, JsonOf
from jantaku.server.storage.damage import Damaged, decoding
from jantaku.server.storage.tables import PERSON, metadata

events = Table(
    "events",
    metadata,
    Column("id", String, primary_key=True),
    Column("owner", String, nullable=False, index=True, info=PERSON),
    Column("created", Float, nullable=False),
    Column("stamp", Integer, nullable=False),  # counts everything that a follower should see
    Column("awaits_rooms", Boolean, nullable=False),  # whether an online table has yet to finish
    Column("name", String, nullable=False),
    Column("rules", EveryOption, nullable=False),
    Column("state", String, nullable=False),  # an `Event` in JSON. Last, so that reading the stamp skips it
)

# Who has sat down at an online table.
event_seats = Table(
    "event_seats",
    metadata,
    Column("event", String, ForeignKey("events.id", ondelete="CASCADE"), primary_key=True),
    Column("room", String, primary_key=True),
    Column("number", Integer, primary_key=True),  # the player's start number
    Column("person", String, nullable=False, info=PERSON),
)

notes = Table(
    "notes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("sheet", String, ForeignKey("sheets.id", ondelete="CASCADE"), index=True),
    Column("event", String, ForeignKey("events.id", ondelete="CASCADE"), index=True),
    Column("created", Float, nullable=False),
    Column("by_referee", Boolean, nullable=False),  # the server's own finding, whatever name was typed
    Column("author", String, nullable=False),
    Column("reason", String, nullable=False),
    Column("note", JsonOf(Note), nullable=False),
    sqlite_autoincrement=True,
)


class Saved(NamedTuple):
    id: str
    owner: str
    stamp: int
    rules: Rules
    event: Event


class Place(NamedTuple):
    """Where in its event a sheet or a room is."""

    id: str
    event: Event
    round: int
    table: int


def load(connection: Connection, id: str) -> Saved:
    with decoding("events", id):
        row = connection.execute(select(events).where(events.c.id == id)).first()
        if row is None:
            raise Refused("event-unknown", "there is no such event", 404)
        return Saved(id, row.owner, row.stamp, row.rules, _parsed(row.state))


def place_of(connection: Connection, id: str, game: str) -> Place:
    with decoding("events", id):
        event = _parsed(connection.scalar(select(events.c.state).where(events.c.id == id)))
    for round, number, table in event.tables():
        if table.game == game:
            return Place(id, event, round, number)
    raise Damaged("events", id, f"it has no table for {game}")


def save(connection: Connection, id: str, event: Event, **values: object) -> None:
    connection.execute(
        update(events).where(events.c.id == id).values(stamp=events.c.stamp + 1, **columns(event), **values)
    )


def columns(event: Event) -> dict[str, object]:
    awaits = any(not table.scores for round in event.rounds if round.is_online for table in round.tables)
    return {"name": event.settings.name, "state": msgspec.json.encode(event).decode(), "awaits_rooms": awaits}


@lru_cache(8)
def _parsed(state: str) -> Event:
    """Every sheet of a hall reads its event at each entry. The text is the key, so no stale one is ever given."""
    return msgspec.json.decode(state, type=Event)
