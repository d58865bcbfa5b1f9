"""Stacks a wall: shuffled, or from the tiles that are known, as verifying a record does for each of its deals."""

from mypy_extensions import i64

from jantaku.tiles.kinds import HIDDEN, TILES
from jantaku.tiles.notation import tile_name


def shuffle(tiles: bytearray, number: int) -> int:
    """A Fisher-Yates shuffle whose choices are the digits of `number`, in falling bases. Returns the unused digits.

    Dividing a long number is slow, so a machine word of digits is taken off at a time.
    """
    last: i64 = len(tiles) - 1
    while last > 0:
        span: i64 = 1
        stop = last
        while stop > 0 and span < 1 << 54:
            span *= stop + 1
            stop -= 1
        number, remainder = divmod(number, int(span))
        digits: i64 = remainder
        while last > stop:
            rest = digits // (last + 1)
            here, there = int(last), int(digits - rest * (last + 1))
            tiles[here], tiles[there] = tiles[there], tiles[here]
            digits = rest
            last -= 1
    return number


def lay(wall: list[int], places: list[int], tiles: list[int]) -> bool:
    """Puts each tile that is not HIDDEN in its place. False where a place already holds another."""
    for nth, tile in enumerate(tiles):
        if tile != HIDDEN:
            place = places[nth]
            there = wall[place]
            if there != HIDDEN and there != tile:
                return False
            wall[place] = tile
    return True


def fill(wall: list[int], every: tuple[int, ...]) -> None:
    """Puts the unused tiles in the empty places."""
    spare = unused([tile for tile in wall if tile != HIDDEN], every)
    taken = 0
    for place, tile in enumerate(wall):
        if tile == HIDDEN:
            wall[place] = spare[taken]
            taken += 1


def unused(used: list[int], every: tuple[int, ...]) -> list[int]:
    """What is left of `every`, in order. Raises ValueError where it has too few copies of a tile."""
    copies = bytearray(TILES)
    for tile in every:
        copies[tile] += 1
    for tile in used:
        if not 0 <= tile < TILES or not copies[tile]:
            there_are = every.count(tile) or "no"
            raise ValueError(f"these rules have {there_are} {tile_name(tile)}, and here are {used.count(tile)}")
        copies[tile] -= 1
    return [tile for tile in range(TILES) for _ in range(copies[tile])]
