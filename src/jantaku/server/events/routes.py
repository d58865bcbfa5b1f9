"""An event's routes. Whoever has its id may follow it. `desk`, `results`, `links`, `online` and `reports` list theirs.

GET    /api/events              those that the caller referees
POST   /api/events              NewEvent -> {id}
GET    /api/events/ID?stamp=N   the event: as it is now, or at least as new as that stamp
GET    /api/events/ID/pulse     its stamp and the server's time, for pages to poll
GET    /api/events/ID/role      whether the caller is a referee, and the owner
DELETE /api/events/ID           its owner's
"""

import gzip
import time

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from sqlalchemy import delete, select

from jantaku.club.events.event import Event, Settings
from jantaku.server import rights
from jantaku.server.club.members import checked_name
from jantaku.server.club.scene import Json
from jantaku.server.events import desk, links, online, reports, results
from jantaku.server.events.editing import delete_sheets
from jantaku.server.events.watch import Watch
from jantaku.server.messages import RulesChoice
from jantaku.server.scene import Model
from jantaku.server.site import Caller, TheSite, TheStore, spending
from jantaku.server.storage.events import columns, events
from jantaku.server.storage.tables import sheets

router = APIRouter()
polled = APIRouter()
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


@router.post("/api/events", dependencies=[spending("new sheets and clubs")])
def create(new: NewEvent, store: TheStore, site: TheSite, caller: Caller) -> Json:
    values = columns(Event(Settings(checked_name(new.name)))) | {"rules": site.rules_of(new.rules), "stamp": 0}
    with store.writing() as connection:
        return {"id": rights.create(connection, "events", caller, **values)}


@polled.get("/api/events/{id}/pulse")
async def pulse(id: str, request: Request) -> Response:
    watch: Watch = request.app.state.watch
    return JSONResponse({"stamp": await watch.stamp(id), "now": time.time()})


@polled.get("/api/events/{id}")
async def read(id: str, request: Request, stamp: int | None = None) -> Response:
    packed = await request.app.state.watch.scene(id, stamp)
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(packed, media_type="application/json", headers={"content-encoding": "gzip"})
    return Response(gzip.decompress(packed), media_type="application/json")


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
