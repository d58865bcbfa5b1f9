"""A club's standings, from the results of games played anywhere."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from heapq import nlargest

from jantaku.club.book import Reckoning
from jantaku.club.entries import Ron, wins_of
from jantaku.club.names import name_key
from jantaku.game.tally import Tally

FIRST_RATING = 1500.0


@dataclass(frozen=True, slots=True)
class Finish:
    """How one player finished one game."""

    name: str
    score: int | None  # None where a spreadsheet gave results alone
    place: int  # players who share places all have the best of them
    result: int  # with uma, oka and penalties
    tally: Tally = field(default_factory=Tally)  # empty for an imported game, whose deals are unknown
    is_bot: bool = False
    member: int | None = None

    @property
    def player(self) -> int | str:
        """The same in each of a player's games."""
        return self.member or name_key(self.name)


@dataclass(frozen=True, slots=True)
class ClubGame:
    date: datetime.date
    finishes: tuple[Finish, ...]  # by seat

    def mean_place(self, finish: Finish) -> float:
        """Two firsts count as 1.5 each."""
        return finish.place + (sum(other.place == finish.place for other in self.finishes) - 1) / 2


@dataclass(frozen=True, slots=True)
class Season:
    since: datetime.date = datetime.date.min  # both days are included
    until: datetime.date = datetime.date.max
    min_games: int = 0  # to be ranked
    best: int | None = None  # only so many of a player's results count in the total


@dataclass(slots=True)
class PlayerRecord:
    """One player's games in a season."""

    name: str
    member: int | None
    total: int = 0  # of the results that count
    rank: int | None = None  # None with too few games
    places: list[int] = field(default_factory=lambda: [0] * 4)  # how often first, second, ...
    place_sum: float = 0
    tally: Tally = field(default_factory=Tally)
    # For each game: its number in the season, the player's result, and their rating after it.
    numbers: list[int] = field(default_factory=list)
    results: list[int] = field(default_factory=list)
    ratings: list[float] = field(default_factory=list)

    @property
    def games(self) -> int:
        return len(self.results)

    @property
    def mean_result(self) -> int:
        return int(rounded(sum(self.results), self.games))

    @property
    def mean_place(self) -> Decimal:
        return rounded(self.place_sum, self.games, 2)

    @property
    def rating(self) -> int:
        return int(rounded(self.ratings[-1], 1))

    @property
    def percentages(self) -> list[Decimal]:
        """Of deals won, dealt into and played in riichi. Empty where no deal is known."""
        counts = self.tally.wins, self.tally.deal_ins, self.tally.riichis
        return [rounded(100 * count, self.tally.deals, 1) for count in counts if self.tally.deals]


@dataclass(slots=True)
class HeadToHead:
    """One player's games with another."""

    name: str
    member: int | None
    games: int = 0
    above: int = 0
    below: int = 0
    lead: int = 0  # the player's results, less the other's


def rounded(total: float, count: int, digits: int = 0) -> Decimal:
    """A mean with halves rounded away from zero, as a spreadsheet does."""
    return (Decimal(total) / count).quantize(Decimal(1).scaleb(-digits), ROUND_HALF_UP)


def sheet_finishes(names: Sequence[str], reckoning: Reckoning) -> tuple[Finish, ...]:
    """By seat, counted as in an online game. Nobody writes calls down, so they stay at 0."""
    deals = reckoning.played

    def tally(seat: int) -> Tally:
        return Tally(
            deals=len(deals),
            wins=sum(win.winner == seat for deal in deals for win in wins_of(deal)),
            deal_ins=sum(isinstance(deal, Ron) and deal.discarder == seat for deal in deals),
            riichis=sum(seat in (deal.riichi or ()) for deal in deals),
        )

    return tuple(
        Finish(names[one.seat], one.score, one.place, one.result, tally(one.seat)) for one in reckoning.standings
    )


def club_standings(games: Iterable[ClubGame], season: Season | None = None) -> list[PlayerRecord]:
    """The highest total first. Bots take places, but are not listed.

    `games` are in the order played. Those before the season count for the ratings alone.
    """
    season, ratings, number = season or Season(), _Ratings(), 0
    records: dict[int | str, PlayerRecord] = {}
    for game in games:
        if game.date > season.until:
            break
        rated = ratings.after(game)
        if game.date < season.since:
            continue
        for finish, rating in rated:
            if finish.player not in records:
                records[finish.player] = PlayerRecord(finish.name, finish.member)
            record = records[finish.player]
            record.places[finish.place - 1] += 1
            record.place_sum += game.mean_place(finish)
            if finish.tally.deals:
                record.tally += finish.tally
            record.numbers.append(number)
            record.results.append(finish.result)
            record.ratings.append(rating)
        number += 1
    return _ranked(list(records.values()), season)


def head_to_head(games: Iterable[ClubGame], member: int) -> list[HeadToHead]:
    """The opponent met most often first."""
    met: dict[int | str, HeadToHead] = {}
    for game in games:
        own = next((finish for finish in game.finishes if finish.member == member), None)
        for other in game.finishes:
            if own and other is not own and not other.is_bot:
                pair = met.setdefault(other.player, HeadToHead(other.name, other.member))
                pair.games += 1
                pair.above += own.place < other.place
                pair.below += own.place > other.place
                pair.lead += own.result - other.result
    return sorted(met.values(), key=lambda pair: (-pair.games, pair.name))


def _ranked(records: list[PlayerRecord], season: Season) -> list[PlayerRecord]:
    for record in records:
        record.total = sum(nlargest(season.best, record.results) if season.best else record.results)
    records.sort(key=lambda one: (one.games < season.min_games, -one.total, one.place_sum / one.games, one.name))
    ranks: dict[int, int] = {}
    for rank, record in enumerate(records, 1):
        if record.games >= season.min_games:
            record.rank = ranks.setdefault(record.total, rank)
    return records


class _Ratings:
    """Tenhou's formula. A bot always counts as a new player."""

    def __init__(self) -> None:
        self._players: dict[int | str, tuple[float, int]] = {}  # each one's rating and games

    def after(self, game: ClubGame) -> list[tuple[Finish, float]]:
        """Rates the game, and returns its people's new ratings."""
        new, seats = (FIRST_RATING, 0), len(game.finishes)
        before = [new if one.is_bot else self._players.get(one.player, new) for one in game.finishes]
        table = sum(rating for rating, _ in before) / seats
        rated = []
        for finish, (rating, games) in zip(game.finishes, before, strict=True):
            if not finish.is_bot:
                for_place = 30 - 60 * (game.mean_place(finish) - 1) / (seats - 1)
                rating += max(0.2, 1 - 0.002 * games) * (for_place + (table - rating) / 40)
                self._players[finish.player] = rating, games + 1
                rated.append((finish, rating))
        return rated
