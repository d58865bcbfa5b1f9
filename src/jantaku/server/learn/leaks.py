"""The routes of leaks. Asking how far the reviews have come also starts those that are missing.

POST /api/leaks/reviews          Reviews
GET  /api/leaks?language=L       Fragment: the report on the games reviewed so far; empty if there is none
PUT  /api/leaks/names            Names: those that are the caller's in opened files
"""

from collections import Counter
from datetime import UTC, datetime
from typing import Annotated

import msgspec
from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import Connection, delete, insert, update

from jantaku.learning.leaks.report import Report
from jantaku.learning.leaks.totals import Totals
from jantaku.review import Words, make_judge
from jantaku.review.elements import to_html
from jantaku.review.words import Language
from jantaku.server.coach.answers import Fragment
from jantaku.server.history.files import MAX_TEXT
from jantaku.server.learn import reviewing
from jantaku.server.scene import Model
from jantaku.server.site import Caller, TheStore, spending
from jantaku.server.storage.learning import game_summaries, own_names

router = APIRouter()
_OFFERED_NAMES = 8


class Skipped(Model):
    name: str
    reason: str  # in English


class Reviews(Model):
    done: int
    count: int
    own_names: list[str]
    other_names: list[str]  # the commonest in the files
    unclaimed: int  # files with none of the caller's names
    skipped: list[Skipped]


class Names(Model):
    names: list[Annotated[str, Field(min_length=1, max_length=MAX_TEXT)]] = Field(max_length=50)


@router.post("/api/leaks/reviews")
def reviews(player: Caller, store: TheStore) -> Reviews:
    with store.reading() as connection:
        sources, own = reviewing.sources(connection, player), reviewing.names_of(connection, player)
    done = [one for one in sources if one.is_done]
    if len(done) < len(sources):
        reviewing.start(store, player)
    unclaimed = [one for one in done if one.seat is None and not one.problem]
    names = Counter(name for one in unclaimed for name in dict.fromkeys(one.names) if name.strip())
    return Reviews(
        done=len(done),
        count=len(sources),
        own_names=own,
        other_names=[name for name, _ in names.most_common(_OFFERED_NAMES)],
        unclaimed=len(unclaimed),
        skipped=[Skipped(name=_name(one), reason=one.problem) for one in done if one.problem],
    )


@router.get("/api/leaks", dependencies=[spending("standings")])
def leaks(player: Caller, store: TheStore, language: Language = "en") -> Fragment:
    with store.reading() as connection:
        sources = [one for one in reviewing.sources(connection, player) if one.is_done and not one.problem]
    sources = [one for one in sources if one.seat is not None]
    html, damaged = store.read_in_worker(_report, player, sources, language) if sources else ("", [])
    if damaged:
        with store.writing() as connection:
            which = game_summaries.c.player == player, game_summaries.c.source.in_(damaged)
            connection.execute(update(game_summaries).where(*which).values(made_by=""))  # so that it is made again
    return Fragment(html=html)


@router.put("/api/leaks/names")
def claim_names(claimed: Names, player: Caller, store: TheStore) -> None:
    with store.writing() as connection:
        connection.execute(delete(own_names).where(own_names.c.player == player))
        for name in set(claimed.names):
            connection.execute(insert(own_names).values(player=player, name=name))


def _report(
    connection: Connection, player: str, sources: list[reviewing.Source], language: str
) -> tuple[str, list[str]]:
    totals, damaged = Totals(), []
    for source in sources:
        try:
            totals.add(_name(source), reviewing.stored_summary(connection, player, source.id))
        except msgspec.DecodeError:
            damaged.append(source.id)
    report = Report(totals.leaks(make_judge()), Words(language))
    return to_html(report.html(has_links=True)) if totals.games else "", damaged


def _name(source: reviewing.Source) -> str:
    return source.file_name or f"{datetime.fromtimestamp(source.time, UTC).astimezone():%Y-%m-%d %H:%M}"
