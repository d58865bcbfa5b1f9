"""The log of penalties and corrections, for a sheet and for an event."""

import time
from dataclasses import fields

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, insert, select

from jantaku.club.log import MAX_REASON, Note
from jantaku.club.names import MAX_NAME, tidy_name
from jantaku.rules import Rules
from jantaku.server.club.scene import line_scene
from jantaku.server.club.wire import NoteScene
from jantaku.server.refusal import Refused
from jantaku.server.scene import Model
from jantaku.server.storage.damage import readable_rows
from jantaku.server.storage.events import notes

PAGE = 100  # notes sent at once


class Signed(Model):
    author: str = Field(default="", max_length=MAX_NAME)
    reason: str = Field(default="", max_length=MAX_REASON)

    def check_signed(self) -> None:
        if not (tidy_name(self.author) and tidy_name(self.reason)):
            raise Refused("sheet-unsigned", "this needs your name and a reason", 422)


def add(connection: Connection, note: Note, signed: Signed, by_referee: bool, **subjects: str | None) -> None:
    """`subjects` are its sheet, its event, or both."""
    who = {"author": tidy_name(signed.author), "reason": tidy_name(signed.reason), "by_referee": by_referee}
    connection.execute(insert(notes).values(note=note, created=time.time(), **who, **subjects))


def latest(connection: Connection, which: ColumnElement[bool], rules: Rules) -> list[NoteScene]:
    """The newest first."""
    query = select(notes).where(which).order_by(notes.c.id.desc()).limit(PAGE)
    rows, damaged = readable_rows(connection, query, notes.c.id)
    listed = [NoteScene(id, "damaged") for id in damaged]
    for row in rows:
        facts = {field.name: getattr(row.note, field.name) for field in fields(Note)}
        facts |= {side: tuple(line_scene(line, rules) for line in facts[side]) for side in ("removed", "added")}
        made = {column: getattr(row, column) for column in ("id", "created", "by_referee", "author", "reason")}
        listed.append(NoteScene(**facts, **made))
    return sorted(listed, key=lambda note: -note.id)
