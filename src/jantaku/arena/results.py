"""Adds games up into a match's result, in constant memory and whatever order they end in."""

from dataclasses import dataclass

import msgspec

from jantaku.arena.match import Match, Seat
from jantaku.intervals import Interval, Mean


@dataclass(frozen=True, slots=True, kw_only=True)
class BotResult:
    """One bot over all its seats. Intervals are 95%, and rates are shares of deals from 0 to 1."""

    name: str
    seats: int
    mean_place: float  # players who tie share their places
    mean_place_interval: Interval
    place_gap: float  # its mean place less that of the first bot, on the same walls; below 0 is better
    place_gap_interval: Interval
    places: tuple[float, ...]  # the share of its games in each place, from first to last
    mean_points: float  # the final result, with uma and oka
    mean_points_interval: Interval | None  # None with only one turn of the table
    win_rate: float
    win_rate_interval: Interval
    deal_in_rate: float
    deal_in_rate_interval: Interval
    riichi_rate: float
    riichi_rate_interval: Interval
    call_rate: float
    call_rate_interval: Interval
    fouls: int
    ms_per_decision: float


@dataclass(frozen=True, slots=True)
class MatchResult:
    games: int
    bots: list[BotResult]  # each distinct bot, in the order given


class _Sums(msgspec.Struct):
    places: list[float]
    place: Mean = msgspec.field(default_factory=Mean)
    gap: Mean = msgspec.field(default_factory=Mean)
    points: Mean = msgspec.field(default_factory=Mean)
    wins: Mean = msgspec.field(default_factory=Mean)
    deal_ins: Mean = msgspec.field(default_factory=Mean)
    riichis: Mean = msgspec.field(default_factory=Mean)
    calls: Mean = msgspec.field(default_factory=Mean)
    fouls: int = 0
    decisions: int = 0
    seconds: float = 0.0

    def add(self, seats: list[Seat], games: int, first_bot: list[Seat]) -> None:
        """Takes in the bot's seats in one turn of the table, whose walls no other turn shares."""
        self.place.add(_places(seats), len(seats))
        self.gap.add((_places(seats) / len(seats) - _places(first_bot) / len(first_bot)) * games, games)
        self.points.add(sum(seat.result for seat in seats), len(seats))
        tallies = [seat.tally for seat in seats]
        deals = sum(tally.deals for tally in tallies)
        self.wins.add(sum(tally.wins for tally in tallies), deals)
        self.deal_ins.add(sum(tally.deal_ins for tally in tallies), deals)
        self.riichis.add(sum(tally.riichis for tally in tallies), deals)
        self.calls.add(sum(tally.calls for tally in tallies), deals)
        for seat in seats:
            for place in range(seat.place, seat.place + seat.tied):
                self.places[place - 1] += 1 / seat.tied
            self.fouls += seat.fouls
            self.decisions += seat.decisions
            self.seconds += seat.seconds

    def result(self, name: str, match: Match) -> BotResult:
        players = len(match.bots)
        return BotResult(
            name=name,
            seats=match.bots.count(name),
            mean_place=self.place.value,
            mean_place_interval=self.place.interval_within(1, players),
            place_gap=self.gap.value,
            place_gap_interval=(0.0, 0.0)
            if name == match.bots[0]
            else self.gap.interval_within(1 - players, players - 1),
            places=tuple(games / self.place.count for games in self.places),
            mean_points=self.points.value,
            mean_points_interval=self.points.interval(),
            win_rate=self.wins.value,
            win_rate_interval=self.wins.interval_within(0, 1),
            deal_in_rate=self.deal_ins.value,
            deal_in_rate_interval=self.deal_ins.interval_within(0, 1),
            riichi_rate=self.riichis.value,
            riichi_rate_interval=self.riichis.interval_within(0, 1),
            call_rate=self.calls.value,
            call_rate_interval=self.calls.interval_within(0, 1),
            fouls=self.fouls,
            ms_per_decision=1000 * self.seconds / max(self.decisions, 1),
        )


class Totals(msgspec.Struct):
    """Turns of the table are added in their own order, so the sums come out the same to the last digit."""

    games: int
    added: int = 0  # the games before this number are in the sums
    ahead: dict[int, list[Seat]] = {}  # later games that have ended
    sums: dict[str, _Sums] = {}

    @property
    def played(self) -> int:
        return self.added + len(self.ahead)

    def has(self, number: int) -> bool:
        return number < self.added or number in self.ahead

    def add(self, match: Match, number: int, seats: list[Seat]) -> None:
        """A game that comes twice counts once."""
        if not self.has(number):
            self.ahead[number] = seats
        players = len(match.bots)
        while (numbers := range(self.added, min(self.added + players, self.games))) and all(map(self.has, numbers)):
            by_bot: dict[str, list[Seat]] = {name: [] for name in match.bots}
            for game in numbers:
                for bot, seat in zip(match.seating(game), self.ahead.pop(game), strict=True):
                    by_bot[match.bots[bot]].append(seat)
            for name, own in by_bot.items():
                self.sums.setdefault(name, _Sums([0.0] * players)).add(own, len(numbers), by_bot[match.bots[0]])
            self.added += len(numbers)

    def result(self, match: Match) -> MatchResult:
        return MatchResult(self.added, [self.sums[name].result(name, match) for name in dict.fromkeys(match.bots)])


def _places(seats: list[Seat]) -> float:
    return sum(seat.place + (seat.tied - 1) / 2 for seat in seats)
