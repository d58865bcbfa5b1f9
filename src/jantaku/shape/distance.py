"""The public `shanten`: one pass over the tiles, where building a `Hand` would take five times as long."""

from typing import Final, SupportsIndex

from mypy_extensions import i64

from jantaku.shape.hand import HONOURS_AT, checked_hand, orphans_shanten, seven_pairs_shanten, standard_shanten, step_of
from jantaku.tiles.given import Tiles, integer, tile_list
from jantaku.tiles.kinds import KINDS, TILES, kind_of

_KINDS: Final = bytes([kind_of(tile) for tile in range(TILES)])
_SHIFTS: Final = bytes([kind // 9 % 2 * 32 for kind in range(KINDS)])
_KEY: Final = 0xFFFFFFFF


def shanten(tiles: Tiles, *, players: SupportsIndex = 4) -> int:
    """A hand's shanten: 0 is tenpai and -1 is complete. Leave melds out."""
    given = tiles if isinstance(tiles, list) else tile_list(tiles)
    # The four suits' keys, two to a word. Hands come in any order, so a branch on the suit would often be mispredicted.
    every: i64 = 0
    low: i64 = 0  # characters, and circles from bit 32
    # Masks of the kinds with at least this many copies
    one: i64 = 0
    two: i64 = 0
    three: i64 = 0
    four: i64 = 0
    five: i64 = 0
    size: i64 = 0
    for item in given:
        tile: int = item if isinstance(item, int) else integer(item)
        if not 0 <= tile < TILES:
            break
        kind: i64 = _KINDS[tile]
        step = step_of(kind) << _SHIFTS[kind]
        every += step
        low += step & (kind - 18) >> 8
        bit = 1 << kind
        five |= four & bit
        four |= three & bit
        three |= two & bit
        two |= one & bit
        one |= bit
        size += 1
    if five or size != len(given) or size > 14 or size % 3 == 0 or integer(players) != 4:
        return checked_hand(tile_list(given), integer(players)).shanten()  # three players, or the reason to refuse
    high = every - low
    least = standard_shanten(low & _KEY, low >> 32, high & _KEY, (high >> 32) + HONOURS_AT, size)
    if size >= 13:
        least = min(least, min(seven_pairs_shanten(one, two), orphans_shanten(one, two)))
    return int(least)
