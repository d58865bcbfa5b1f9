"""Who meets whom when there are more bots than seats: every possible table in turn, for one rotation each."""

from functools import cache
from itertools import combinations, permutations
from math import gcd

MAX_BOTS = 24


def table(bots: int, players: int, rotation: int) -> tuple[int, ...]:
    """The bots by seat. When a table meets again, they sit in another order."""
    cycle, nth = divmod(rotation, len(_tables(bots, players)))
    first, *others = _tables(bots, players)[nth]
    orders = list(permutations(others))
    return first, *orders[(cycle + nth) % len(orders)]


def games_to_seat_all(bots: int, players: int) -> int:
    return -(-bots // players) * players


@cache
def _tables(bots: int, players: int) -> list[tuple[int, ...]]:
    """A table is followed by its shifts, in which every bot plays equally often, so a short match is fair too."""
    # The first shifts of the first table seat everyone.
    shifts = dict.fromkeys([*range(0, bots, players), *range(bots)])
    every = list(combinations(range(bots), players))
    # Striding through them keeps neighbours in the list from meeting most.
    stride = next(step for step in range(int(len(every) * 0.618), len(every) + 2) if gcd(step, len(every)) == 1)
    found: dict[tuple[int, ...], None] = {}
    for nth in range(len(every)):
        if (base := every[nth * stride % len(every)]) not in found:
            found |= dict.fromkeys(tuple(sorted((bot + shift) % bots for bot in base)) for shift in shifts)
    return list(found)
