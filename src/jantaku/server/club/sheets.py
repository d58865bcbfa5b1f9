"""A scoresheet's routes. Whoever has its id may read it, and its writers may change it until it is locked.

POST   /api/sheets               NewSheet -> {id}
GET    /api/sheets/ID?stamp=N    the sheet, or null if its stamp is still N
POST   /api/sheets/ID/preview    Trial -> what the change or an undo would do, or why it is refused
POST   /api/sheets/ID/changes    Edit -> the sheet
POST   /api/sheets/ID/undo       Seen -> the sheet
POST   /api/sheets/ID/names      Names -> the sheet
POST   /api/sheets/ID/timer      Timer -> the sheet
GET    /api/sheets/ID/dice       a throw, and where it breaks the wall
DELETE /api/sheets/ID            its owner's
"""

import secrets
import time
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import Connection, select

from jantaku.club.entries import Change, Correction, Entry, wins_of
from jantaku.club.events.event import Clock
from jantaku.server import rights
from jantaku.server.club import log, members
from jantaku.server.club import store as db
from jantaku.server.club.open_sheet import OpenSheet, blank_sheet
from jantaku.server.club.scene import Json, break_scene, explained_standings, line_scene, offers_of, position_scene
from jantaku.server.club.wire import Break, InClub, InEvent, Preview, Refusal, Scene, TimerScene
from jantaku.server.messages import Problem, RulesChoice
from jantaku.server.refusal import Refused
from jantaku.server.scene import Model
from jantaku.server.site import Caller, TheSite, TheStore, spending
from jantaku.server.storage.events import notes
from jantaku.server.storage.tables import clubs, sheets

MAX_MINUTES = 600
AGAIN_SECONDS = 12 * 3600  # after a game's end, in which its table may begin the next one for the same club
AnyChange = Annotated[Change, Field(discriminator="kind")]
router = APIRouter(prefix="/api/sheets")
polled = APIRouter(prefix="/api/sheets")


class Names(Model):
    names: list[str] = Field(max_length=4)  # by seat
    add_members: bool = False  # or else, in a club, a name that no member has is refused


class NewSheet(Names):
    rules: RulesChoice | None = None  # None is the club's, or else the server's default
    club: str | None = None
    after: str | None = None  # the table's last sheet, which stands in for the right to write the club


class Seen(log.Signed):
    revision: int  # that the writer was looking at. After any other, nothing is written
    reopens: bool = False  # whether a correction may take a finished game back into play


class Edit(Seen):
    change: AnyChange


class Trial(Seen):
    change: AnyChange | None = None  # None is an undo


class Timer(Model):
    minutes: int | None = Field(default=None, ge=0, le=MAX_MINUTES)  # None keeps the time that is left; 0 is no timer
    running: bool = True


@router.post("", dependencies=[spending("new sheets and clubs")])
def create(new: NewSheet, store: TheStore, site: TheSite, caller: Caller) -> Json:
    rules, owner = site.rules_of(new.rules), caller
    with store.writing() as connection:
        players = rules.players
        if new.club is not None:
            if new.after and not rights.may(connection, "clubs", new.club, caller, "write"):
                owner = _carried_owner(OpenSheet(connection, new.after, caller), new.club)
            else:
                rights.require(connection, "clubs", new.club, caller, "write")
            club_rules = db.find(connection, clubs, new.club).rules
            rules, players = rules if new.rules else club_rules, club_rules.players
        names = _seated(connection, new, players, new.club, caller)
        members.checked_names(names, rules.players)
        id = rights.create(connection, "sheets", owner, club=new.club, names=names, **blank_sheet(rules))
        rights.add_writer(connection, id, caller)
    return {"id": id}


@polled.get("/{subject}")
def read(subject: str, store: TheStore, caller: Caller, stamp: int | None = None) -> Scene | None:
    with store.reading() as connection:
        if stamp is not None and stamp == connection.scalar(select(sheets.c.stamp).where(sheets.c.id == subject)):
            return None
        return _view(connection, OpenSheet(connection, subject, caller))


@router.post("/{subject}/preview")
def preview(subject: str, trial: Trial, store: TheStore, caller: Caller) -> Preview | Refusal:
    with store.reading() as connection:
        sheet = OpenSheet(connection, subject, caller)
    change, rules = trial.change, sheet.row.rules
    try:
        edited = sheet.edited(change, trial.reopens)
    except Refused as refused:
        return Refusal(Problem.model_validate_json(refused.as_json()))
    after = edited.journal.reckoning
    lines = after.lines
    number = change.line if isinstance(change, Correction) else len(sheet.row.reckoning.lines)
    has_line = change is not None and change.kind != "mark" and not (change.kind == "correction" and not change.entry)
    return Preview(
        line=line_scene(lines[number], rules) if has_line else None,
        position=position_scene(after.position, rules),
        is_over=after.is_over,
        would_reopen=edited.would_reopen,
        must_sign=sheet.must_sign(edited.logged),
        # A phone that begins after another has finished is not stale, but may mean the same deal.
        repeats=has_line and number > 0 and _is_same_win(lines[number - 1].entry, lines[number].entry),
    )


@router.post("/{subject}/changes")
def enter(subject: str, edit: Edit, store: TheStore, caller: Caller) -> Scene:
    with store.writing() as connection:
        sheet = OpenSheet(connection, subject, caller)
        sheet.write(edit.revision, edit.change, edit, edit.reopens)
        return _view(connection, sheet)


@router.post("/{subject}/undo")
def undo(subject: str, seen: Seen, store: TheStore, caller: Caller) -> Scene:
    with store.writing() as connection:
        sheet = OpenSheet(connection, subject, caller)
        sheet.write(seen.revision, None, seen)
        return _view(connection, sheet)


@router.post("/{subject}/names")
def rename(subject: str, new: Names, store: TheStore, caller: Caller) -> Scene:
    with store.writing() as connection:
        sheet = _own_sheet(connection, subject, caller)
        names = _seated(connection, new, len(sheet.row.names), sheet.row.club, caller)
        sheet.row = db.update_sheet(connection, subject, names=names)
        return _view(connection, sheet)


@router.post("/{subject}/timer")
def set_timer(subject: str, new: Timer, store: TheStore, caller: Caller) -> Scene:
    with store.writing() as connection:
        sheet = _own_sheet(connection, subject, caller)
        left = timer.left if (timer := _timer(sheet)) else None
        if new.minutes is not None:
            left = 60 * new.minutes or None
        since = time.time() if new.running else None
        sheet.row = db.update_sheet(connection, subject, timer_left=left, timer_since=since)
        return _view(connection, sheet)


@router.get("/{subject}/dice")
def throw_dice(subject: str, store: TheStore) -> Break:
    with store.reading() as connection:
        row = db.find(connection, sheets, subject)
    return break_scene((secrets.randbelow(6) + 1, secrets.randbelow(6) + 1), row.reckoning.position.dealer, row.rules)


@router.delete("/{subject}")
def remove(subject: str, store: TheStore, caller: Caller) -> None:
    with store.writing() as connection:
        rights.require(connection, "sheets", subject, caller, "delete")
        if connection.scalar(select(sheets.c.event).where(sheets.c.id == subject)):
            OpenSheet(connection, subject, caller).check_no_event()
        db.delete_sheet(connection, subject)


def _seated(connection: Connection, typed: Names, count: int, club: str | None, caller: str) -> list[str]:
    """In a club the names are its members', so that a typo never becomes a ranked player."""
    names = members.checked_names(typed.names, count)
    if club is None:
        return names
    if typed.add_members:
        rights.require(connection, "clubs", club, caller, "write")
    return [member.name for member in members.resolve(connection, club, names, typed.add_members)]


def _own_sheet(connection: Connection, subject: str, caller: str) -> OpenSheet:
    """One whose names and timer are its table's to set."""
    sheet = OpenSheet(connection, subject, caller)
    sheet.check_writable()
    sheet.check_no_event()
    return sheet


def _carried_owner(last: OpenSheet, club: str) -> str:
    """The last sheet's, so that playing again gives a table no more rights than it had."""
    if last.row.club != club or not _can_play_again(last):
        raise rights.read_only()
    return str(last.row.owner)


def _can_play_again(sheet: OpenSheet) -> bool:
    is_recent = time.time() < (sheet.row.ended or 0) + AGAIN_SECONDS
    return not sheet.place and rights.allows("sheets", "write", sheet.role) and (is_recent or sheet.is_referee)


def _is_same_win(first: Entry, second: Entry) -> bool:
    return bool(wins_of(first)) and first.kind == second.kind and wins_of(first) == wins_of(second)


def _timer(sheet: OpenSheet) -> TimerScene | None:
    clock = None if sheet.row.timer_left is None else Clock(sheet.row.timer_left, sheet.row.timer_since)
    if sheet.place and sheet.place.round == sheet.place.event.begun:
        clock = sheet.place.event.clock
    return TimerScene(clock.seconds_left(time.time()), clock.since is not None) if clock else None


def _in_event(sheet: OpenSheet) -> InEvent | None:
    if sheet.place is None:
        return None
    id, event, round, table = sheet.place
    return InEvent(
        id, event.settings.name, round, table, sheet.last_deal - sheet.row.reckoning.deals, sheet.is_from_slip
    )


def _view(connection: Connection, sheet: OpenSheet) -> Scene:
    row, reckoning, rules = sheet.row, sheet.row.reckoning, sheet.row.rules
    club = db.find(connection, clubs, row.club) if row.club else None
    return Scene(
        id=row.id,
        stamp=row.stamp,
        revision=row.revision,
        names=row.names,
        rules=RulesChoice.of(rules),
        offers=offers_of(rules),
        club=InClub(club.id, club.name, club.rules != rules) if club else None,
        event=_in_event(sheet),
        timer=_timer(sheet),
        position=position_scene(reckoning.position, rules),
        riichi=reckoning.riichi,
        dead=reckoning.dead,
        deals=reckoning.deals,
        lines=[line_scene(line, rules) for line in reckoning.lines],
        standings=explained_standings(reckoning, rules),
        last_change=asdict(row.changes[-1 - sheet.is_ended_by_clock]) if row.changes else None,
        log=log.latest(connection, notes.c.sheet == row.id, rules),
        is_over=reckoning.is_over,
        is_locked=sheet.is_locked,
        is_owner=rights.allows("sheets", "delete", sheet.role),
        can_write=sheet.can_write,
        can_penalise=sheet.can_penalise,
        can_play_again=_can_play_again(sheet),
    )
