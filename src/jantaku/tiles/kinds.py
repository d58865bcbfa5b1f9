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

NOT_IN_PLAY: Final = "three-player mahjong has no 2m to 8m"

_IN_ORDER: Final = bytes(sorted(range(TILES), key=lambda tile: tile if tile < KINDS else (tile - KINDS) * 9 + 3.5))
_BY_REMAINDER: Final = bytes([[2**bit % 67 for bit in range(66)].index(rest or 1) for rest in range(67)])
_PLACE: Final = bytes([_IN_ORDER.index(tile) for tile in range(TILES)])


def kind_of(tile: i64) -> i64:
    return tile if tile < KINDS else (tile - KINDS) * 9 + 4


def is_red(tile: i64) -> bool:
    return tile >= KINDS


def red_of(kind: i64) -> i64:
    """The red five of this kind, or HIDDEN if the kind is no five."""
    return KINDS + kind // 9 if kind < EAST and kind % 9 == 4 else HIDDEN


def is_orphan(kind: i64) -> bool:
    """Whether the kind is a terminal or an honour."""
    return ORPHAN_KINDS >> kind & 1 == 1


def is_in_play(kind: i64, players: i64) -> bool:
    return players == 4 or not 0 < kind < 8


def dora_after(indicator: i64, players: i64 = 4) -> i64:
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
    given = tiles if isinstance(tiles, list) else list(tiles)
    # Masks of the places in that order with at least one to four tiles; a hand needs no more.
    one: i64 = 0
    two: i64 = 0
    three: i64 = 0
    four: i64 = 0
    for tile in given:
        place: i64 = _PLACE[tile]
        bit = 1 << place
        if four & bit:
            return [_IN_ORDER[place] for place in sorted([_PLACE[tile] for tile in given])]
        four |= three & bit
        three |= two & bit
        two |= one & bit
        one |= bit
    ordered: list[int] = []
    while one:
        place = lowest_kind(one)
        one &= one - 1
        for _ in range(1 + (two >> place & 1) + (three >> place & 1) + (four >> place & 1)):
            ordered.append(_IN_ORDER[place])
    return ordered


def kinds_in(mask: i64) -> list[int]:
    """The engine keeps a set of kinds as a mask, with bit `kind` set for each."""
    kinds: list[int] = []
    mask &= ALL_KINDS  # a complement has endless bits
    while mask:
        kinds.append(int(lowest_kind(mask)))
        mask &= mask - 1
    return kinds


def lowest_kind(mask: i64) -> i64:
    """The powers of two in a word leave different remainders by 67."""
    return _BY_REMAINDER[(mask & -mask) % 67]


def count_kinds(mask: i64) -> i64:
    """Adds the bits in pairs, then in fours, then by the byte."""
    mask -= mask >> 1 & 0x155555555
    mask = (mask & 0x333333333) + (mask >> 2 & 0x333333333)
    return (mask + (mask >> 4) & 0xF0F0F0F0F) % 255
