"""Adds up summaries, the oldest first, in memory that does not grow with their number."""

from collections import Counter
from math import hypot
from typing import Literal

from msgspec import Struct, structs

from jantaku.game.tally import Tally
from jantaku.intervals import Interval, Mean
from jantaku.learning.leaks.rates import RATES, self_play, usual_rate, wilson
from jantaku.learning.leaks.summary import Mistake, Summary
from jantaku.review import CATEGORIES, Judge
from jantaku.review.scale import Scale

ENOUGH_GAMES = 10
_EXAMPLES = 3
_MAX_PERIODS = 12

Change = Literal["shrinking", "growing", "unclear"]


class Example(Mistake):
    game: str


class Category(Struct):
    name: str
    decisions: int  # slips and mistakes
    loss: float  # in all
    per_game: float
    interval: Interval | None  # of `per_game`
    trend: list[float]  # the loss per game in each period
    change: Change  # from the earlier half of the periods to the later
    examples: list[Example]  # the worst first


class Rate(Struct):
    name: str
    rate: float
    interval: Interval
    usual: float  # the `bot`'s own


class Leaks(Struct):
    games: int
    deals: int
    decisions: int
    is_too_few: bool
    judge: str
    scale: Scale
    period: int  # games in each period of a trend; the last may have fewer
    categories: list[Category]  # the costliest first
    bot: str
    rates: list[Rate]


class Totals:
    def __init__(self) -> None:
        self.games = self._decisions = 0
        self._tally = Tally()
        self._deals: Counter[str] = Counter()  # by preset
        self._counts: Counter[str] = Counter()
        self._worst: dict[str, list[Example]] = {name: [] for name in CATEGORIES}
        self._period = 1
        self._periods: dict[str, list[Mean]] = {name: [] for name in CATEGORIES}

    def add(self, game: str, summary: Summary) -> None:
        if self.games == _MAX_PERIODS * self._period:
            self._period *= 2
            for means in self._periods.values():
                means[:] = [_pooled(means[at : at + 2]) for at in range(0, len(means), 2)]
        for name, means in self._periods.items():
            own = [Example(**structs.asdict(one), game=game) for one in summary.mistakes if one.category == name]
            if self.games % self._period == 0:
                means.append(Mean())
            means[-1].add(sum(one.loss for one in own), 1)
            self._counts[name] += len(own)
            self._worst[name] = sorted(self._worst[name] + own, key=lambda one: -one.loss)[:_EXAMPLES]
        self.games += 1
        self._decisions += summary.decisions
        self._tally += summary.tally
        self._deals[summary.preset] += summary.tally.deals

    def leaks(self, judge: Judge) -> Leaks:
        deals = self._tally.deals
        counts = {name: getattr(self._tally, count) for name, count in RATES.items()}
        return Leaks(
            games=self.games,
            deals=deals,
            decisions=self._decisions,
            is_too_few=self.games < ENOUGH_GAMES,
            judge=judge.name,
            scale=judge.scale,
            period=self._period,
            categories=sorted((self._category(name, judge.scale) for name in CATEGORIES), key=lambda one: -one.loss),
            bot=self_play().bot,
            rates=[
                Rate(name, count / max(deals, 1), wilson(count, deals), usual_rate(name, self._deals))
                for name, count in counts.items()
            ],
        )

    def _category(self, name: str, scale: Scale) -> Category:
        periods = self._periods[name]
        whole, half = _pooled(periods), len(periods) // 2
        interval = whole.interval()
        change = _change(_pooled(periods[:half]), _pooled(periods[half:])) if self.games >= ENOUGH_GAMES else "unclear"
        return Category(
            name=name,
            decisions=self._counts[name],
            loss=scale.rounded(whole.total),
            per_game=scale.rounded(whole.value),
            interval=interval and (scale.rounded(max(interval[0], 0)), scale.rounded(interval[1])),
            trend=[scale.rounded(one.value) for one in periods],
            change=change,
            examples=self._worst[name],
        )


def _pooled(means: list[Mean]) -> Mean:
    return Mean(*map(sum, zip(*map(structs.astuple, means), strict=True)))


def _change(earlier: Mean, later: Mean) -> Change:
    margins = [interval[1] - mean.value for mean in (earlier, later) if (interval := mean.interval())]
    gap = later.value - earlier.value
    return "unclear" if abs(gap) <= hypot(*margins) else "growing" if gap > 0 else "shrinking"
