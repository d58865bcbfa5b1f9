"""A round at the online tables. A table's room opens once all its players have sat down.

POST /api/events/ID/sit    Ticket, a player's -> the room, or those who have yet to come
"""

import time

from fastapi import APIRouter
from sqlalchemy import Connection, delete, insert, select

from jantaku.club.events.event import Event, Score
from jantaku.club.events.refusals import EventError
from jantaku.rules import Rules
from jantaku.server.club.scene import Json
from jantaku.server.events.editing import refusing
from jantaku.server.events.links import Ticket, check_ticket, seat_of
from jantaku.server.rooms.registry import Rooms
from jantaku.server.rooms.routes import TheRooms
from jantaku.server.site import Caller, TheStore
from jantaku.server.storage import events, tables
from jantaku.server.storage.events import event_seats
from jantaku.server.storage.store import Store

router = APIRouter(prefix="/api/events/{id}")


@router.post("/sit")
async def sit(id: str, ticket: Ticket, store: TheStore, rooms: TheRooms, caller: Caller) -> Json:
    with refusing():
        room, rules, seats = await store.write(lambda connection: _sit(connection, id, ticket, caller))
    if waiting := [name for person, name in seats if not person]:
        return {"room": None, "waiting": waiting}
    await rooms.open_fixed(room, rules, seats, back=f"/event/{id}")
    return {"room": f"/room/{room}", "waiting": []}


async def hear(store: Store, rooms: Rooms, id: str) -> bool:
    """Takes the results of rooms that have finished, and calls time in the others. Returns whether there was news."""

    def read(connection: Connection) -> tuple[Event, dict[str, list[Score]]]:
        event = events.load(connection, id).event
        return event, _scores_by_room(connection, event)

    def write(connection: Connection) -> None:
        event, found = read(connection)
        for round, number, table in event.tables():
            if table.game in found:
                is_told = table.is_time_called or table.game in late
                event = event.with_table(round, number, scores=tuple(found[table.game]), is_time_called=is_told)
        events.save(connection, id, event)

    event, found = await store.read(read)
    untold = [table.game for *_, table in event.tables() if found.get(table.game) == [] and not table.is_time_called]
    late = untold if event.is_time_up(time.time()) else []
    if not late and not any(found.values()):
        return False
    for room in late:
        await rooms.stop_after(room, event.settings.extra_deals)
    await store.write(write)
    return True


def _sit(connection: Connection, id: str, ticket: Ticket, caller: str) -> tuple[str, Rules, list[tuple[str, str]]]:
    saved = events.load(connection, id)
    check_ticket(connection, id, ticket)
    event = saved.event
    round, number = seat_of(event, ticket.number)
    if ticket.round or not number or not event.round(round).is_online or event.table(round, number).scores:
        raise EventError("not-online")
    table = event.table(round, number)
    here = event_seats.c.event == id, event_seats.c.room == table.game
    people = {row.number: row.person for row in connection.execute(select(event_seats).where(*here))}
    if people.get(ticket.number) != caller:
        if connection.scalar(select(tables.rooms.c.id).where(tables.rooms.c.id == table.game)):
            raise EventError("other-browser")
        # A browser holds one seat, since it sees that seat's tiles.
        theirs = (event_seats.c.person == caller) | (event_seats.c.number == ticket.number)
        connection.execute(delete(event_seats).where(*here, theirs))
        connection.execute(insert(event_seats).values(event=id, room=table.game, number=ticket.number, person=caller))
        people = {one: person for one, person in people.items() if person != caller} | {ticket.number: caller}
    return table.game, saved.rules, [(people.get(one, ""), event.players[one].name) for one in table.players]


def _scores_by_room(connection: Connection, event: Event) -> dict[str, list[Score]]:
    """Of the rooms that have opened and whose result is awaited. Those still playing have none."""
    awaited = [table.game for round in event.rounds if round.is_online for table in round.tables if not table.scores]
    rooms, seats = tables.rooms.c, tables.seats.c
    query = select(rooms.id, seats.score, seats.place, seats.result).where(seats.game == rooms.game)
    found: dict[str, list[Score]] = {}
    for row in connection.execute(query.where(rooms.id.in_(awaited)).order_by(seats.seat)):
        found.setdefault(row.id, []).extend([Score(row.score, row.place, row.result)] if row.place else [])
    return found
