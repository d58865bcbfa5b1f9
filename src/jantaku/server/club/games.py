"""A club's games in the database."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, delete, func, insert, select

from jantaku.club.roster import Member
from jantaku.club.standings import ClubGame, Finish
from jantaku.rules import Rules
from jantaku.server.club import members
from jantaku.server.messages import RulesChoice
from jantaku.server.refusal import Refused
from jantaku.server.storage.damage import readable_rows
from jantaku.server.storage.store import Store
from jantaku.server.storage.tables import club_games, club_imports

MAX_GAMES = 20_000  # in one club
_AT_ONCE = 200
IN_ORDER = club_games.c.date, club_games.c.id


def held(club: str) -> ColumnElement[bool]:
    """Selects a club's games, with those that were taken out. An import's are there only while it is in force."""
    in_force = select(club_imports.c.id).where(club_imports.c.club == club, club_imports.c.is_in_force)
    return (club_games.c.club == club) & (club_games.c.batch.is_(None) | club_games.c.batch.in_(in_force))


def counted(club: str) -> ColumnElement[bool]:
    return held(club) & ~club_games.c.is_removed


def count(connection: Connection, *which: ColumnElement[bool]) -> int:
    return connection.scalar(select(func.count()).select_from(club_games).where(*which)) or 0


def played_by(ids: Sequence[int]) -> ColumnElement[bool]:
    """Selects the games of any of these members."""
    sound = func.iif(func.json_valid(club_games.c.finishes), club_games.c.finishes, "[]")
    parts = func.json_tree(sound).table_valued("key", "atom")
    return select(parts.c.key).where(parts.c.key == "member", parts.c.atom.in_(ids)).exists()


def check_room(connection: Connection, club: str, more: int) -> None:
    if count(connection, counted(club)) + more > MAX_GAMES:
        raise Refused("club-full", f"a club holds at most {MAX_GAMES} games", most=MAX_GAMES)


def stored_rules(rules: Rules) -> dict[str, Any]:
    return RulesChoice.of(rules).model_dump(mode="json")


def with_members(finishes: Sequence[Finish], people: Sequence[Member]) -> tuple[Finish, ...]:
    """`people` has a member for each finish that is not a bot's."""
    left = list(people)
    return tuple(one if one.is_bot else replace(one, name=left[0].name, member=left.pop(0).id) for one in finishes)


def add(connection: Connection, club: str, game: ClubGame, rules: Rules, source: str, reference: str | None) -> None:
    check_room(connection, club, 1)
    about = {"club": club, "source": source, "reference": reference, "rules": stored_rules(rules)}
    connection.execute(insert(club_games).values(date=game.date, finishes=game.finishes, **about))
    members.touch(connection, club)


def delete_in_steps(store: Store, which: ColumnElement[bool]) -> None:
    """So that no table waits for it."""
    some = delete(club_games).where(club_games.c.id.in_(select(club_games.c.id).where(which).limit(_AT_ONCE)))
    deleted = _AT_ONCE
    while deleted == _AT_ONCE:
        with store.in_turn() as connection:
            deleted = connection.execute(some).rowcount


def load(
    connection: Connection, club: str, query: Select[*tuple[Any, ...]]
) -> tuple[list[tuple[Any, ClubGame]], list[int]]:
    """Each row with its game, under its members' present names; and the ids of the rows that are damaged."""
    rows, damaged = readable_rows(connection, query, club_games.c.id, _check)
    present = members.by_id(connection, club)
    return [(row, ClubGame(row.date, tuple(_as_now(one, present) for one in row.finishes))) for row in rows], damaged


def _check(row: Any) -> None:
    if len(row.finishes) not in (3, 4) or any(not 1 <= one.place <= len(row.finishes) for one in row.finishes):
        raise ValueError("these are not the places of a game")


def _as_now(finish: Finish, present: Mapping[int, Member]) -> Finish:
    member = present.get(finish.member or 0)
    if member is None or (member.id, member.name) == (finish.member, finish.name):
        return finish
    return replace(finish, name=member.name, member=member.id)
