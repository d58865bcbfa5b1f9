"""Adds games up into a match's result, in constant memory and whatever order they end in."""

from dataclasses import dataclass

import msgspec

from jantaku.arena.match import Match, SeatResult
from jantaku.arena.ratings import TableSums, ratings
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
    mean_points_interval: Interval | None  # None with only one rotation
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
    games: int  # that it played in
    rating: float | None  # Elo, with a mean of 1,500; None except in a round robin
    rating_interval: Interval | None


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

    def add(self, seats: list[SeatResult], games: int, first_bot: list[SeatResult]) -> None:
        """Takes in the bot's seats in one rotation, whose walls no other rotation shares."""
        self.place.add(_places(seats), len(seats))
        if first_bot:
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

    def result(self, name: str, match: Match, games: int, rating: float | None, interval: Interval | None) -> BotResult:
        players = match.rules.players
        return BotResult(
            name=name,
            seats=match.bots.count(name),
            mean_place=self.place.value,
            mean_place_interval=self.place.interval_within(1, players),
            place_gap=self.gap.value,
            place_gap_interval=(0.0, 0.0)
            if name == match.bots[0]
            else self.gap.interval_within(1 - players, players - 1),
            places=tuple(times / self.place.count for times in self.places),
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
            games=games,
            rating=rating,
            rating_interval=interval,
        )


class Totals(msgspec.Struct):
    """Rotations are added in their own order, so the sums come out the same to the last digit."""

    games: int
    added: int = 0  # the games before this number are in the sums
    ahead: dict[int, list[SeatResult]] = {}  # later games that have ended
    sums: dict[str, _Sums] = {}
    tables: dict[str, TableSums] = {}  # of a round robin

    @property
    def played(self) -> int:
        return self.added + len(self.ahead)

    def has(self, number: int) -> bool:
        return number < self.added or number in self.ahead

    def add(self, match: Match, number: int, seats: list[SeatResult]) -> None:
        """A game that comes twice counts once."""
        if not self.has(number):
            self.ahead[number] = seats
        players = match.rules.players
        while (numbers := range(self.added, min(self.added + players, self.games))) and all(map(self.has, numbers)):
            self._add_rotation(match, numbers)
            self.added += len(numbers)

    def result(self, match: Match) -> MatchResult:
        tables = list(self.tables.values())
        rated = ratings(tables, match.bots) if tables else {}
        bots = []
        for name in dict.fromkeys(match.bots):
            missed = sum(table.games for table in tables if all(match.bots[bot] != name for bot in table.bots))
            bots.append(self.sums[name].result(name, match, self.added - missed, *rated.get(name, (None, None))))
        return MatchResult(self.added, bots)

    def _add_rotation(self, match: Match, numbers: range) -> None:
        players, table = match.rules.players, sorted(match.table(numbers[0]))
        by_name: dict[str, list[SeatResult]] = {match.bots[bot]: [] for bot in table}
        beaten = dict.fromkeys(table, 0.0)
        for game in numbers:
            for bot, seat in zip(match.seating(game), self.ahead.pop(game), strict=True):
                by_name[match.bots[bot]].append(seat)
                beaten[bot] += players - seat.shared_place
        for name, own in by_name.items():
            self.sums.setdefault(name, _Sums([0.0] * players)).add(own, len(numbers), by_name.get(match.bots[0], []))
        if match.is_round_robin:
            sums = self.tables.setdefault(" ".join(map(str, table)), TableSums.empty(table))
            sums.add([len(numbers), *beaten.values()])


def _places(seats: list[SeatResult]) -> float:
    return sum(seat.shared_place for seat in seats)
