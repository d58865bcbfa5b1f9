"""Who sits where on which walls. A game depends on its number alone."""

import hashlib

import msgspec

from jantaku.arena import round_robin
from jantaku.game.tally import Tally
from jantaku.rules import Rules


class Match(msgspec.Struct, frozen=True):
    """All that a worker needs to know."""

    bots: tuple[str, ...]  # by seat in the first game, unless there are more bots than seats
    rules: Rules
    seed: int
    move_time: float
    folder: str
    log_format: str | None
    load_time: float | None = None

    @property
    def is_round_robin(self) -> bool:
        return len(self.bots) > self.rules.players

    def table(self, number: int) -> tuple[int, ...]:
        """The places in `bots` of those who play this game's rotation, by seat in its first game."""
        players = self.rules.players
        if self.is_round_robin:
            return round_robin.table(len(self.bots), players, number // players)
        return tuple(range(players))

    def seating(self, number: int) -> list[int]:
        """For each seat, its bot's place in `bots`. Everyone moves one seat on after each game."""
        table = self.table(number)
        return [table[(seat - number) % len(table)] for seat in range(len(table))]

    def walls(self, number: int) -> int:
        """Which set of walls a game has. It changes when the seating comes round, as ``A B A B`` does in two games."""
        bots = [self.bots[bot] for bot in self.table(number)]
        period = next(turn for turn in range(1, len(bots) + 1) if bots[turn:] + bots[:turn] == bots)
        return number - number % period if self.is_round_robin else number // period

    def seed_for(self, *what: object) -> int:
        """Seeds are hashed apart, so that a bot's own says nothing of the walls."""
        return int.from_bytes(hashlib.sha256(repr((self.seed, *what)).encode()).digest()[:6])


class SeatResult(msgspec.Struct, array_like=True):
    """How one seat fared in one game. Saved progress holds these, so a new field goes last and has a default."""

    place: int
    tied: int  # the seats that share this place, itself included
    result: int
    tally: Tally
    fouls: int
    decisions: int
    seconds: float

    @property
    def shared_place(self) -> float:
        return self.place + (self.tied - 1) / 2


class Played(msgspec.Struct, array_like=True):
    number: int
    seats: list[SeatResult]
    fouls: list[str]
    record: str
    seconds: float
