"""A scoresheet's routes. Whoever has its id may read it, and its writers may change it.

POST   /api/sheets               NewSheet -> {id}
GET    /api/sheets/ID?stamp=N    the sheet, or null if its stamp is still N
POST   /api/sheets/ID/preview    Edit -> what the change would do, or why it is refused
POST   /api/sheets/ID/changes    Edit -> the sheet
POST   /api/sheets/ID/undo       Seen -> the sheet
POST   /api/sheets/ID/names      Names -> the sheet
POST   /api/sheets/ID/timer      Timer -> the sheet
GET    /api/sheets/ID/dice       a throw, and where it breaks the wall
DELETE /api/sheets/ID            its owner's
"""

import json
import secrets
import time
from collections.abc import Callable
from dataclasses import asdict

from fastapi import APIRouter, Request
from pydantic import Field
from sqlalchemy import Connection, select

from jantaku.club.entries import Change, Correction, Entry, wins_of
from jantaku.club.journal import Journal
from jantaku.club.refusals import EntryError
from jantaku.server import rights
from jantaku.server.club import store as db
from jantaku.server.club.scene import (
    Json,
    break_scene,
    line_scene,
    position_scene,
    refusal_of,
    sheet_scene,
)
from jantaku.server.club.store import Stored
from jantaku.server.messages import RulesChoice
from jantaku.server.refusal import Refused
from jantaku.server.scene import Model
from jantaku.server.site import Caller, TheSite, TheStore
from jantaku.server.storage.tables import clubs, sheets

MAX_MINUTES = 600
router = APIRouter(prefix="/api/sheets")


class Names(Model):
    names: list[str] = Field(max_length=4)  # by seat


class NewSheet(Names):
    rules: RulesChoice | None = None  # None is the club's, or else the server's default
    club: str | None = None


class Seen(Model):
    revision: int  # that the writer was looking at. After any other, nothing is written


class Edit(Seen):
    change: Change = Field(discriminator="kind")


class Timer(Model):
    minutes: int | None = Field(default=None, ge=0, le=MAX_MINUTES)  # None keeps the time that is left; 0 is no timer
    running: bool = True


@router.post("")
def create(new: NewSheet, request: Request, store: TheStore, site: TheSite, caller: Caller) -> Json:
    site.spend("new sheets and clubs", request)
    rules = site.rules_of(new.rules)
    with store.writing() as connection:
        players = rules.players
        if new.club is not None:
            club_rules = db.find_to_write(connection, clubs, new.club, caller).rules
            rules, players = rules if new.rules else club_rules, club_rules.players
        names = db.checked_names(db.checked_names(new.names, players), rules.players)
        blank = _written(Journal(rules)) | {"revision": 0, "stamp": 0}
        return {"id": db.create(connection, sheets, caller, rules=rules, club=new.club, names=names, **blank)}


@router.get("/{subject}")
def read(subject: str, store: TheStore, caller: Caller, stamp: int | None = None) -> Json | None:
    with store.reading() as connection:
        if stamp is not None and stamp == connection.scalar(select(sheets.c.stamp).where(sheets.c.id == subject)):
            return None
        return _view(connection, db.find(connection, sheets, subject), caller)


@router.post("/{subject}/preview")
def preview(subject: str, edit: Edit, store: TheStore) -> Json:
    with store.reading() as connection:
        row = db.find(connection, sheets, subject)
    change = edit.change
    try:
        after = _edited(row, lambda journal: journal.enter(change)).reckoning
    except Refused as refused:
        return {"refusal": json.loads(refused.as_json())}
    lines = after.lines
    number = change.line if isinstance(change, Correction) else len(lines) - 1
    has_line = change.kind != "mark" and not (isinstance(change, Correction) and change.entry is None)
    return {
        "line": line_scene(lines[number], row.rules) if has_line else None,
        "position": position_scene(after.position, row.rules),
        "is_over": after.is_over,
        # A phone that begins after another has finished is not stale, but may mean the same deal.
        "repeats": has_line and number > 0 and _is_same_win(lines[number - 1].entry, lines[number].entry),
    }


@router.post("/{subject}/changes")
def enter(subject: str, edit: Edit, store: TheStore, caller: Caller) -> Json:
    with store.writing() as connection:
        return _edit(connection, subject, caller, edit.revision, lambda journal: journal.enter(edit.change))


@router.post("/{subject}/undo")
def undo(subject: str, seen: Seen, store: TheStore, caller: Caller) -> Json:
    with store.writing() as connection:
        return _edit(connection, subject, caller, seen.revision, Journal.undo)


@router.post("/{subject}/names")
def rename(subject: str, new: Names, store: TheStore, caller: Caller) -> Json:
    with store.writing() as connection:
        row = db.find_to_write(connection, sheets, subject, caller)
        names = db.checked_names(new.names, len(row.names))
        return _view(connection, db.update_sheet(connection, subject, names=names), caller)


@router.post("/{subject}/timer")
def set_timer(subject: str, new: Timer, store: TheStore, caller: Caller) -> Json:
    with store.writing() as connection:
        row = db.find_to_write(connection, sheets, subject, caller)
        left = _seconds_left(row) if new.minutes is None else 60 * new.minutes or None
        since = time.time() if new.running else None
        return _view(connection, db.update_sheet(connection, subject, timer_left=left, timer_since=since), caller)


@router.get("/{subject}/dice")
def throw_dice(subject: str, store: TheStore) -> Json:
    with store.reading() as connection:
        row = db.find(connection, sheets, subject)
    return break_scene((secrets.randbelow(6) + 1, secrets.randbelow(6) + 1), row.reckoning.position.dealer, row.rules)


@router.delete("/{subject}")
def remove(subject: str, store: TheStore, caller: Caller) -> None:
    with store.writing() as connection:
        rights.require(connection, "sheets", subject, caller, "delete")
        db.delete_sheet(connection, subject)


def _is_same_win(first: Entry, second: Entry) -> bool:
    return bool(wins_of(first)) and first.kind == second.kind and wins_of(first) == wins_of(second)


def _edit(connection: Connection, subject: str, caller: str, revision: int, edit: Callable[[Journal], None]) -> Json:
    row = db.find_to_write(connection, sheets, subject, caller)
    if row.revision != revision:
        raise Refused("club-stale", "the sheet has changed since that revision, and nothing was written", 409)
    row = db.update_sheet(connection, subject, revision=revision + 1, **_written(_edited(row, edit)))
    return _view(connection, row, caller)


def _edited(row: Stored, edit: Callable[[Journal], None]) -> Journal:
    try:
        journal = Journal(row.rules, row.changes)
        edit(journal)
    except EntryError as error:
        raise refusal_of(error, row.names) from None
    return journal


def _written(journal: Journal) -> Json:
    return {"changes": journal.changes, "reckoning": journal.reckoning, "is_over": journal.reckoning.is_over}


def _seconds_left(row: Stored) -> float | None:
    left: float | None = row.timer_left
    return left if left is None or row.timer_since is None else max(0.0, left + row.timer_since - time.time())


def _view(connection: Connection, row: Stored, caller: str) -> Json:
    left = _seconds_left(row)
    return sheet_scene(row.reckoning, row.rules) | {
        "last_change": asdict(row.changes[-1]) if row.changes else None,
        "id": row.id,
        "stamp": row.stamp,
        "revision": row.revision,
        "names": row.names,
        "club": row.club and {"id": row.club, "name": db.find(connection, clubs, row.club).name},
        "timer": None if left is None else {"left": left, "running": row.timer_since is not None},
        "can_write": db.can_write(connection, row, caller),
        "is_owner": row.owner == caller,
    }
