"""Means with 95% intervals, from running sums.

The games on one set of walls are not independent, so each rotation of the seats is one sample: the luck of
the walls cancels inside it, and only what is left widens the interval.
"""

from math import sqrt
from statistics import NormalDist

import msgspec

Interval = tuple[float, float]
_FEW = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}  # where the series below is too rough


def student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by Fisher's expansion around the normal one.

    >>> round(student(9), 3)
    2.262
    """
    z = NormalDist().inv_cdf(0.975)
    terms = [
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    ]
    return _FEW.get(freedom) or sum(term / freedom**power for power, term in enumerate(terms))


class Mean(msgspec.Struct):
    """A total over a count, such as places over games or wins over deals. Sets may differ in their counts."""

    sets: int = 0
    total: float = 0.0
    count: float = 0.0
    total_squares: float = 0.0
    products: float = 0.0
    count_squares: float = 0.0

    def add(self, total: float, count: float) -> None:
        """Takes in one set."""
        self.sets += count > 0
        self.total += total
        self.count += count
        self.total_squares += total * total
        self.products += total * count
        self.count_squares += count * count

    @property
    def value(self) -> float:
        return self.total / self.count if self.count else 0.0

    def interval(self) -> Interval | None:
        """None until there are two sets to compare."""
        if self.sets < 2:
            return None
        mean = self.value
        squares = max(0.0, self.total_squares - 2 * mean * self.products + mean * mean * self.count_squares)
        margin = student(self.sets - 1) * sqrt(squares * self.sets / (self.sets - 1)) / self.count
        return mean - margin, mean + margin

    def interval_within(self, lowest: float, highest: float) -> Interval:
        """Cut to what is possible, which is all that one set can tell."""
        low, high = self.interval() or (lowest, highest)
        return float(max(low, lowest)), float(min(high, highest))
