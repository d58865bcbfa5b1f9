"""Walls that start one seat near a yakuman or a full flush, which plain shuffles deal too seldom to learn from."""

from collections import Counter
from collections.abc import Collection

import numpy as np

from jantaku.game.wall import Wall, full_set, layout
from jantaku.rules import Rules
from jantaku.tiles.kinds import EAST, KINDS, ORPHAN_KINDS, WHITE, kind_of


def rare_wall(rules: Rules, turn: int, random: np.random.Generator) -> Wall:
    """`turn` counts seats from the dealer. All that this seat cannot see is as random as in any wall."""
    tiles = random.permutation(full_set(rules)).tolist()
    kinds, copies, least = _aim(list(dict.fromkeys(map(kind_of, tiles))), random)
    size, held, given = least + random.integers(4), Counter[int](), list[int]()
    for tile in tiles.copy():
        if len(given) < size and kind_of(tile) in kinds and held[kind_of(tile)] < copies:
            held[kind_of(tile)] += 1
            given.append(tile)
            tiles.remove(tile)
    random.shuffle(tiles)
    for place, tile in zip(layout(rules.players).hands[turn], given, strict=False):
        tiles.insert(place, tile)
    return Wall(tuple(tiles))


def _aim(shuffled: list[int], random: np.random.Generator) -> tuple[Collection[int], int, int]:
    """The kinds that the hand is given, the most copies of each, and the fewest tiles. `shuffled` has all in play."""
    suit = next(kind // 9 for kind in shuffled if kind < EAST and kind % 9 == 4)  # three players have no 5m
    thirteen_orphans = [kind for kind in range(KINDS) if ORPHAN_KINDS >> kind & 1], 1, 7
    aims: list[tuple[Collection[int], int, int]] = [
        thirteen_orphans,
        thirteen_orphans,  # twice, since it plays like no other hand
        (range(WHITE, KINDS), 3, 5),
        (range(EAST, WHITE), 3, 7),
        (range(EAST, KINDS), 3, 7),
        (shuffled[:5], 3, 7),
        (range(9 * suit, 9 * suit + 9), 4, 8),
    ]
    return aims[random.integers(len(aims))]
