"""A club's standings. Each route takes ``season``, ``since`` and ``until``.

GET /api/clubs/ID                   the club, its standings and its latest games
GET /api/clubs/ID/members/NUMBER    one member's record
GET /club/ID/standings.csv          and games.csv. These two addresses are public
"""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic_core import to_json
from sqlalchemy import Connection, select

from jantaku.server import rights
from jantaku.server.club import store as db
from jantaku.server.club.store import Stored
from jantaku.server.league import reports, settings
from jantaku.server.league.queries import Number, TheSeason, worked_out
from jantaku.server.league.scenes import ClubScene, Running
from jantaku.server.messages import RulesChoice
from jantaku.server.site import Caller, TheStore, spending
from jantaku.server.storage.damage import readable_rows
from jantaku.server.storage.store import Store
from jantaku.server.storage.tables import clubs, sheets

_RUNNING = 200  # sheets listed
_KEPT_REPORTS = 500
_KEPT_BYTES = 32_000_000
router = APIRouter(dependencies=[spending("standings")])


class KeptReports:
    """A report is worked out once after each change to its club, however many people ask for it."""

    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, tuple[int, bytes]] = OrderedDict()  # with the club's stamp
        self._working: dict[str, threading.Lock] = {}
        self._lock = threading.Lock()

    def get(self, store: Store, report: Callable[..., bytes], club: Stored, *arguments: Hashable) -> bytes:
        key = report, club.id, *arguments
        if (data := self._current(key, club.stamp)) is None:
            with self._working.setdefault(club.id, threading.Lock()):
                if (data := self._current(key, club.stamp)) is None:
                    data = worked_out(store, report, club.id, *arguments)
                    self._keep(key, club.stamp, data)
        return data

    def _current(self, key: Hashable, stamp: int) -> bytes | None:
        kept_at, data = self._kept.get(key, (-1, b""))
        return data if kept_at >= stamp else None

    def _keep(self, key: Hashable, stamp: int, data: bytes) -> None:
        with self._lock:
            self._kept[key] = stamp, data
            self._kept.move_to_end(key)
            while len(self._kept) > _KEPT_REPORTS or sum(len(one) for _, one in self._kept.values()) > _KEPT_BYTES:
                self._kept.popitem(last=False)


@router.get("/api/clubs/{club}")
def read(club: str, season: TheSeason, request: Request, store: TheStore, caller: Caller) -> Response:
    return _page(request, store, club, caller, reports.standings_page, season)


@router.get("/api/clubs/{club}/members/{member}")
def read_member(
    club: str, member: Number, season: TheSeason, request: Request, store: TheStore, caller: Caller
) -> Response:
    return _page(request, store, club, caller, reports.member_page, season, member)


@router.get("/club/{id}/{name}.csv")
def export(
    id: str, name: Literal["standings", "games"], season: TheSeason, request: Request, store: TheStore
) -> Response:
    with store.reading() as connection:
        row = db.find(connection, clubs, id)
    report = reports.games_file if name == "games" else reports.standings_file
    headers = {"content-disposition": f'attachment; filename="{name}.csv"'}
    return Response(request.app.state.reports.get(store, report, row, season), media_type="text/csv", headers=headers)


def _page(
    request: Request, store: Store, club: str, caller: str, report: Callable[..., bytes], *arguments: Hashable
) -> Response:
    """The club's scene and a report as one JSON object, made without parsing the report."""
    with store.reading() as connection:
        row = db.find(connection, clubs, club)
        scene = _scene(connection, row, caller)
    data = request.app.state.reports.get(store, report, row, *arguments)
    return Response(to_json(scene)[:-1] + b"," + data[1:], media_type="application/json")


def _scene(connection: Connection, club: Stored, caller: str) -> ClubScene:
    role = rights.require(connection, "clubs", club.id, caller, "read")
    playing = select(sheets.c.id, sheets.c.names).where(sheets.c.club == club.id, ~sheets.c.is_over)
    running, damaged = readable_rows(connection, playing.order_by(sheets.c.created.desc()).limit(_RUNNING), sheets.c.id)
    return ClubScene(
        id=club.id,
        name=club.name,
        rules=RulesChoice.of(club.rules),
        players=club.rules.players,
        can_write=rights.allows("clubs", "write", role),
        is_owner=rights.allows("clubs", "configure", role),
        today=db.day_of(time.time()),
        seasons=settings.seasons_of(connection, club.id),
        running=[Running(sheet.id, sheet.names) for sheet in running],
        damaged_sheets=damaged,
    )
