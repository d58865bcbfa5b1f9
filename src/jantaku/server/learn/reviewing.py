"""Keeps a summary of each of a person's games and opened files, and makes the missing ones in the background.

A summary is made again when the judge or the format changes, or when another of a file's seats becomes the person's.
"""

import json
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import msgspec
from sqlalchemy import Connection, delete, insert, select

from jantaku.learning.leaks import summary as summaries
from jantaku.learning.leaks.summary import Mistake, Summary, summarise
from jantaku.records import refereed
from jantaku.records.model import seats_named
from jantaku.review import make_judge
from jantaku.server.history import files
from jantaku.server.refusal import Refused
from jantaku.server.storage.columns import stored_record
from jantaku.server.storage.games import record_of
from jantaku.server.storage.learning import cards, game_summaries, own_names
from jantaku.server.storage.store import Store
from jantaku.server.storage.tables import games, seats

MAX_GAMES = 500  # the latest, of those played here
MAX_NEW_CARDS = 500  # the costliest, of those never answered

_log = logging.getLogger(__name__)
_THREAD = ThreadPoolExecutor(1, "leaks")  # it takes a game of each person in turn
_busy: set[tuple[Store, str]] = set()
_lock = threading.Lock()


@dataclass(frozen=True)
class Source:
    id: str
    time: float
    file_name: str | None
    seat: int | None  # in a file, the first that has one of the person's names
    names: list[str]  # a file's players, once it has been read
    is_done: bool
    problem: str | None


@cache
def _made_by() -> str:
    return f"{summaries.VERSION} {make_judge().version}"


def names_of(connection: Connection, player: str) -> list[str]:
    return list(connection.scalars(select(own_names.c.name).where(own_names.c.player == player)))


def sources(connection: Connection, player: str) -> list[Source]:
    """The oldest first. A game that was taken over from a replay is left out, as it is of the statistics."""
    played = select(games.c.id, games.c.finished, seats.c.seat).join(seats, seats.c.game == games.c.id)
    played = played.where(seats.c.player == player, games.c.finished.is_not(None), ~games.c.taken_over)
    listed: list[tuple[str, float, int | None, str | None]]
    listed = [(*row, None) for row in connection.execute(played.order_by(games.c.finished.desc()).limit(MAX_GAMES))]
    listed += [(one.id, one.opened, None, one.name) for one in files.links(connection, player)]
    kept = game_summaries.c
    query = select(kept.source, kept.made_by, kept.names, kept.seat, kept.problem).where(kept.player == player)
    rows, own = {row.source: row for row in connection.execute(query)}, names_of(connection, player)
    found = []
    for id, time, seat, file_name in listed:
        row, names = rows.get(id), list[str]()
        if row and file_name is not None:
            with suppress(ValueError, TypeError):  # a damaged row is made again
                names = msgspec.json.decode(row.names, type=list[str])
            seat = min(seats_named(names, own), default=None)
        is_done = row is not None and (row.made_by, row.seat) == (_made_by(), seat)
        found.append(Source(id, time, file_name, seat, names, is_done, row.problem if row and is_done else None))
    # Files that were opened together are listed in the order of their names, which is often that of their dates.
    return sorted(found, key=lambda one: (one.time // 600, one.file_name or "", one.time))


def stored_summary(connection: Connection, player: str, source: str) -> Summary:
    kept = game_summaries.c
    text = connection.scalar(select(kept.summary).where(kept.player == player, kept.source == source))
    return msgspec.json.decode(text or "", type=Summary)


def start(store: Store, player: str) -> None:
    with _lock:
        if (store, player) not in _busy:
            _busy.add((store, player))
            _THREAD.submit(_review_next, store, player)


def _review_next(store: Store, player: str) -> None:
    goes_on = False
    try:
        with store.reading() as connection:
            listed = sources(connection, player)
        if source := next((one for one in reversed(listed) if not one.is_done), None):
            row, mistakes = store.read_in_worker(_made, player, source)
            with store.writing() as connection:
                _keep(connection, player, [one.id for one in listed], row | {"made_by": _made_by()}, mistakes)
            _THREAD.submit(_review_next, store, player)
            goes_on = True
    except (RuntimeError, Refused):  # the server is stopping, or its disk is full: the next request starts again
        pass
    except Exception:
        _log.exception("the reviews for leaks stopped")
    if not goes_on:
        _busy.discard((store, player))


def _made(connection: Connection, player: str, source: Source) -> tuple[dict[str, object], list[Mistake]]:
    """The row, and the mistakes in it."""
    seat, summary, problem = source.seat, None, None
    names: list[str] = []
    try:
        if source.file_name is None:
            record = record_of(connection, source.id)
        elif file := files.find(connection, source.id):
            record, problem = stored_record(file.record), file.failure or None
            names = list(record.names)
            seat = min(seats_named(names, names_of(connection, player)), default=None)
        else:
            problem = "it has been removed"
        if seat is not None and not problem:
            summary = summarise(refereed(record), seat, make_judge())
    except Exception as error:  # or this game would hold up all the others for ever
        _log.warning("%s could not be reviewed: %r", source.id, error)
        problem = "it is damaged"
    row: dict[str, object] = {"player": player, "source": source.id, "names": json.dumps(names)}
    row |= {"seat": seat if names or source.file_name is None else None, "problem": problem}
    return row | {"summary": summary and msgspec.json.encode(summary).decode()}, summary.mistakes if summary else []


def _keep(connection: Connection, player: str, ids: list[str], row: dict[str, object], mistakes: list[Mistake]) -> None:
    kept, is_new = game_summaries.c, (cards.c.player == player) & cards.c.due.is_(None) & ~cards.c.is_dropped
    with suppress(msgspec.DecodeError):  # there is no earlier summary
        outdated = [one.position for one in stored_summary(connection, player, str(row["source"])).mistakes]
        connection.execute(delete(cards).where(is_new, cards.c.position.in_(outdated)))
    connection.execute(delete(game_summaries).where(kept.player == player, kept.source.not_in(ids)))
    connection.execute(insert(game_summaries).prefix_with("OR REPLACE").values(row))
    for one in mistakes:
        card = {"position": one.position, "played": one.played, "category": one.category, "loss": one.loss}
        connection.execute(insert(cards).prefix_with("OR IGNORE").values(player=player, is_dropped=False, **card))
    surplus = select(cards.c.position).where(is_new).order_by(cards.c.loss.desc()).offset(MAX_NEW_CARDS)
    connection.execute(delete(cards).where(is_new, cards.c.position.in_(surplus)))
