"""The record that an id names: a finished game, for those who played it, or an opened file, for anyone."""

from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request
from sqlalchemy import select

from jantaku.records import Record
from jantaku.server import rights
from jantaku.server.history import files
from jantaku.server.refusal import Refused
from jantaku.server.site import Caller, TheSite, TheStore
from jantaku.server.storage.columns import stored_record
from jantaku.server.storage.damage import decoding
from jantaku.server.storage.games import record_of
from jantaku.server.storage.tables import games, seats


@dataclass(frozen=True, kw_only=True)
class Source:
    record: Record
    shown: Record  # less than `record` where that has impossible moves
    file_name: str | None = None
    failure: str = ""
    finished: float | None = None
    own: int | None = None
    bots: list[int] = field(default_factory=list)

    def having(self, deal: int, seat: int) -> Record:
        if deal not in range(len(self.shown.deals)) or seat not in range(self.shown.rules.players):
            raise Refused("not-found", "this game has no such deal or seat")
        return self.shown


def _source(id: str, player: Caller, store: TheStore, site: TheSite, request: Request) -> Source:
    """The only way from an id to a record, and so the one check on who may see hidden tiles."""
    site.spend("replays", request)
    with store.reading() as connection:
        if file := files.find(connection, id):
            rights.require(connection, "files", id, player, "read")
            with decoding("opened_files", id):
                record = stored_record(file.record)
                shown = stored_record(file.shown) if file.shown else record
            return Source(record=record, shown=shown, file_name=file.name, failure=file.failure)
        rights.require(connection, "games", id, player, "read")
        seated = list(connection.scalars(select(seats.c.player).where(seats.c.game == id).order_by(seats.c.seat)))
        finished = connection.scalar(select(games.c.finished).where(games.c.id == id))
        if finished is None:
            raise Refused("not-over", "this game is still being played", 403)
        record = record_of(connection, id)
    bots = [seat for seat, one in enumerate(seated) if one is None]
    return Source(record=record, shown=record, finished=finished, own=seated.index(player), bots=bots)


TheSource = Annotated[Source, Depends(_source)]
