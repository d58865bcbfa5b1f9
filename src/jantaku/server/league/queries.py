"""What the club's routes read from an address, and where their longer work is done."""

import datetime
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, TypeVar

from fastapi import Depends, Path
from sqlalchemy import func, select

from jantaku.club.spreadsheet.cells import read_date
from jantaku.club.spreadsheet.refusals import CsvError
from jantaku.club.standings import Season
from jantaku.server.refusal import Refused
from jantaku.server.site import TheStore
from jantaku.server.storage.damage import decoding
from jantaku.server.storage.store import Store
from jantaku.server.storage.tables import club_games, club_seasons

T = TypeVar("T")
Number = Annotated[int, Path(ge=0, lt=2**63)]  # of a game, a member or an import
FEW_GAMES = 200  # whose standings take a few milliseconds


def checked_date(typed: str) -> datetime.date:
    try:
        return read_date(typed, 0, None)
    except CsvError:
        raise Refused(
            "club-date", f"{typed[:60]!r} is not a date: write it like 2025-03-14", value=typed[:60]
        ) from None


def _season(store: TheStore, since: str = "", until: str = "", season: str = "") -> Season:
    """A named season, or all time. `since` and `until` replace its days."""
    chosen = Season()
    if season:
        terms = select(*club_seasons.c["since", "until", "min_games", "best"])
        with store.reading() as connection, decoding("club_seasons", season):
            if (row := connection.execute(terms.where(club_seasons.c.id == season)).first()) is None:
                raise Refused("club-no-season", "there is no such season", 404)
        chosen = Season(row.since or chosen.since, row.until or chosen.until, row.min_games, row.best)
    return replace(chosen, since=_day(since) if since else chosen.since, until=_day(until) if until else chosen.until)


def _day(typed: str) -> datetime.date:
    """A range may end at any date, where a game must lie in our times."""
    try:
        return datetime.datetime.fromisoformat(typed).date()
    except ValueError:
        return checked_date(typed)


TheSeason = Annotated[Season, Depends(_season)]


def worked_out(store: Store, work: Callable[..., T], club: str, *arguments: object, is_long: bool = False) -> T:
    """``work(connection, club, *arguments)``: on this thread for a small club, and else in a worker process."""
    with store.reading() as connection:
        some = select(club_games.c.id).where(club_games.c.club == club).limit(FEW_GAMES).subquery()
        if not is_long and connection.execute(select(func.count()).select_from(some)).scalar_one() < FEW_GAMES:
            return work(connection, club, *arguments)
    return store.read_in_worker(work, club, *arguments)
