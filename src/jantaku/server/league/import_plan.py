"""What an import would do to a club. All the reading is here, so that it can be done in a worker process."""

import zlib
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Literal

from pydantic_core import to_json
from sqlalchemy import Connection, select

from jantaku.club.roster import Member, Roster
from jantaku.club.spreadsheet.cells import DateOrder
from jantaku.club.spreadsheet.matching import Comparison, Held, compare
from jantaku.club.spreadsheet.reading import Listed, read_games
from jantaku.club.spreadsheet.refusals import CsvError
from jantaku.club.standings import ClubGame, Finish
from jantaku.server.club import games, members
from jantaku.server.club import store as db
from jantaku.server.league.scenes import IgnoredScene, ListedGame, NewName, Played, Preview
from jantaku.server.refusal import Refused
from jantaku.server.storage.tables import club_games, clubs

Changes = Literal["replace", "add", "skip"]  # what to do with a game that looks like a correction
_SHOWN = 50  # of each kind, in the preview
_AT_ONCE = 50  # games in one transaction


@dataclass(frozen=True)
class Plan:
    preview: Preview
    rules: str  # as `club_games` holds them
    newcomers: list[Member]  # to be added
    joining: list[int]  # they, and the other members who are to become active
    # For each transaction, JSON: a date, a label and finishes for each game.
    # Compressed, since every table waits while the server takes in a worker's reply.
    additions: list[bytes]
    replacements: str  # JSON: for each game its id, then its date and finishes before, and after
    added: int
    changed: int


def plan(
    connection: Connection, club: str, data: bytes, order: DateOrder | None, changes: Changes, same: dict[str, str]
) -> Plan:
    """`same` has the member's name for each name in the file that is only another way to write it."""
    rules, roster = db.find(connection, clubs, club).rules, members.known_names(connection, club)
    names = _Names(roster, same)
    try:
        reading = read_games(data, rules, order)
        listed = [names.with_members(one) for one in reading.games]
    except CsvError as error:
        where = {"row": error.row, "sheet": error.sheet}
        raise Refused(f"csv-{error.reason}", str(error), 422, **error.details, **where) from None
    rows, _ = games.load(connection, club, select(club_games).where(games.held(club)).order_by(*games.IN_ORDER))
    found = compare(listed, [Held(row.id, game, row.batch, row.label, row.is_removed) for row, game in rows])

    added = found.new + [one for _, one in found.changed if changes == "add"]
    changed = [(old, _corrected(old.game, one.game)) for old, one in found.changed if changes == "replace"]
    playing = {
        one.member for game in [*(one.game for one in added), *(new for _, new in changed)] for one in game.finishes
    }
    newcomers = [member for member in names.newcomers if member.id in playing]
    present = members.roster(connection, club)
    # Those whom an undone import left behind return. Those who left the club, and have games, do not.
    idle = playing - {one.member for _, game in rows for one in game.finishes}
    joining = newcomers + [member for member in present if not member.is_active and member.id in idle]
    games.check_room(connection, club, len(added))
    members.check_room(connection, club, len(joining))

    found.ignored[:0] = reading.ignored
    # New members' ids differ each time, so the mark is of rows and names.
    done = [[(one.sheet, one.row) for one in added], [old.id for old, _ in changed], [one.name for one in newcomers]]
    additions = [[one.game.date, one.label, to_json(one.game.finishes).decode()] for one in added]
    mark = sha256(data + to_json([done, order, games.stored_rules(rules)])).hexdigest()[:16]
    return Plan(
        _preview(found, _new_names(joining, present), mark),
        to_json(games.stored_rules(rules)).decode(),
        newcomers,
        [member.id for member in joining],
        [zlib.compress(to_json(additions[start : start + _AT_ONCE])) for start in range(0, len(additions), _AT_ONCE)],
        to_json([[old.id, *_stored(old.game), *_stored(new)] for old, new in changed]).decode(),
        len(added),
        len(changed),
    )


class _Names:
    def __init__(self, roster: Roster, same: dict[str, str]) -> None:
        self.newcomers: list[Member] = []
        self._roster = roster
        self._found = {name: member for name, other in same.items() if (member := roster.find(other))}

    def with_members(self, listed: Listed) -> Listed:
        people = [self._member(one.name) for one in listed.game.finishes if not one.is_bot]
        if twice := [one.name for one in people if people.count(one) > 1]:
            error = CsvError("name-twice", listed.row, value=twice[0])
            error.sheet = listed.sheet
            raise error
        game = ClubGame(listed.game.date, games.with_members(listed.game.finishes, people))
        return listed._replace(game=game)

    def _member(self, name: str) -> Member:
        if name not in self._found:
            if (member := self._roster.find(name)) is None:
                self.newcomers.append(member := Member(members.new_id(), name, is_active=False))
                self._roster.add(name, member)
            self._found[name] = member
        return self._found[name]


def _corrected(old: ClubGame, new: ClubGame) -> ClubGame:
    """A file knows no deals, so each player keeps the counts that the club has."""
    tallies = {one.player: one.tally for one in old.finishes}
    finishes: list[Finish] = [replace(one, tally=tallies.get(one.player, one.tally)) for one in new.finishes]
    return ClubGame(new.date, tuple(finishes))


def _stored(game: ClubGame) -> tuple[str, str]:
    return game.date.isoformat(), to_json(game.finishes).decode()


def _preview(found: Comparison, newcomers: list[NewName], mark: str) -> Preview:
    def scene(one: Listed, old: Held | None = None) -> ListedGame:
        return ListedGame(**vars(Played.of(one.game)), sheet=one.sheet, row=one.row, before=old and Played.of(old.game))

    return Preview(
        counts={kind: len(getattr(found, kind)) for kind in ("new", "known", "changed", "ignored")},
        new=[scene(one) for one in found.new[:_SHOWN]],
        known=[scene(one) for one in found.known[:_SHOWN]],
        changed=[scene(one, old) for old, one in found.changed[:_SHOWN]],
        ignored=[IgnoredScene(*one) for one in found.ignored[:_SHOWN]],
        newcomers=newcomers,
        mark=mark,
    )


def _new_names(newcomers: list[Member], roster: list[Member]) -> list[NewName]:
    """A whole club's worth of names is no list of slips, and is not searched for any."""
    active = Roster((one.name, one) for one in roster if one.is_active and len(newcomers) <= _SHOWN)
    return [NewName(one.name, active.nearest(one.name)) for one in newcomers]
