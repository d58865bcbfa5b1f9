"""An event's routes. Whoever has its id may follow it. `desk`, `results`, `links`, `online` and `reports` list theirs.

GET    /api/events              those that the caller referees
POST   /api/events              NewEvent -> {id}
GET    /api/events/ID           the event
GET    /api/events/ID/pulse     its stamp and the server's time, for pages to poll
GET    /api/events/ID/role      whether the caller is a referee, and the owner
DELETE /api/events/ID           its owner's
"""

import asyncio
import gzip
import time

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection, delete, select

from jantaku.club.events.event import Event, Settings
from jantaku.server import rights
from jantaku.server.club import store as db
from jantaku.server.club.scene import Json
from jantaku.server.events import desk, links, online, reports, results
from jantaku.server.events.editing import delete_sheets
from jantaku.server.events.scene import packed_scene
from jantaku.server.messages import RulesChoice
from jantaku.server.refusal import Refused
from jantaku.server.rooms.routes import TheRooms
from jantaku.server.scene import Model
from jantaku.server.site import Caller, TheSite, TheStore
from jantaku.server.storage.events import columns, events
from jantaku.server.storage.tables import sheets

router = APIRouter()
for part in (desk, results, links, online, reports):
    router.include_router(part.router)


class NewEvent(Model):
    name: str
    rules: RulesChoice | None = None


@router.get("/api/events")
def mine(store: TheStore, caller: Caller) -> list[Json]:
    given = select(events.c.id, events.c.name).where(rights.given_to("events", caller))
    with store.reading() as connection:
        return [row._asdict() for row in connection.execute(given.order_by(events.c.created.desc()))]


@router.post("/api/events")
def create(new: NewEvent, request: Request, store: TheStore, site: TheSite, caller: Caller) -> Json:
    site.spend("new sheets and clubs", request)
    values = columns(Event(Settings(db.checked_name(new.name)))) | {"rules": site.rules_of(new.rules), "stamp": 0}
    with store.writing() as connection:
        return {"id": rights.create(connection, "events", caller, **values)}


@router.get("/api/events/{id}")
async def read(id: str, request: Request, store: TheStore) -> Response:
    stamp, _ = await store.read(lambda connection: _state(connection, id))
    packed = await asyncio.to_thread(packed_scene, store, id, stamp)
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(packed, media_type="application/json", headers={"content-encoding": "gzip"})
    return Response(gzip.decompress(packed), media_type="application/json")


@router.get("/api/events/{id}/pulse")
async def pulse(id: str, store: TheStore, rooms: TheRooms) -> Json:
    stamp, awaits_rooms = await store.read(lambda connection: _state(connection, id))
    if awaits_rooms:
        stamp += await online.hear(store, rooms, id)
    return {"stamp": stamp, "now": time.time()}


@router.get("/api/events/{id}/role")
def role(id: str, store: TheStore, caller: Caller) -> Json:
    with store.reading() as connection:
        held = rights.require(connection, "events", id, caller, "read")
    return {"is_referee": rights.allows("events", "write", held), "is_owner": rights.allows("events", "delete", held)}


@router.delete("/api/events/{id}")
def remove(id: str, store: TheStore, caller: Caller) -> None:
    with store.writing() as connection:
        rights.require(connection, "events", id, caller, "delete")
        delete_sheets(connection, list(connection.scalars(select(sheets.c.id).where(sheets.c.event == id))))
        rights.forget(connection, id)
        links.forget(connection, id)
        connection.execute(delete(events).where(events.c.id == id))


def _state(connection: Connection, id: str) -> tuple[int, bool]:
    row = connection.execute(select(events.c.stamp, events.c.awaits_rooms).where(events.c.id == id)).first()
    if row is None:
        raise Refused("event-unknown", "there is no such event", 404)
    return row.stamp, row.awaits_rooms
