"""Elo ratings from a round robin, by the Bradley-Terry model of who finishes above whom.

The pairs in a game, and the games on one set of walls, are not independent. So the intervals are sandwich estimates
with one rotation as one sample.
"""

from math import log

import msgspec

from jantaku.intervals import Interval, student

MEAN_RATING = 1500.0
_ELO = 400 / log(10)  # rating points to one unit of log-odds
_L2 = (_ELO / 1000) ** 2  # a prior of 1,000 points either way keeps a bot that never wins finite
_MAX_STEPS = 100


class TableSums(msgspec.Struct, array_like=True):
    """Sums over one table's rotations. A rotation's sample is its games, then the opponents that each bot beat."""

    bots: list[int]  # places in the match's list
    rotations: int
    sums: list[float]
    products: list[float]  # of each two numbers in a sample

    @classmethod
    def empty(cls, bots: list[int]) -> "TableSums":
        return cls(bots, 0, [0.0] * (len(bots) + 1), [0.0] * (len(bots) + 1) ** 2)

    @property
    def games(self) -> int:
        return int(self.sums[0])

    def add(self, sample: list[float]) -> None:
        self.rotations += 1
        self.sums = [total + value for total, value in zip(self.sums, sample, strict=True)]
        products = [one * other for one in sample for other in sample]
        self.products = [total + value for total, value in zip(self.products, products, strict=True)]


def ratings(tables: list[TableSums], names: tuple[str, ...]) -> dict[str, tuple[float, Interval | None]]:
    """By name. There is no interval until there are more rotations than ratings to fit."""
    import numpy as np

    distinct = list(dict.fromkeys(names))
    count, players = len(distinct), len(tables[0].bots)
    # By table, its place and the bot: 1 where the bot has that place
    seated = np.eye(count)[[[distinct.index(names[bot]) for bot in table.bots] for table in tables]]
    sums = np.array([table.sums for table in tables])
    games, beaten = sums[:, :1], sums[:, 1:]

    strength = np.zeros(count)
    for _ in range(_MAX_STEPS):
        own = seated @ strength
        chances = 1 / (1 + np.exp(own[:, None, :] - own[:, :, None]))
        expected = chances.sum(axis=2) - 0.5
        weights = games[:, :, None] * chances * (1 - chances)
        curvature = weights.sum(axis=2)[:, :, None] * np.eye(players) - weights
        hessian = (seated.transpose(0, 2, 1) @ curvature @ seated).sum(axis=0) + _L2 * np.eye(count)
        gradient = np.einsum("tpb,tp->b", seated, beaten - games * expected) - _L2 * strength
        step = np.linalg.solve(hessian, gradient)
        strength += step / max(1, abs(step).max())
        if abs(step).max() < 1e-10:
            break

    values = (MEAN_RATING + _ELO * strength).tolist()
    rotations = sum(table.rotations for table in tables)
    freedom = rotations - (count - 1)
    if freedom < 1:
        return {name: (value, None) for name, value in zip(distinct, values, strict=True)}
    # Takes a sample to each bot's residual: the opponents that it beat, less those expected.
    residual = np.concatenate([-np.einsum("tpb,tp->tb", seated, expected)[:, :, None], seated.transpose(0, 2, 1)], 2)
    products = np.array([table.products for table in tables]).reshape(-1, players + 1, players + 1)
    spread = (residual @ products @ residual.transpose(0, 2, 1)).sum(axis=0) * rotations / freedom
    centred = (np.eye(count) - 1 / count) @ np.linalg.inv(hessian)
    variances = np.diag(centred @ (spread + _L2 * np.eye(count)) @ centred.T)
    margins = (student(freedom) * _ELO * np.sqrt(variances.clip(0))).tolist()
    return {
        name: (value, (value - margin, value + margin))
        for name, value, margin in zip(distinct, values, margins, strict=True)
    }
