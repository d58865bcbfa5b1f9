"""Shanten and useful tiles of many hands at once, from the engine's tables.

Hands are counts, with a row for each kind and a column for each hand: NumPy is fastest along the longer, last axis.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jantaku.shape.hand import HALVES_AT, HONOURS_AT, MISSING_AT, STEP, TABLES
from jantaku.tiles.kinds import EAST, KINDS, ORPHANS, is_in_play

Array = NDArray[Any]

KIND = np.arange(KINDS)
SUIT = KIND // 9
IS_HONOUR = KIND >= EAST
IS_ORPHAN = np.isin(KIND, ORPHANS)
IN_PLAY = {players: np.array([is_in_play(kind, players) for kind in range(KINDS)]) for players in (3, 4)}
FAR = 8  # the shanten of a shape that a hand cannot take

_TABLES = np.frombuffer(TABLES, np.uint8)
_HALVES, _MISSING = _TABLES[HALVES_AT:], _TABLES[MISSING_AT:]
# With three players 1m and 9m make no run, so they are keyed as two honours.
_STEPS = {4: np.array(STEP), 3: np.array([1, 0, 0, 0, 0, 0, 0, 0, 5, *STEP[9:]])}
_STARTS = {4: np.array([[0], [0], [0], [HONOURS_AT]]), 3: np.array([[HONOURS_AT], [0], [0], [HONOURS_AT]])}
_KEYS = {players: (np.equal.outer(np.arange(4), SUIT) * steps).astype(np.float32) for players, steps in _STEPS.items()}


def count(mask: Array) -> Array:
    """How many kinds of each hand are set."""
    total: Array = mask.view(np.int8).sum(0, np.int8)
    return total


class Sets:
    """The distance from `sets` sets and a pair. A hand may hold spare tiles, or too few."""

    def __init__(self, hands: Array, sets: Array, players: int) -> None:
        self._steps = _STEPS[players]
        self._keys = (_KEYS[players] @ hands.astype(np.float32)).astype(np.intp) + _STARTS[players]
        self._classes = _TABLES.take(self._keys).astype(np.intp) << 8
        self._halves = _HALVES.take(self._classes[::2] + (self._classes[1::2] >> 8)).astype(np.intp)
        self._table = sets.astype(np.intp) << 16
        self._missing = _MISSING.take(self._table + (self._halves[0] << 8) + self._halves[1])
        self.shanten: Array = self._missing.astype(np.int8) - 1

    def useful(self) -> Array:
        """By kind: whether one more copy lowers the shanten. It means nothing for a fifth copy."""
        useful = np.empty((KINDS, len(self._table)), bool)
        for suit in range(4):
            kinds = slice(9 * suit, 9 * suit + 9)
            drawn = _TABLES.take(self._keys[suit] + self._steps[kinds, None])
            # Both merges are symmetric, so the suit that has changed can always come second.
            half = _HALVES.take(self._classes[suit ^ 1] + drawn)
            missing = _MISSING.take(self._table + (self._halves[1 - suit // 2] << 8) + half)
            np.less(missing, self._missing, out=useful[kinds])
        return useful


class Shapes:
    """The distance from each of the three complete shapes, and from the nearest."""

    def __init__(self, hands: Array, sets: Array, players: int) -> None:
        self._hands = hands
        self._standard = Sets(hands, sets, players)
        self.standard = self._standard.shanten
        held, paired, is_whole = hands > 0, hands > 1, sets == 4
        self.pairs, self._kinds = count(paired), count(held)
        self._has_orphan_pair = paired[IS_ORPHAN].any(0)
        self.seven_pairs = np.where(is_whole, 13 - self.pairs - np.minimum(self._kinds, 7), FAR)
        self.orphans = np.where(is_whole, 13 - count(held[IS_ORPHAN]) - self._has_orphan_pair, FAR)
        self.shanten: Array = np.minimum(self.standard, np.minimum(self.seven_pairs, self.orphans))

    def useful(self) -> Array:
        lacks, single = self._hands == 0, self._hands == 1
        for_pairs = single | lacks & (self._kinds < 7)
        for_orphans = IS_ORPHAN[:, None] & (lacks | single & ~self._has_orphan_pair)
        useful: Array = self._standard.useful() & (self.standard == self.shanten)
        useful |= for_pairs & (self.seven_pairs == self.shanten)
        useful |= for_orphans & (self.orphans == self.shanten)
        return useful
