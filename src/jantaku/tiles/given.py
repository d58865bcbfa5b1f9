"""Tiles as a caller gives them: notation, or any sequence of any kind of integer."""

from collections.abc import Iterable
from operator import index
from typing import Any, Final, SupportsIndex

from jantaku.tiles.notation import parse_tile, parse_tiles, parse_wind

Tiles = str | Iterable[SupportsIndex]
_NO_TILES: Final[list[int]] = []


def tile_list(tiles: Tiles) -> list[int]:
    return tiles_to_read(tiles).copy()


def tiles_to_read(tiles: Tiles) -> list[int]:
    """This may be the caller's own list, so it must not be changed or kept."""
    if isinstance(tiles, str):
        return parse_tiles(tiles)
    if isinstance(tiles, tuple) and not tiles:
        return _NO_TILES
    given: list[Any] = tiles if isinstance(tiles, list) else list(tiles)
    for tile in given:
        if not isinstance(tile, int):
            return [index(tile) for tile in given]
    return given


def one_tile(tile: str | SupportsIndex) -> int:
    return parse_tile(tile) if isinstance(tile, str) else integer(tile)


def one_wind(wind: str | SupportsIndex) -> int:
    return parse_wind(wind) if isinstance(wind, str) else integer(wind)


def integer(number: SupportsIndex) -> int:
    return number if isinstance(number, int) else index(number)
