"""Importing results from a spreadsheet, and undoing that.

POST   /api/clubs/ID/upload?preview=&mark=&name=&order=&changes=&same=    a file's bytes
GET    /api/clubs/ID/imports                                              those in force, the latest first
DELETE /api/clubs/ID/imports/NUMBER

An import is written a little at a time, so that no table waits for it. It comes into force, or goes out of it, in
one step. The games of an import that is not in force are unseen, and are cleared away by the next one.
"""

import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from sqlalchemy import Connection, delete, insert, select, text, update

from jantaku.club.spreadsheet.cells import DateOrder
from jantaku.club.spreadsheet.grid import WORKBOOK
from jantaku.server import rights
from jantaku.server.club import games, members
from jantaku.server.league.import_plan import Changes, Plan, plan
from jantaku.server.league.queries import Number, worked_out
from jantaku.server.league.scenes import PastImport, Preview
from jantaku.server.refusal import Refused
from jantaku.server.site import Caller, TheStore, spending
from jantaku.server.storage.store import Store
from jantaku.server.storage.tables import club_games, club_imports, club_members

_SHORT_FILE = 10_000  # bytes
_LISTED = 50
_AT_ONCE = 5  # members in one transaction

# SQLite does these alone, without the interpreter's lock.
_ADD = text(
    "INSERT INTO club_games (club, source, batch, rules, date, label, finishes) "
    "SELECT :club, 'import', :batch, :rules, json_extract(value, '$[0]'), json_extract(value, '$[1]'), "
    "json_extract(value, '$[2]') FROM json_each(:games)"
)
_REWRITE = (
    "UPDATE club_games SET date = json_extract(value, '$[{0}]'), finishes = json_extract(value, '$[{1}]') "
    "FROM club_imports, json_each(replacements) "
    "WHERE club_imports.id = :batch AND club_games.id = json_extract(value, '$[0]')"
)
_REPLACE = text(_REWRITE.format(3, 4))
# A game that was corrected again since then keeps that correction.
_PUT_BACK = text(
    _REWRITE.format(1, 2) + " AND date = json_extract(value, '$[3]') AND finishes = json_extract(value, '$[4]')"
)

_busy: set[str] = set()  # clubs
_busy_lock = threading.Lock()
router = APIRouter(prefix="/api/clubs/{club}")


async def _body(request: Request) -> bytes:
    return await request.body()


@router.post("/upload", dependencies=[spending("uploads")])
def upload(
    club: str,
    data: Annotated[bytes, Depends(_body)],
    store: TheStore,
    caller: Caller,
    preview: bool = False,
    mark: str | None = None,  # of the preview that was agreed to
    name: str = "",
    order: DateOrder | None = None,
    changes: Changes = "replace",
    same: Annotated[list[str] | None, Query()] = None,  # in pairs: a name in the file, then the member that it means
) -> Preview | dict[str, int]:
    with store.reading() as connection:
        rights.require(connection, "clubs", club, caller, "write")
    pairs = dict(zip((same or [])[::2], (same or [])[1::2], strict=False))
    is_long = len(data) > _SHORT_FILE or data.startswith(WORKBOOK)
    if preview:
        return worked_out(store, plan, club, data, order, changes, pairs, is_long=is_long).preview
    with _one_at_a_time(club):
        planned = worked_out(store, plan, club, data, order, changes, pairs, is_long=is_long)
        if mark not in (None, planned.preview.mark):
            raise Refused("club-changed", "the club has changed since the preview", 409)
        if planned.added or planned.changed:
            _write(store, club, caller, name[:120], planned, pairs)
    return {"added": planned.added, "changed": planned.changed, "known": planned.preview.counts["known"]}


@router.get("/imports")
def in_force(club: str, store: TheStore, caller: Caller) -> list[PastImport]:
    about = select(*club_imports.c["id", "name", "created", "added", "changed"])
    latest = about.where(club_imports.c.club == club, club_imports.c.is_in_force).order_by(club_imports.c.id.desc())
    with store.reading() as connection:
        rights.require(connection, "clubs", club, caller, "write")
        return [PastImport(*row) for row in connection.execute(latest.limit(_LISTED))]


@router.delete("/imports/{batch}")
def undo(club: str, batch: Number, store: TheStore, caller: Caller) -> None:
    """Its games go, the games that it changed change back, and the members that it brought leave unless they play."""
    with store.reading() as connection:
        rights.require(connection, "clubs", club, caller, "write")
    with _one_at_a_time(club):
        with store.writing() as connection:
            rights.require(connection, "clubs", club, caller, "write")
            is_it = club_imports.c.club == club, club_imports.c.id == batch, club_imports.c.is_in_force
            if not connection.execute(update(club_imports).where(*is_it).values(is_in_force=False)).rowcount:
                return
            connection.execute(_PUT_BACK, {"batch": batch})
            members.touch(connection, club)
        idle = worked_out(store, _idle_members, club, batch)
        with store.writing() as connection:
            connection.execute(update(club_members).where(club_members.c.id.in_(idle)).values(is_active=False))
            members.touch(connection, club)
        _clear_away(store, club)


@contextmanager
def _one_at_a_time(club: str) -> Iterator[None]:
    with _busy_lock:
        if club in _busy:
            raise Refused("club-busy", "another import into this club is under way", 409)
        _busy.add(club)
    try:
        yield
    finally:
        _busy.remove(club)


def _write(store: Store, club: str, caller: str, name: str, planned: Plan, same: dict[str, str]) -> None:
    @contextmanager
    def step() -> Iterator[Connection]:
        with store.in_turn() as connection:
            rights.require(connection, "clubs", club, caller, "write")  # the club may have gone meanwhile
            yield connection

    _clear_away(store, club)
    about = {"club": club, "name": name, "created": time.time(), "added": planned.added, "changed": planned.changed}
    with step() as connection:
        begun = insert(club_imports).values(replacements=planned.replacements, newcomers=planned.joining, **about)
        batch = connection.execute(begun).lastrowid
    for start in range(0, len(planned.newcomers), _AT_ONCE):
        with step() as connection:
            for member in planned.newcomers[start : start + _AT_ONCE]:
                members.add(connection, club, member)
    for packed in planned.additions:
        some = zlib.decompress(packed).decode()
        with step() as connection:
            connection.execute(_ADD, {"club": club, "batch": batch, "rules": planned.rules, "games": some})
    with step() as connection:
        connection.execute(_REPLACE, {"batch": batch})
        connection.execute(update(club_imports).where(club_imports.c.id == batch).values(is_in_force=True))
        joining = club_members.c.id.in_(planned.joining), club_members.c.merged_into.is_(None)
        connection.execute(update(club_members).where(*joining).values(is_active=True))
        for written, meant in same.items():
            members.add_alias(connection, club, written, meant)
        members.touch(connection, club)


def _idle_members(connection: Connection, club: str, batch: int) -> list[int]:
    brought = connection.execute(select(club_imports.c.newcomers).where(club_imports.c.id == batch)).scalar_one()
    rows, _ = games.load(connection, club, select(club_games).where(games.held(club)))
    return list(set(brought) - {one.member for _, game in rows for one in game.finishes})


def _clear_away(store: Store, club: str) -> None:
    is_void = club_imports.c.club == club, ~club_imports.c.is_in_force
    games.delete_in_steps(store, club_games.c.batch.in_(select(club_imports.c.id).where(*is_void)))
    with store.writing() as connection:
        connection.execute(delete(club_imports).where(*is_void))
