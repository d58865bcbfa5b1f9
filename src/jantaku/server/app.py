"""The application: its routers, its pages, and how errors are answered."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from jantaku.server import pages, recovery
from jantaku.server.club import routes as club
from jantaku.server.club import sheets
from jantaku.server.coach import routes as coach
from jantaku.server.events import routes as events
from jantaku.server.events.watch import Watch
from jantaku.server.guard import Guard, refusal_response
from jantaku.server.history import routes as history
from jantaku.server.league import routes as league
from jantaku.server.league.standings import KeptReports
from jantaku.server.learn import routes as learn
from jantaku.server.refusal import Refused
from jantaku.server.rooms import routes as rooms
from jantaku.server.rooms.registry import Rooms
from jantaku.server.site import Site
from jantaku.server.storage.people import joined_browsers
from jantaku.server.storage.store import Store

# Routes are tried one by one, so those that are asked for most come first.
_ROUTER = APIRouter()
_ROUTER.include_router(events.polled)
_ROUTER.include_router(sheets.polled)
for part in (pages, recovery, rooms, learn, history, coach, club, league, events):
    _ROUTER.include_router(part.router)
# FastAPI prepares routes when a request first passes them, and every table would wait a tenth of a second for that.
for route in _ROUTER.routes:
    route.matches({"type": "http", "method": "GET", "path": "/nowhere", "headers": []})


def create_app(site: Site, store: Store) -> FastAPI:
    """The application closes the store when it stops."""
    # On Windows the types come from the registry, where other programs leave ones that browsers refuse.
    for suffix, media_type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(media_type, suffix)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        await app.state.rooms.close()
        store.close()

    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.state.site, app.state.store, app.state.rooms = site, store, Rooms(site, store)
    app.state.watch = Watch(store, app.state.rooms)
    app.state.reports = KeptReports()
    with store.reading() as connection:
        app.state.people = joined_browsers(connection)
    app.mount("/static", StaticFiles(directory=pages.WEB))
    app.router.routes += _ROUTER.routes  # including them again would prepare each anew
    for kind in (Refused, RequestValidationError, HTTPException, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _answer_error)
    # A deal's replay is half a megabyte of steps, each much like the last, and becomes a fortieth of that.
    app.add_middleware(GZipMiddleware, minimum_size=100_000, compresslevel=6)
    app.add_middleware(Guard, site=site, people=app.state.people)
    return app


async def _answer_error(request: Request, error: Exception) -> Response:
    match error:
        case Refused():
            refused = error
        case RequestValidationError():
            refused = Refused.invalid(error.errors())
        case HTTPException(status_code=404) if "text/html" in request.headers.get("accept", ""):
            return pages.framed("missing.html", 404)  # a person has followed a wrong link
        case HTTPException(status_code=status):
            refused = Refused({404: "not-found", 408: "timeout"}.get(status, "bad-request"), str(error.detail), status)
        case ClientDisconnect():  # in the middle of an upload, and so nobody reads this
            refused = Refused("bad-request")
        case _:
            refused = Refused("broken")
    return refusal_response(refused)
