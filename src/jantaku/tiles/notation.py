"""Tiles as text: ``123m456p789s11z``, with ``0`` for a red five."""

import re
import unicodedata
from collections.abc import Iterable

from jantaku.tiles.kinds import EAST, TILES
from jantaku.tiles.spelling import HONOURS, PICTURES, tile_names

MAX_NOTATION = 1000  # characters; a whole wall, with spaces, takes about 400

NAMES = [f"{kind % 9 + 1}{'mpsz'[kind // 9]}" for kind in range(34)] + ["0m", "0p", "0s"]
WIND_NAMES = ["East", "South", "West", "North"]
_BY_NAME = {name: tile for tile, name in enumerate(NAMES)}

_PARTS = {tile: (name[0], name[1]) for tile, name in enumerate(NAMES)}
_PLAIN = re.compile(r"(?:[0-9]+[mps]|[1-7]+z)*")
_GROUP = re.compile(r"([0-9]+)(.)")


class NotationError(ValueError):
    """Text that does not spell tiles."""


def parse_tiles(text: str) -> list[int]:
    """Read tiles in the order written. Case, spaces, commas, ``r5m``, Japanese style (一二三①②③123東) and 🀄 are fine.

    >>> parse_tiles("12M 0p 🀄")
    [0, 1, 35, 33]
    """
    if len(text) > MAX_NOTATION:
        raise NotationError(f"tiles are written in at most {MAX_NOTATION} characters, not {len(text)}")
    if _PLAIN.fullmatch(text):
        return [_BY_NAME[digit + suit] for digits, suit in _GROUP.findall(text) for digit in digits]
    try:
        return [_BY_NAME[name] for name in tile_names(text)]
    except ValueError as error:
        raise NotationError(str(error)) from None


def parse_tile(text: str) -> int:
    """Read exactly one tile."""
    tiles = parse_tiles(text)
    if len(tiles) != 1:
        raise NotationError(f"{text!r} should be one tile, not {len(tiles)}")
    return tiles[0]


def parse_wind(text: str) -> int:
    """Read a wind as ``E``, ``east``, ``1z`` or 東."""
    plain = unicodedata.normalize("NFKC", text).strip().lower()
    plain = HONOURS.get(plain, PICTURES.get(plain, plain))
    for tile, name in enumerate(WIND_NAMES, EAST):
        if plain in (name.lower(), name[0].lower(), NAMES[tile]):
            return tile
    raise NotationError(f"{text!r:.60} is not a wind: use E, S, W or N")


def tile_name(tile: int) -> str:
    """One tile's notation, or ``?`` for a hidden one."""
    return NAMES[tile] if 0 <= tile < TILES else "?"


def format_tiles(tiles: Iterable[int]) -> str:
    """Write tiles in the order given.

    >>> format_tiles([0, 1, 35, 33])
    '12m0p7z'
    """
    text = suit = ""
    for tile in tiles:
        digit, own_suit = _PARTS.get(tile, ("?", ""))
        text += digit if own_suit == suit else suit + digit
        suit = own_suit
    return text + suit


def keyword(typed: str) -> str:
    """A word as the code spells it, however it was typed: ``Double Riichi`` is ``double-riichi``."""
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", typed).lower()))
