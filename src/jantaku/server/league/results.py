"""A club's games, one by one.

GET    /api/clubs/ID/games?skip=&member=&removed=     a page of them, the latest first; also takes a season
POST   /api/clubs/ID/slips                            Slip: a game that was scored on paper
PUT    /api/clubs/ID/games/NUMBER                     Slip: a correction
DELETE /api/clubs/ID/games/NUMBER                     takes it out of the standings
POST   /api/clubs/ID/games/NUMBER/restore             puts it back
"""

import json
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import Field
from sqlalchemy import Connection, select, update

from jantaku.club.spreadsheet.columns import Row
from jantaku.club.spreadsheet.finishes import Units, read_finishes
from jantaku.club.spreadsheet.refusals import CsvError
from jantaku.club.spreadsheet.writing import as_text
from jantaku.club.standings import ClubGame, Finish, Season
from jantaku.game.standings import standings
from jantaku.rules import Rules, RulesError
from jantaku.server import rights
from jantaku.server.club import games, members
from jantaku.server.club import store as db
from jantaku.server.club.store import Stored
from jantaku.server.league.queries import Number, TheSeason, checked_date
from jantaku.server.league.scenes import GameScene, GamesPage, Played
from jantaku.server.messages import RulesChoice
from jantaku.server.refusal import Refused
from jantaku.server.scene import Model
from jantaku.server.site import Caller, TheStore
from jantaku.server.storage.damage import Damaged
from jantaku.server.storage.tables import club_games, clubs

PAGE = 24
router = APIRouter(prefix="/api/clubs/{club}")
Count = Annotated[int, Query(ge=0, lt=2**62)]


class SlipLine(Model):
    """As typed: the numbers are read as a spreadsheet's are."""

    name: str
    score: str = ""
    penalty: str = ""
    result: str = ""  # where it is not to be worked out from the scores


class Slip(Model):
    date: str
    lines: list[SlipLine] = Field(min_length=1, max_length=4)  # by seat
    sticks: str = ""  # left on the table
    add_members: bool = False


@router.get("/games")
def page(
    club: str, season: TheSeason, store: TheStore, skip: Count = 0, member: Count = 0, removed: bool = False
) -> GamesPage:
    with store.reading() as connection:
        return listed(connection, db.find(connection, clubs, club), season, skip, member, removed)


@router.post("/slips")
def add_slip(club: str, slip: Slip, store: TheStore, caller: Caller) -> None:
    with store.writing() as connection:
        rules = db.club_to_write(connection, club, caller).rules
        day, finishes = checked_date(slip.date), _finishes(slip, rules, [False] * len(slip.lines))
        people = members.resolve(connection, club, [one.name for one in finishes], slip.add_members)
        game = ClubGame(day, games.with_members(finishes, people))
        same_day = select(club_games).where(
            games.counted(club), club_games.c.date == day, games.played_by([people[0].id])
        )
        if any(_scores(other) == _scores(game) for _, other in games.load(connection, club, same_day)[0]):
            raise Refused("club-slip-twice", "the club already has this game", 409)
        games.add(connection, club, game, rules, "slip", None)


@router.put("/games/{number}")
def correct(club: str, number: Number, slip: Slip, store: TheStore, caller: Caller) -> None:
    """Where no number has changed, the places and results stay exactly as they are."""
    with store.writing() as connection:
        club_rules = db.club_to_write(connection, club, caller).rules
        row, old = _find(connection, club, number)
        if len(slip.lines) != len(old.finishes):
            raise Refused("club-players", f"this needs {len(old.finishes)} players", count=len(old.finishes))
        finishes, rules = old.finishes, _rules_of(row, club_rules)
        if slip.sticks or not all(map(_keeps_numbers, slip.lines, finishes, _penalties(old, rules))):
            new = _finishes(slip, rules, [one.is_bot for one in finishes])
            finishes = tuple(
                replace(one, name=was.name, tally=was.tally) for one, was in zip(new, finishes, strict=True)
            )
        present = members.by_id(connection, club)
        seats = [(line.name, was) for line, was in zip(slip.lines, old.finishes, strict=True) if not was.is_bot]
        # Those who stay need not be active.
        kept = [present.get(was.member or 0) if name == was.name else None for name, was in seats]
        renamed = [name for (name, _), member in zip(seats, kept, strict=True) if member is None]
        others = iter(members.resolve(connection, club, renamed, slip.add_members))
        people = [member or next(others) for member in kept]
        members.check_distinct(people)
        _change(connection, club, number, date=checked_date(slip.date), finishes=games.with_members(finishes, people))


@router.delete("/games/{number}")
def remove(club: str, number: Number, store: TheStore, caller: Caller) -> None:
    with store.writing() as connection:
        rights.require(connection, "clubs", club, caller, "write")
        _change(connection, club, number, is_removed=True)


@router.post("/games/{number}/restore")
def restore(club: str, number: Number, store: TheStore, caller: Caller) -> None:
    with store.writing() as connection:
        rights.require(connection, "clubs", club, caller, "write")
        games.check_room(connection, club, 1)
        _change(connection, club, number, is_removed=False)


def listed(
    connection: Connection, club: Stored, season: Season, skip: int = 0, member: int = 0, removed: bool = False
) -> GamesPage:
    which = [games.held(club.id), club_games.c.date.between(season.since, season.until)]
    if member:
        present = members.by_id(connection, club.id)
        which.append(games.played_by([id for id, one in present.items() if one == present.get(member)]))
    latest = select(club_games).where(*which).order_by(*(column.desc() for column in games.IN_ORDER))
    latest = latest.where(club_games.c.is_removed == removed)
    rows, _ = games.load(connection, club.id, latest.offset(skip).limit(PAGE))
    has_more = connection.scalar(latest.with_only_columns(club_games.c.id).offset(skip + PAGE).limit(1))
    return GamesPage(
        [_scene(row, game, club.rules) for row, game in rows],
        skip + PAGE if has_more else None,
        games.count(connection, club_games.c.is_removed, *which),
    )


def _scene(row: Any, game: ClubGame, club_rules: Rules) -> GameScene:
    rules = _rules_of(row, club_rules)
    return GameScene(
        **vars(Played.of(game)),
        number=row.id,
        source=row.source,
        sheet=row.reference if row.source == "table" else None,
        penalties=_penalties(game, rules),
        other_rules=None if rules == club_rules else RulesChoice.of(rules),
    )


def _rules_of(row: Any, club_rules: Rules) -> Rules:
    """The game's own, unless this Jantaku lacks them."""
    with suppress(RulesError, KeyError, TypeError):
        return _preset(row.rules["preset"], json.dumps(row.rules["changes"]))
    return club_rules


@lru_cache(64)
def _preset(name: str, changes: str) -> Rules:
    return Rules.preset(name, **json.loads(changes))


def _penalties(game: ClubGame, rules: Rules) -> list[int]:
    """What the results lack of those that the scores give. A correction would otherwise drop a penalty unseen."""
    scores, none = [one.score for one in game.finishes if one.score is not None], [0] * len(game.finishes)
    if len(scores) != rules.players:
        return none
    lacking = [
        due.result - one.result for due, one in zip(standings(scores, 0, none, rules), game.finishes, strict=True)
    ]
    return lacking if min(lacking) == 0 else none


def _find(connection: Connection, club: str, number: int) -> tuple[Any, ClubGame]:
    rows, damaged = games.load(connection, club, select(club_games).where(games.held(club), club_games.c.id == number))
    if damaged:
        raise Damaged("club_games", number, "it cannot be corrected")
    if not rows:
        raise _no_game()
    return rows[0]


def _change(connection: Connection, club: str, number: int, **values: object) -> None:
    change = update(club_games).where(club_games.c.club == club, club_games.c.id == number).values(values)
    if not connection.execute(change).rowcount:
        raise _no_game()
    members.touch(connection, club)


def _no_game() -> Refused:
    return Refused("club-no-game", "the club has no such game", 404)


def _finishes(slip: Slip, rules: Rules, bots: list[bool]) -> tuple[Finish, ...]:
    rows = []
    for seat, (line, is_bot) in enumerate(zip(slip.lines, bots, strict=True), 1):
        cells = line.model_dump() | {"player": as_text(line.name), "sticks": slip.sticks, "bot": "yes" * is_bot}
        rows.append(Row(seat, {(field, 0): text.strip() for field, text in cells.items()}))
    try:
        return read_finishes(rows, rules, Units())
    except CsvError as error:
        raise Refused(f"csv-{error.reason}", str(error), 422, **error.details) from None


def _keeps_numbers(line: SlipLine, old: Finish, penalty: int) -> bool:
    """Whether they are as the page filled them in."""
    shown = "" if old.score is None else str(old.score), str(old.result)
    return (line.score.strip(), line.result.strip()) == shown and line.penalty.strip() in ("", str(-penalty))


def _scores(game: ClubGame) -> set[tuple[int | None, int | None, int]]:
    return {(one.member, one.score, one.result) for one in game.finishes}
