"""The referee's desk during and after games. Each route is under /api/events/ID, and is for referees.

GET  /rounds/R/progress             how far each table has come
POST /rounds/R/lock                 Locking
POST /rounds/R/tables/T/slip        Slip
POST /rounds/R/tables/T/drop-slip   Signed: the sheet's or the room's result counts again
POST /rounds/R/tables/T/more        Signed: allows one more deal after time was called
POST /penalties                     NewPenalty
POST /penalties/N/pardon            Signed
GET  /log?before=N                  the newest notes
"""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from jantaku.club.entries import Correction, Stop
from jantaku.club.events import rounds
from jantaku.club.events.event import Penalty, Score
from jantaku.club.events.refusals import EventError
from jantaku.club.log import DeskKind, Note
from jantaku.club.names import tidy_name
from jantaku.server import rights
from jantaku.server.club import log
from jantaku.server.club import store as db
from jantaku.server.club.log import Signed
from jantaku.server.club.open_sheet import OpenSheet
from jantaku.server.events.editing import Editing, editing, refusing
from jantaku.server.events.scene import LogPage, Progress, progress_scene
from jantaku.server.site import Caller, TheStore
from jantaku.server.storage import events
from jantaku.server.storage.events import notes
from jantaku.server.storage.tables import sheets

_LAST_ID = 2**62
router = APIRouter(prefix="/api/events/{id}")


class Locking(Signed):
    results: dict[int, list[int]]  # by table, as the referee saw them. If one has changed since, nothing is locked
    is_locked: bool = True


class Slip(Signed):
    scores: list[int] = Field(min_length=3, max_length=4)  # by seat, before uma
    sticks: int = Field(default=0, ge=0, le=99)  # left on the table, and in nobody's score
    chombos: tuple[Annotated[int, Field(ge=0, le=9)], ...] = ()  # by seat, where they come off the final result


class NewPenalty(Signed):
    player: int
    round: int
    points: int = Field(gt=0)


@router.get("/rounds/{round}/progress")
def progress(id: str, round: int, store: TheStore, caller: Caller) -> dict[str, Progress]:
    with refusing(), store.reading() as connection:
        rights.require(connection, "events", id, caller, "write")
        return progress_scene(connection, events.load(connection, id), round)


@router.post("/rounds/{round}/lock")
def lock(id: str, round: int, asked: Locking, store: TheStore, caller: Caller) -> None:
    with editing(store, id, caller) as desk:
        if not asked.is_locked:
            asked.check_signed()
        tables = {number: desk.event.table(round, number) for number in sorted(asked.results)}
        if any(list(_results(table.scores)) != asked.results[number] for number, table in tables.items()):
            raise EventError("changed")
        if changing := tuple(number for number, table in tables.items() if table.is_locked != asked.is_locked):
            desk.event = rounds.locked(desk.event, round, changing, asked.is_locked)
            desk.log(Note(kind="lock" if asked.is_locked else "unlock", round=round, tables=changing), asked)


@router.post("/rounds/{round}/tables/{table}/slip")
def enter_slip(id: str, round: int, table: int, slip: Slip, store: TheStore, caller: Caller) -> None:
    with editing(store, id, caller) as desk:
        before = desk.event.table(round, table).scores
        if before:
            slip.check_signed()
        scores = rounds.slip_scores(slip.scores, slip.sticks, slip.chombos, desk.rules)
        desk.event = rounds.with_slip(desk.event, round, table, scores)
        _log_result(desk, "slip", round, table, before, slip)


@router.post("/rounds/{round}/tables/{table}/drop-slip")
def drop_slip(id: str, round: int, table: int, signed: Signed, store: TheStore, caller: Caller) -> None:
    with editing(store, id, caller) as desk:
        signed.check_signed()
        held, scores = desk.event.table(round, table), tuple[Score, ...]()
        if not held.is_from_slip:
            raise EventError("changed")
        if not desk.event.round(round).is_online and (row := db.find(desk.connection, sheets, held.game)).is_over:
            scores = rounds.scores_of(row.reckoning.standings)
        desk.event = desk.event.with_table(round, table, scores=scores, is_from_slip=False, is_locked=False)
        _log_result(desk, "slip-dropped", round, table, held.scores, signed)


@router.post("/rounds/{round}/tables/{table}/more")
def allow_more(id: str, round: int, table: int, signed: Signed, store: TheStore, caller: Caller) -> None:
    with editing(store, id, caller) as desk:
        signed.check_signed()
        held = desk.event.table(round, table)
        sheet = OpenSheet(desk.connection, held.game, caller)
        if sheet.is_locked:
            raise EventError("locked", table=table)
        if not sheet.is_time_up:
            raise EventError("changed")
        stops = [nth for nth, line in enumerate(sheet.row.reckoning.lines) if isinstance(line.entry, Stop)]
        if stops:
            sheet.save(sheet.edited(Correction(stops[-1], None), reopens=True).journal, sheet.last_deal)
        if sheet.row.is_over:
            raise EventError("played-out")
        db.update_sheet(desk.connection, held.game, last_deal=sheet.last_deal + 1)
        desk.event = events.load(desk.connection, id).event
        _log_result(desk, "more-deals", round, table, held.scores, signed)


@router.post("/penalties")
def penalise(id: str, new: NewPenalty, store: TheStore, caller: Caller) -> None:
    with editing(store, id, caller) as desk:
        new.check_signed()
        penalty = Penalty(new.player, new.round, new.points, tidy_name(new.reason))
        desk.event = rounds.penalised(desk.event, penalty)
        _log_penalty(desk, "referee-penalty", penalty, new)


@router.post("/penalties/{number}/pardon")
def pardon(id: str, number: int, signed: Signed, store: TheStore, caller: Caller) -> None:
    with editing(store, id, caller) as desk:
        signed.check_signed()
        penalties, desk.event = desk.event.penalties, rounds.pardoned(desk.event, number)
        _log_penalty(desk, "pardon", penalties[number], signed)


@router.get("/log")
def read_log(
    id: str, store: TheStore, caller: Caller, before: Annotated[int, Query(ge=0, le=_LAST_ID)] = _LAST_ID
) -> LogPage:
    with store.reading() as connection:
        rights.require(connection, "events", id, caller, "write")
        listed = log.latest(
            connection, (notes.c.event == id) & (notes.c.id < before), events.load(connection, id).rules
        )
    return LogPage(listed, len(listed) == log.PAGE)


def _results(scores: tuple[Score, ...]) -> tuple[int, ...]:
    return tuple(score.result for score in scores)


def _log_result(desk: Editing, kind: DeskKind, round: int, table: int, was: tuple[Score, ...], signed: Signed) -> None:
    held = desk.event.table(round, table)
    names = desk.event.names(held.players)
    desk.log(
        Note(kind=kind, round=round, names=names, before=_results(was), after=_results(held.scores)), signed, table
    )


def _log_penalty(desk: Editing, kind: DeskKind, penalty: Penalty, signed: Signed) -> None:
    tables = desk.event.round(penalty.round).tables
    table = next((nth for nth, table in enumerate(tables, 1) if penalty.player in table.players), 0)
    note = Note(kind=kind, round=penalty.round, names=desk.event.names([penalty.player]), points=penalty.points)
    desk.log(note, signed, table)
