"""The referee's desk before and between games. Each route is under /api/events/ID, and is for referees.

GET    /desk                    penalties, and each round's repeats
POST   /settings                NewSettings
POST   /roster                  Roster -> who is new and who is known; adds them unless it is a preview
POST   /players                 Entrant: adds or changes one
POST   /status                  NewStatus: checks players in, or withdraws them
DELETE /players/N
POST   /seating                 NewSeating
POST   /rounds/R/begin          Start
POST   /rounds/R/take-back      undoes that
POST   /rounds/R/replace        Replacement
POST   /clock                   NewClock
"""

import secrets
import time
from dataclasses import replace
from typing import Literal

from fastapi import APIRouter, Request
from pydantic import Field
from sqlalchemy import select, update

from jantaku.club.events import planning, roster, rounds
from jantaku.club.events.event import Event, Player, Round, Settings, Status
from jantaku.club.events.pasted_roster import read_roster
from jantaku.club.events.refusals import EventError
from jantaku.club.events.standings import standings
from jantaku.club.log import Note
from jantaku.club.seating.plans import MAX_PLAYERS
from jantaku.club.settling import MAX_PENALTY
from jantaku.server import rights
from jantaku.server.club.log import Signed
from jantaku.server.club.members import checked_name
from jantaku.server.club.open_sheet import blank_sheet
from jantaku.server.club.sheets import MAX_MINUTES
from jantaku.server.events.editing import Editing, delete_sheets, editing, refusing
from jantaku.server.events.scene import DeskScene, Enrolment, desk_scene
from jantaku.server.links import new_id
from jantaku.server.messages import RulesChoice
from jantaku.server.scene import Model
from jantaku.server.site import Caller, TheSite, TheStore
from jantaku.server.storage import events
from jantaku.server.storage.tables import rooms, sheets

router = APIRouter(prefix="/api/events/{id}")


class NewSettings(Signed):
    name: str
    rules: RulesChoice | None = None  # None keeps them
    minutes: int = Field(ge=0, le=MAX_MINUTES)
    extra_deals: int = Field(ge=0, le=8)
    absent_points: int = Field(ge=-MAX_PENALTY, le=MAX_PENALTY)
    bye_points: int = Field(ge=-MAX_PENALTY, le=MAX_PENALTY)
    team_best: int = Field(ge=0, le=MAX_PLAYERS)


class Roster(Model):
    text: str
    is_preview: bool = False


class Entrant(Model):
    number: int | None = None
    player: Player


class NewStatus(Model):
    players: list[int] = Field(max_length=MAX_PLAYERS)
    status: Status


class NewSeating(Model):
    first: int
    method: Literal["plan", "swiss", "pasted", "cut", "none"]
    rounds: int = 1
    apart: planning.Apart = ""
    only_present: bool = False
    text: str = ""
    finalists: int = 4
    chosen: tuple[int, ...] = ()
    carry_percent: int = Field(default=50, ge=0, le=100)
    others_play: bool = False


class Start(Model):
    is_online: bool = False


class Replacement(Signed):
    leaving: int
    coming: int | str  # a player, or the name of a new substitute
    withdraws: bool = False  # then the later rounds' seats change hands too


class NewClock(Model):
    order: rounds.ClockOrder
    minutes: int = Field(default=0, ge=0, le=MAX_MINUTES)


@router.get("/desk")
def read(id: str, store: TheStore, caller: Caller) -> DeskScene:
    return desk_scene(_for_referee(store, id, caller))


@router.post("/settings")
def configure(id: str, new: NewSettings, store: TheStore, site: TheSite, caller: Caller) -> None:
    with editing(store, id, caller) as desk:
        event, rules = desk.event, site.rules_of(new.rules) if new.rules else desk.rules
        if (event.begun and rules != desk.rules) or (event.rounds and rules.players != desk.rules.players):
            raise EventError("rules-fixed")
        numbers = new.model_dump(exclude={"name", "rules", "author", "reason"})
        desk.rules, desk.event = rules, replace(event, settings=Settings(checked_name(new.name), **numbers))
        if standings(desk.event) != standings(event):
            new.check_signed()
            desk.log(Note(kind="settings", after=(new.absent_points, new.bye_points)), new)


@router.post("/roster")
def enrol(id: str, listed: Roster, store: TheStore, caller: Caller) -> Enrolment:
    before = _for_referee(store, id, caller).event
    with refusing():
        players, ignored = read_roster(listed.text)
        after = roster.enrolled(before, players)
    if not listed.is_preview:
        with editing(store, id, caller) as desk:
            desk.event = roster.enrolled(desk.event, players)
    new = [player for number, player in after.players.items() if number not in before.players]
    changed = [player for number, player in after.players.items() if before.players.get(number, player) != player]
    return Enrolment(new, changed, len(players) - len(new) - len(changed), ignored)


@router.post("/players")
def put_player(id: str, entrant: Entrant, store: TheStore, caller: Caller) -> None:
    with editing(store, id, caller) as desk:
        desk.event = roster.with_player(desk.event, entrant.number, entrant.player)


@router.post("/status")
def set_status(id: str, new: NewStatus, store: TheStore, caller: Caller) -> None:
    with editing(store, id, caller) as desk:
        desk.event = roster.with_status(desk.event, new.players, new.status)


@router.delete("/players/{number}")
def remove_player(id: str, number: int, store: TheStore, caller: Caller) -> None:
    with editing(store, id, caller) as desk:
        desk.event = roster.without_player(desk.event, number)


@router.post("/seating")
def seat(id: str, new: NewSeating, request: Request, store: TheStore, site: TheSite, caller: Caller) -> None:
    saved = _for_referee(store, id, caller)
    site.spend("seatings", request)
    asked = planning.Seating(**new.model_dump(), seed=secrets.randbits(32))
    planned = store.workers.run(_seated, saved.event, asked, saved.rules.players)
    with editing(store, id, caller) as desk:
        planning.check_unplayed(desk.event, asked.first)
        if desk.rules != saved.rules or planning.basis(desk.event, asked) != planning.basis(saved.event, asked):
            raise EventError("changed")
        desk.event = replace(desk.event, rounds=desk.event.rounds[: asked.first - 1] + planned)


@router.post("/rounds/{round}/begin")
def begin(id: str, round: int, start: Start, store: TheStore, caller: Caller) -> None:
    with editing(store, id, caller) as desk:
        names = [list(desk.event.names(table.players)) for table in desk.event.round(round).tables]
        blank = blank_sheet(desk.rules) | {"event": id}
        games = [
            new_id() if start.is_online else rights.create(desk.connection, "sheets", desk.owner, names=seats, **blank)
            for seats in names
        ]
        earlier = desk.event.rounds[round - 2].tables if round > 1 else ()
        desk.event = rounds.begun(desk.event, round, games, start.is_online, time.time())
        if unlocked := tuple(nth for nth, table in enumerate(earlier, 1) if not table.is_locked):
            desk.log(Note(kind="lock", round=round - 1, tables=unlocked), Signed())


@router.post("/rounds/{round}/take-back")
def take_back(id: str, round: int, store: TheStore, caller: Caller) -> None:
    with editing(store, id, caller) as desk:
        games = [table.game for table in desk.event.round(round).tables]
        is_written = any(desk.connection.scalars(select(sheets.c.changes).where(sheets.c.id.in_(games))))
        if is_written or _has_room(desk, games):
            raise EventError("has-play", round=round)
        desk.event = rounds.taken_back(desk.event, round)
        desk.connection.execute(update(events.notes).where(events.notes.c.sheet.in_(games)).values(sheet=None))
        delete_sheets(desk.connection, games)


@router.post("/rounds/{round}/replace")
def replace_player(id: str, round: int, asked: Replacement, store: TheStore, caller: Caller) -> None:
    with editing(store, id, caller) as desk:
        event, leaving, coming = desk.event, asked.leaving, asked.coming
        if isinstance(coming, str):
            event = roster.with_player(event, None, Player(coming, is_substitute=True))
            coming = event.last_player
        if asked.withdraws:
            event = roster.with_status(event, [leaving], "withdrawn")
        if round <= event.begun + 1:
            event = roster.with_status(event, [coming], "present")
        touched = [table for table in event.round(round).tables if {leaving, coming} & {*table.players}]
        if _has_room(desk, [table.game for table in touched]):
            raise EventError("online")
        if any(table.scores for table in touched):
            asked.check_signed()
        desk.event = rounds.replaced(event, round, leaving, coming)
        for later in range(max(round, event.begun) + 1, len(event.rounds) + 1) if asked.withdraws else ():
            if {leaving, coming} & {*desk.event.round(later).seated} == {leaving}:
                desk.event = rounds.replaced(desk.event, later, leaving, coming)
        desk.log(Note(kind="replacement", round=round, names=event.names([leaving, coming])), asked)


@router.post("/clock")
def set_clock(id: str, new: NewClock, store: TheStore, caller: Caller) -> None:
    with editing(store, id, caller) as desk:
        now = time.time()
        desk.event = rounds.with_clock(desk.event, new.order, new.minutes, now)
        if not desk.event.is_time_up(now):
            desk.connection.execute(
                update(sheets).where(sheets.c.event == id, ~sheets.c.is_over).values(last_deal=None)
            )


def _for_referee(store: TheStore, id: str, caller: str) -> events.Saved:
    with store.reading() as connection:
        rights.require(connection, "events", id, caller, "write")
        return events.load(connection, id)


def _seated(event: Event, asked: planning.Seating, size: int) -> tuple[Round, ...]:
    with refusing():
        return planning.seat(event, asked, size)


def _has_room(desk: Editing, games: list[str]) -> bool:
    return desk.connection.scalar(select(rooms.c.id).where(rooms.c.id.in_(games))) is not None
