"""Weighs every way to make sets and a pair from one suit's tiles, by a matrix for each rank."""

from functools import cache
from itertools import product
from math import comb, prod
from typing import Final

import numpy as np
from numpy.typing import NDArray

# The kinds of hand that are counted
CLOSED: Final = 0
RUNS: Final = 1  # closed, with no triplet
OPEN: Final = 2
SIMPLES: Final = 3  # open
NO_YAKUHAI: Final = 4  # open
VARIANTS: Final = 5

# The weight of each copy that a hand lacks, and the factor for a triplet that a pon would complete
CLOSED_COPY: Final = 0.02
OPEN_COPY: Final = 0.03
PON: Final = 2.5

_STATES = 3, 3, 5, 2  # the runs that began one rank back and two back; the sets; the pair
_SIZE = prod(_STATES)


@cache
def _matrices(held: int, is_terminal: bool) -> NDArray[np.float32]:
    """By variant, from the state before a rank to the state after it."""
    matrices = np.zeros((VARIANTS, *_STATES, *_STATES), np.float32)
    for (last, older, sets, pairs), runs, triplet, pair in product(np.ndindex(_STATES), range(3), range(2), range(2)):
        needed = last + older + runs + 3 * triplet + 2 * pair
        if needed <= 4 and sets + runs + triplet <= 4 and pairs + pair <= 1:
            lacking = max(needed - held, 0)
            closed, called = (comb(4 - held, lacking) * copy**lacking for copy in (CLOSED_COPY, OPEN_COPY))
            called *= PON if triplet and lacking else 1
            weights = closed, closed * (not triplet), called, called * (not (is_terminal and needed)), called
            matrices[:, last, older, sets, pairs, runs, last, sets + runs + triplet, pairs + pair] += weights
    return matrices.reshape(VARIANTS, _SIZE, -1)


@cache
def _from_the_left(key: int, ranks: int) -> NDArray[np.float32]:
    """By variant, the weight of each state after the lowest ranks."""
    if not ranks:
        return np.eye(1, _SIZE, dtype=np.float32)[None]
    held, lower = divmod(key, 5 ** (ranks - 1))
    return _from_the_left(lower, ranks - 1) @ _matrices(held, ranks == 1)


@cache
def _to_the_right(key: int, ranks: int) -> NDArray[np.float32]:
    """By variant, from each state through the highest ranks to each count of sets and pairs, with every run whole."""
    if not ranks:
        return np.eye(_SIZE, 10, dtype=np.float32)
    higher, held = divmod(key, 5)
    return _matrices(held, ranks == 1) @ _to_the_right(higher, ranks - 1)


def suit_completions(key: int) -> list[float]:
    """By variant, sets and pair, for the counts that are the digits of a base-5 key."""
    high, low = divmod(key, 5**5)
    found: list[float] = (_from_the_left(low, 5) @ _to_the_right(high, 4)).ravel().tolist()
    return found
