"""The routes of the history page and the replay viewer.

GET    /api/history                                 History, with the first page of games
GET    /api/history/games?before=ID                 Page
POST   /api/history/upload?name=N                   a record's or a zip's bytes -> Opened
GET    /api/history/ID                              Outline
GET    /api/history/ID/deals/N?seat=S&hands=all     list[Snapshot], one for each step; N counts from 0
GET    /api/history/ID/export?to=FORMAT             the record, to download
DELETE /api/history/ID                              forgets a file that the caller opened
"""

import re
import time
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Literal
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from jantaku.records import FORMATS, write_record
from jantaku.records.formats import SUFFIXES
from jantaku.server import limits, rights
from jantaku.server.history import files, listing
from jantaku.server.history.files import FileLink, OpenedFile, Unopened
from jantaku.server.history.listing import Page, Statistics
from jantaku.server.history.replay import DealOutline, deal_outlines, final_standings, snapshots
from jantaku.server.history.source import Source, TheSource
from jantaku.server.messages import RulesChoice
from jantaku.server.refusal import Refused
from jantaku.server.scene import Model, StandingScene
from jantaku.server.site import Caller, TheSite, TheStore

router = APIRouter()


class History(Page):
    statistics: list[Statistics]
    files: list[FileLink]
    max_upload: int  # bytes
    max_files: int  # that are kept, and so that may be opened at once


class Opened(Model):
    id: str  # of the first game
    ids: list[str]
    unopened: list[Unopened]


class Outline(Model):
    file_name: str | None
    finished: float | None  # seconds since 1970, for a game played here
    rules: RulesChoice
    names: list[str]
    bots: list[int]  # seats
    own: int | None  # the caller's seat
    deals: list[DealOutline]
    standings: list[StandingScene] | None
    failure: str  # in English: where a file does not verify
    notes: list[str]  # in English: the slips of a file's exporter that were put right
    reported: int | None  # the seat that an engine's report in the file is about
    has_walls: bool  # whether the record also knows the tiles that nobody drew
    formats: list[str]


@router.get("/api/history")
def history(player: Caller, store: TheStore) -> History:
    with store.reading() as connection:
        return History(
            **dict(listing.page(connection, player, None)),
            statistics=listing.statistics(connection, player),
            files=files.links(connection, player),
            max_upload=limits.MAX_UPLOAD,
            max_files=files.MAX_AT_ONCE,
        )


@router.get("/api/history/games")
def earlier_games(player: Caller, store: TheStore, before: str | None = None) -> Page:
    with store.reading() as connection:
        return listing.page(connection, player, before)


@router.post("/api/history/upload")
async def upload(player: Caller, store: TheStore, site: TheSite, request: Request, name: str = "") -> Opened:
    def examine(data: bytes) -> list[OpenedFile | Unopened]:
        return files.examined(data, name) if files.is_quick(data) else store.workers.run(files.examined, data, name)

    site.spend("uploads", request)
    found = await run_in_threadpool(examine, await request.body())
    unopened = [one for one in found if isinstance(one, Unopened)]
    by_id = {files.id_of(player, one): one for one in found if isinstance(one, OpenedFile)}
    if not by_id:
        first = unopened[0]
        raise Refused("bad-record", first.reason if first.name == name or not name else f"{first.name}: {first.reason}")
    for _ in range(len(by_id) - 1):
        site.spend("uploads", request)
    await store.write(lambda connection: files.keep(connection, player, by_id))
    return Opened(id=next(iter(by_id)), ids=list(by_id), unopened=unopened)


@router.delete("/api/history/{id}", status_code=204)
def forget(id: str, player: Caller, store: TheStore) -> None:
    with store.writing() as connection:
        rights.require(connection, "files", id, player, "delete")
        files.forget(connection, id)


@router.get("/api/history/{id}")
def outline(source: TheSource) -> Outline:
    record = source.shown
    return Outline(
        file_name=source.file_name,
        finished=source.finished,
        rules=RulesChoice.of(record.rules),
        names=list(record.names),
        bots=source.bots,
        own=source.own,
        deals=deal_outlines(record),
        standings=final_standings(record),
        failure=source.failure,
        notes=list(record.notes),
        reported=source.record.report.seat if source.record.report else None,
        has_walls=all(deal.wall for deal in record.deals),
        formats=[name for name in FORMATS if name != "mjai-kita" or record.rules.players == 3],
    )


@router.get("/api/history/{id}/deals/{number}")
def deal(source: TheSource, number: int, seat: int, hands: Literal["all", "own"]) -> Response:
    steps = snapshots(source.having(number, seat), number, seat, hands == "all")
    return Response(f"[{','.join(step.model_dump_json() for step in steps)}]", media_type="application/json")


@router.get("/api/history/{id}/export")
def export(source: TheSource, to: str) -> Response:
    if to not in FORMATS:
        raise Refused("bad-request", f"to: choose from {', '.join(FORMATS)}")
    data = write_record(replace(source.record, names=_export_names(source)), to)
    disposition = f"attachment; filename*=UTF-8''{quote(_stem(source) + SUFFIXES[to], safe='')}"
    return Response(data, headers={"content-disposition": disposition}, media_type="application/octet-stream")


def _export_names(source: Source) -> tuple[str, ...]:
    """Other programs tell players apart by name, so bots of one kind are numbered, and a nameless player is named."""
    if source.own is None:
        return source.record.names
    names = [name or "Player" for name in source.record.names]
    return tuple(
        f"{name} {names[: seat + 1].count(name)}" if names.count(name) > 1 else name for seat, name in enumerate(names)
    )


def _stem(source: Source) -> str:
    """Letters and digits only, so that it is safe as a file's name on any system."""
    if source.file_name is None:
        return time.strftime("game-%Y-%m-%d-%H%M", time.localtime(source.finished))
    stem = PurePosixPath(source.file_name.removesuffix(".gz")).stem
    return "-".join(re.findall(r"\w+", stem))[:60] or "game"
