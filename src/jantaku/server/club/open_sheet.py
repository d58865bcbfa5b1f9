"""A stored scoresheet as one caller meets it: whether it is locked to them, and what their change does to it."""

import time
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection

from jantaku.club.book import Reckoning
from jantaku.club.entries import Change, Chombo, Correction, Deal, Mark, Penalty, Stop
from jantaku.club.events.rounds import scores_of
from jantaku.club.journal import Journal
from jantaku.club.log import SheetKind, sheet_note
from jantaku.club.refusals import EntryError
from jantaku.rules import Rules
from jantaku.server import rights
from jantaku.server.club import log
from jantaku.server.club import store as db
from jantaku.server.club.scene import Json, refusal_of
from jantaku.server.refusal import Refused
from jantaku.server.storage import events
from jantaku.server.storage.tables import sheets

OPEN_SECONDS = 15 * 60  # after its end, in which a table can still correct a game that is in no event


class Edited(NamedTuple):
    journal: Journal
    last_deal: int | None
    logged: SheetKind | None
    would_reopen: bool  # a finished game


class OpenSheet:
    def __init__(self, connection: Connection, id: str, caller: str) -> None:
        self._connection = connection
        self.role = rights.require(connection, "sheets", id, caller, "read")
        self.row = db.find(connection, sheets, id)
        self.place = events.place_of(connection, self.row.event, id) if self.row.event else None
        self.is_referee = rights.allows("sheets", "referee", self.role)

    @property
    def is_from_slip(self) -> bool:
        return bool(self.place and self.place.event.table(self.place.round, self.place.table).is_from_slip)

    @property
    def is_locked(self) -> bool:
        if self.place:
            return self.is_from_slip or self.place.event.table(self.place.round, self.place.table).is_locked
        return bool(self.row.is_over and time.time() > (self.row.ended or 0) + OPEN_SECONDS)

    @property
    def can_write(self) -> bool:
        is_open = not self.is_locked or (self.is_referee and not self.is_from_slip)
        return is_open and rights.allows("sheets", "write", self.role)

    @property
    def can_penalise(self) -> bool:
        return self.can_write and not self.place and (self.is_referee or not self.row.is_over)

    @property
    def is_time_up(self) -> bool:
        place = self.place
        return bool(place and place.round == place.event.begun and place.event.is_time_up(time.time()))

    @property
    def last_deal(self) -> int:
        """Where an event's game ends once time is up. The first write after the call fixes it, so none is missed."""
        extra = self.place.event.settings.extra_deals if self.place else 0
        return int(self.row.last_deal or self.row.reckoning.deals + 1 + extra)

    @property
    def is_ended_by_clock(self) -> bool:
        """Then the last deal and the stop were one tap, and are undone as one."""
        deal, stop = [None, None, *self.row.changes][-2:]
        is_last = self.row.last_deal is not None and self.row.reckoning.deals >= self.row.last_deal
        return is_last and isinstance(deal, Deal) and isinstance(stop, Stop)

    def must_sign(self, kind: SheetKind | None) -> bool:
        """Whether a change needs its author and reason."""
        is_late_penalty = kind == "penalty" and self.row.is_over
        return self.is_locked or is_late_penalty or (kind == "correction" and self.place is not None)

    def check_writable(self) -> None:
        if not rights.allows("sheets", "write", self.role):
            raise rights.read_only()
        if not self.can_write:
            raise Refused("sheet-locked", "this result is locked: ask the organiser", 403)

    def check_no_event(self) -> None:
        if self.place:
            raise Refused("sheet-desk", "in an event, this is done at the referee's desk", 403)

    def edited(self, change: Change | None, reopens: bool = False) -> Edited:
        """None is an undo. A correction leaves a finished game finished, unless it `reopens` it."""
        try:
            journal = Journal(self.row.rules, self.row.changes)
            return self._undone(journal) if change is None else self._entered(journal, change, reopens)
        except EntryError as error:
            raise refusal_of(error, self.row.names) from None

    def write(self, revision: int, change: Change | None, signed: log.Signed, reopens: bool = False) -> None:
        """Saves the change, its note and its event's result together."""
        self.check_writable()
        if self.row.revision != revision:
            raise Refused("club-stale", "the sheet has changed since that revision, and nothing was written", 409)
        journal, last_deal, logged, _ = self.edited(change, reopens)
        if self.row.is_over and not self.is_referee and _penalties(journal.reckoning) != _penalties(self.row.reckoning):
            raise Refused("sheet-penalty", "only the organiser can give or change a penalty once a game is over", 403)
        if self.must_sign(logged):
            signed.check_signed()
        if logged:
            note = sheet_note(logged, self.row.names, self.row.reckoning, journal.reckoning)
            note = replace(note, round=self.place.round, tables=(self.place.table,)) if self.place else note
            log.add(self._connection, note, signed, self.is_referee, sheet=self.row.id, event=self.row.event)
        self.save(journal, last_deal)

    def save(self, journal: Journal, last_deal: int | None) -> None:
        reckoning, row = journal.reckoning, self.row
        ended = (row.ended if row.is_over else time.time()) if reckoning.is_over else None
        values = _columns(journal) | {"revision": row.revision + 1, "last_deal": last_deal, "ended": ended}
        self.row = db.update_sheet(self._connection, row.id, **values)
        if place := self.place:
            table = place.event.table(place.round, place.table)
            scores = scores_of(reckoning.standings) if reckoning.is_over else ()
            if scores != table.scores:
                is_locked = table.is_locked and reckoning.is_over
                event = place.event.with_table(place.round, place.table, scores=scores, is_locked=is_locked)
                events.save(self._connection, place.id, event)
                self.place = place._replace(event=event)

    def _entered(self, journal: Journal, change: Change, reopens: bool) -> Edited:
        deals, last_deal = journal.reckoning.deals, self.last_deal if self.is_time_up else None
        is_correction = isinstance(change, Correction)
        if isinstance(change.entry if isinstance(change, Correction) else change, Penalty):
            self.check_no_event()
        if last_deal and deals >= last_deal and isinstance(change, Deal | Mark) and not self.row.is_over:
            raise EntryError("time")
        journal.enter(change)
        would_reopen = self.row.is_over and not journal.reckoning.is_over
        if isinstance(change, Correction) and would_reopen and not reopens:
            journal.undo()
            journal.enter(replace(change, stop=True))
        if last_deal and is_correction:  # a deal that was forgotten, or entered twice, is not one of the last
            last_deal += journal.reckoning.deals - deals
        elif last_deal and journal.reckoning.deals >= last_deal > deals and not journal.reckoning.is_over:
            journal.enter(Stop())
        logged = change.kind if isinstance(change, Correction | Penalty | Chombo) else None
        return Edited(journal, last_deal, logged, would_reopen)

    def _undone(self, journal: Journal) -> Edited:
        deals, last_deal = journal.reckoning.deals, self.last_deal if self.is_time_up else None
        journal.undo()
        if self.is_ended_by_clock:
            journal.undo()
        undone = self.row.changes[-1]
        if last_deal and isinstance(undone, Correction):
            last_deal += journal.reckoning.deals - deals
        would_reopen = self.row.is_over and not journal.reckoning.is_over
        return Edited(journal, last_deal, None if isinstance(undone, Mark) else "undo", would_reopen)


def blank_sheet(rules: Rules) -> Json:
    return _columns(Journal(rules)) | {"rules": rules, "revision": 0, "stamp": 0}


def _columns(journal: Journal) -> Json:
    return {"changes": journal.changes, "reckoning": journal.reckoning, "is_over": journal.reckoning.is_over}


def _penalties(reckoning: Reckoning) -> list[Penalty]:
    return [line.entry for line in reckoning.lines if isinstance(line.entry, Penalty)]
