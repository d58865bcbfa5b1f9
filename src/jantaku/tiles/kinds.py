"""Tiles are plain integers.

0-8 are the characters, 9-17 the circles, 18-26 the bamboo, 27-30 the winds and 31-33 the dragons:
these are the 34 *kinds*. 34-36 are the red fives, whose kinds are 4, 13 and 22.
"""

from collections.abc import Iterable
from typing import Final

from mypy_extensions import i64

KINDS: Final = 34
TILES: Final = 37
ALL_KINDS: Final = 0b1111111_111111111_111111111_111111111  # as a mask
HIDDEN: Final = -1  # a tile that this seat may not see, or no tile at all

EAST: Final = 27
SOUTH: Final = 28
WEST: Final = 29
NORTH: Final = 30
WHITE: Final = 31
GREEN: Final = 32
RED: Final = 33

ORPHANS: Final = [0, 8, 9, 17, 18, 26, 27, 28, 29, 30, 31, 32, 33]
ORPHAN_KINDS: Final = 0b1111111_100000001_100000001_100000001  # the same, as a mask

IN_ORDER: Final = sorted(range(TILES), key=lambda tile: tile if tile < KINDS else (tile - KINDS) * 9 + 3.5)
_BY_REMAINDER: Final = bytes([[2**kind % 37 for kind in range(36)].index(rest or 1) for rest in range(37)])
_PLACE: Final = [IN_ORDER.index(tile) for tile in range(TILES)]


def kind_of(tile: int) -> int:
    return tile if tile < KINDS else (tile - KINDS) * 9 + 4


def is_red(tile: int) -> bool:
    return tile >= KINDS


def red_of(kind: int) -> int:
    """The red five of this kind, or HIDDEN if the kind is no five."""
    return KINDS + kind // 9 if kind < EAST and kind % 9 == 4 else HIDDEN


def is_orphan(kind: int) -> bool:
    """Whether the kind is a terminal or an honour."""
    return ORPHAN_KINDS >> kind & 1 == 1


def is_in_play(kind: int, players: int) -> bool:
    """Three players have no 2m to 8m."""
    return players == 4 or not 0 < kind < 8


def dora_after(indicator: int, players: int = 4) -> int:
    """The kind that an indicator points to."""
    kind = kind_of(indicator)
    if kind >= WHITE:
        return WHITE if kind == RED else kind + 1
    if kind >= EAST:
        return EAST if kind == NORTH else kind + 1
    if players == 3 and kind == 0:
        return 8
    return kind - 8 if kind % 9 == 8 else kind + 1


def sort_tiles(tiles: Iterable[int]) -> list[int]:
    """The order in which players hold tiles, with a red five before the plain ones."""
    return [IN_ORDER[place] for place in sorted([_PLACE[tile] for tile in tiles])]


def kinds_in(mask: i64) -> list[int]:
    """The engine keeps a set of kinds as a mask, with bit `kind` set for each."""
    kinds: list[int] = []
    mask &= ALL_KINDS  # a complement has endless bits
    while mask:
        kinds.append(int(lowest_kind(mask)))
        mask &= mask - 1
    return kinds


def lowest_kind(mask: i64) -> i64:
    """The first 36 powers of two leave different remainders by 37."""
    return _BY_REMAINDER[(mask & -mask) % 37]


def count_kinds(mask: i64) -> i64:
    """Adds the bits in pairs, then in fours, then by the byte."""
    mask -= mask >> 1 & 0x155555555
    mask = (mask & 0x333333333) + (mask >> 2 & 0x333333333)
    return (mask + (mask >> 4) & 0xF0F0F0F0F) % 255
