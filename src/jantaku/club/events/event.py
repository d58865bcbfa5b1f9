"""What an event holds. These classes are stored as JSON: renaming a field takes a migration, and a new one a default.

Rounds and tables count from 1, as they are called out in the hall. A player is known by a lasting start number.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from jantaku.club.events.refusals import EventError

Status = Literal["expected", "present", "withdrawn"]


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    country: str = ""
    federation_number: str = ""
    team: str = ""
    status: Status = "expected"
    is_substitute: bool = False  # fills a seat, and is not ranked


@dataclass(frozen=True, slots=True)
class Score:
    """How one seat finished."""

    score: int
    place: int
    result: int  # with uma, oka and any chombo penalty
    penalty: int = 0


@dataclass(frozen=True, slots=True)
class Table:
    players: tuple[int, ...]  # from East
    scores: tuple[Score, ...] = ()  # by seat, once the game is over
    is_from_slip: bool = False  # the desk typed the scores, and they stand whatever the sheet or the room says
    is_locked: bool = False
    game: str = ""  # the id of its scoresheet or online room, once the round has begun
    is_time_called: bool = False  # its online room has been told


@dataclass(frozen=True, slots=True)
class Cut:
    """From this round on the finalists rank above all others."""

    finalists: tuple[int, ...]
    carry_percent: int  # of their totals so far


@dataclass(frozen=True, slots=True)
class Round:
    tables: tuple[Table, ...]
    byes: tuple[int, ...] = ()  # who sits out. Anyone else without a seat is absent
    cut: Cut | None = None
    is_for_finalists: bool = False  # the others neither play nor count as absent
    began: float | None = None  # seconds since 1970
    is_online: bool = False

    @property
    def seated(self) -> list[int]:
        return [player for table in self.tables for player in table.players]


@dataclass(frozen=True, slots=True)
class Penalty:
    player: int
    round: int
    points: int
    reason: str


@dataclass(frozen=True, slots=True)
class Clock:
    left: float  # seconds, at `since`
    since: float | None = None  # None while it is paused
    is_break: bool = False  # it was set between rounds, and its end calls no time

    def seconds_left(self, now: float) -> float:
        return self.left if self.since is None else max(0.0, self.left + self.since - now)


@dataclass(frozen=True, slots=True)
class Settings:
    name: str
    minutes: int = 90  # of a round; 0 for no clock
    extra_deals: int = 1  # played after the deal in which time is called
    absent_points: int = -30_000
    bye_points: int = 0
    team_best: int = 0  # how many of a team's players count; 0 for all


@dataclass(frozen=True, slots=True)
class Event:
    settings: Settings
    players: Mapping[int, Player] = field(default_factory=dict)  # by start number
    rounds: tuple[Round, ...] = ()
    penalties: Mapping[int, Penalty] = field(default_factory=dict)
    clock: Clock | None = None
    last_player: int = 0  # numbers are never used again, as links and second clicks may still name the old ones
    last_penalty: int = 0

    @property
    def begun(self) -> int:
        """The number of the latest round that has begun, or 0."""
        return sum(round.began is not None for round in self.rounds)

    def is_time_up(self, now: float) -> bool:
        return self.clock is not None and not self.clock.is_break and self.clock.seconds_left(now) == 0

    def player(self, number: int) -> Player:
        if number not in self.players:
            raise EventError("no-player")
        return self.players[number]

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise EventError("no-round", round=number)
        return self.rounds[number - 1]

    def table(self, round: int, number: int) -> Table:
        tables = self.round(round).tables
        if not 1 <= number <= len(tables):
            raise EventError("no-table", round=round, table=number)
        return tables[number - 1]

    def tables(self) -> Iterator[tuple[int, int, Table]]:
        """Each with its round's number and its own."""
        for number, round in enumerate(self.rounds, 1):
            for nth, table in enumerate(round.tables, 1):
                yield number, nth, table

    def names(self, players: tuple[int, ...] | list[int]) -> tuple[str, ...]:
        return tuple(self.players[player].name for player in players)

    def finalists(self, round: int) -> tuple[int, ...]:
        """Those of the latest cut up to this round."""
        return next((one.cut.finalists for one in reversed(self.rounds[:round]) if one.cut), ())

    def with_players(self, changed: Mapping[int, Player]) -> "Event":
        return replace(self, players={**self.players, **changed}, last_player=max([self.last_player, *changed]))

    def with_round(self, number: int, **changes: Any) -> "Event":
        changed = replace(self.round(number), **changes)
        return replace(self, rounds=(*self.rounds[: number - 1], changed, *self.rounds[number:]))

    def with_table(self, round: int, number: int, **changes: Any) -> "Event":
        changed, tables = replace(self.table(round, number), **changes), self.round(round).tables
        return self.with_round(round, tables=(*tables[: number - 1], changed, *tables[number:]))
