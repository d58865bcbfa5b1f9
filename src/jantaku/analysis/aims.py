"""A quick guess at the yaku that an open hand can steer towards, for bots. `reach` counts the steps exactly."""

from typing import Final

from jantaku.game.table import Table
from jantaku.scoring.yaku import han_of
from jantaku.tiles.kinds import ALL_KINDS, EAST, KINDS, ORPHAN_KINDS, WHITE, kind_of

SIMPLES: Final = ALL_KINDS ^ ORPHAN_KINDS
HONOURS: Final = 0b1111111 << EAST
_MAX_STRAYS: Final = 2  # tiles that a hand may still have to shed


def honour_han(table: Table, seat: int, kind: int) -> int:
    """The han for a triplet of this kind."""
    return int(kind >= WHITE) + int(kind == table.seat_wind(seat)) + int(kind == table.round_wind)


def kinds_to_keep(table: Table, seat: int, counts: list[int], melded: list[int]) -> int:
    """The mask of kinds to keep, for concealed `counts` and `melded` tiles; 0 if no yaku is near."""
    laid = [0] * KINDS
    for tile in melded:
        laid[kind_of(tile)] += 1
    han = 0
    for kind in range(EAST, KINDS):
        if counts[kind] >= 3 or laid[kind]:
            han += honour_han(table, seat, kind)
    if han >= table.minimum_han:
        return ALL_KINDS
    if han_of("tanyao", False, table.rules) >= table.minimum_han and _is_near(SIMPLES, counts, laid):
        return SIMPLES
    for suit in range(3):
        flush = 0b111111111 << 9 * suit | HONOURS
        if _is_near(flush, counts, laid):
            return flush
    return 0


def _is_near(keep: int, counts: list[int], laid: list[int]) -> bool:
    strays = 0
    for kind in range(KINDS):
        if not keep >> kind & 1:
            if laid[kind]:
                return False
            strays += counts[kind]
    return strays <= _MAX_STRAYS
