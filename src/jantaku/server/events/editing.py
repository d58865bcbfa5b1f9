"""One order at the desk as one transaction: the event, its sheets and its log change together."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import Connection, update

from jantaku.club.events.event import Event
from jantaku.club.events.refusals import EventError
from jantaku.club.log import Note
from jantaku.club.seating.pasted import PlanError
from jantaku.club.spreadsheet.refusals import CsvError
from jantaku.server import rights
from jantaku.server.club import log
from jantaku.server.club import store as db
from jantaku.server.refusal import Refused
from jantaku.server.storage import events
from jantaku.server.storage.store import Store
from jantaku.server.storage.tables import sheets


class Editing:
    """Set `event` and `rules`, and they are saved at the end."""

    def __init__(self, connection: Connection, saved: events.Saved) -> None:
        self.connection = connection
        self.id, self.owner, self.rules, self.event = saved.id, saved.owner, saved.rules, saved.event

    def log(self, note: Note, signed: log.Signed, table: int = 0) -> None:
        """With a table, its sheet shows the note too."""
        sheet = None
        if table:
            note = replace(note, tables=(table,))
            is_on_paper = not self.event.round(note.round).is_online
            sheet = self.event.table(note.round, table).game if is_on_paper else None
        if sheet:
            touch(self.connection, [sheet])
        log.add(self.connection, note, signed, True, event=self.id, sheet=sheet or None)


@contextmanager
def refusing() -> Iterator[None]:
    try:
        yield
    except (EventError, PlanError) as error:
        area = "event" if isinstance(error, EventError) else "plan"
        raise Refused(f"{area}-{error.reason}", str(error), 422, **error.details) from None
    except CsvError as error:
        raise Refused("event-roster-text", str(error), 422) from None


@contextmanager
def editing(store: Store, id: str, caller: str) -> Iterator[Editing]:
    with refusing(), store.writing() as connection:
        rights.require(connection, "events", id, caller, "write")
        saved = events.load(connection, id)
        yield (desk := Editing(connection, saved))
        events.save(connection, id, desk.event, rules=desk.rules)
        _update_sheets(connection, saved.event, desk.event)


def touch(connection: Connection, ids: list[str]) -> None:
    """Has the phones at these sheets read them again."""
    connection.execute(update(sheets).where(sheets.c.id.in_(ids)).values(stamp=sheets.c.stamp + 1))


def delete_sheets(connection: Connection, ids: list[str]) -> None:
    for id in ids:
        db.delete_sheet(connection, id)


def _update_sheets(connection: Connection, old: Event, new: Event) -> None:
    was = {table.game: table for _, _, table in old.tables()}
    changed = []
    for round, _, table in new.tables():
        if table.game and table.game in was and not new.round(round).is_online:
            if (names := new.names(table.players)) != old.names(was[table.game].players):
                db.update_sheet(connection, table.game, names=list(names))
            has_news = round >= old.begun and (new.clock, new.settings) != (old.clock, old.settings)
            if has_news or table != was[table.game]:
                changed.append(table.game)
    touch(connection, changed)
