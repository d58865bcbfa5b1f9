"""A stock of one opponent's ready hands, weighted so that each kind is a wait as often as the judge reads it.

Hands that are dealt by rule of thumb miss most of what a river says, and can halve or double a tile's danger.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

import numpy as np

from jantaku.shape.hand import hand_of
from jantaku.tiles.kinds import KINDS

_SWEEPS = 10
_MOST_SHIFT = 8.0  # of one kind's odds, so that no single hand takes over
_TRIES = 40


class ReadyHands:
    def __init__(self, hands: list[list[int]], waits: Sequence[float], players: int) -> None:
        self._hands = hands
        masks = np.array([hand_of(hand, players).useful() for hand in hands])
        is_wait = masks >> np.arange(KINDS)[:, None] & 1 == 1
        weights, shifts, wanted = np.ones(len(hands)), np.ones(KINDS), np.clip(waits, 1e-4, 0.99)
        for _ in range(_SWEEPS):  # iterative proportional fitting
            for kind in np.flatnonzero(is_wait.any(1) & ~is_wait.all(1)):
                odds = weights[is_wait[kind]].sum() / weights[~is_wait[kind]].sum()
                shift = shifts[kind] * wanted[kind] / (1 - wanted[kind]) / odds
                shift = min(max(shift, 1 / _MOST_SHIFT**2), _MOST_SHIFT)
                weights[is_wait[kind]] *= shift / shifts[kind]
                shifts[kind] = shift
        self._totals = weights.cumsum().tolist()

    def take(self, pool: list[int], random: Random) -> list[int] | None:
        """Takes one out of `pool`, if that still has the tiles."""
        left = Counter(pool)
        for hand in random.choices(self._hands, cum_weights=self._totals, k=_TRIES):
            if Counter(hand) <= left:
                for tile in hand:
                    pool.remove(tile)
                return hand.copy()
        return None
