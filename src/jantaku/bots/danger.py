"""Who threatens to win, and how likely each tile is to deal in. A rule of thumb, from public tiles only."""

from typing import Final

from jantaku.analysis.safety import genbutsu
from jantaku.game.events import Event
from jantaku.game.player import Player
from jantaku.game.table import Table
from jantaku.tiles.kinds import EAST, KINDS

# Rough chances, in thousandths, that a ready hand waits on a tile through each shape.
_TWO_SIDED: Final = 45
_ONE_SIDED: Final = 12
_PAIRED: Final = [0, 4, 14, 24, 24]  # by the copies unseen


def threat(table: Table, player: Player) -> int:
    """The chance, in hundredths, that this player is ready."""
    if player.riichi:
        return 100
    melds = len(player.melds)
    if melds >= 3:
        return 70
    return 45 if melds == 2 and len(player.discards) >= 10 else 0


def dangers(table: Table, seat: int, events: list[Event], unseen: list[int]) -> list[int]:
    """For each kind, the chance in thousandths that it deals in to someone."""
    total = [0] * KINDS
    for player in table.players:
        chance = threat(table, player) if player.seat != seat else 0
        if chance:
            safe = genbutsu(player, events)
            for kind in range(KINDS):
                total[kind] += _danger(kind, safe, unseen) * chance // 100
    return total


def _danger(kind: int, safe: int, unseen: list[int]) -> int:
    if safe >> kind & 1:
        return 0
    danger = _PAIRED[unseen[kind]]
    if kind >= EAST:
        return danger
    rank = kind % 9
    if 0 < rank < 8 and unseen[kind - 1] and unseen[kind + 1]:
        danger += _ONE_SIDED
    if rank >= 2 and unseen[kind - 1] and unseen[kind - 2]:
        danger += _ONE_SIDED if rank == 2 else 0 if safe >> kind - 3 & 1 else _TWO_SIDED
    if rank <= 6 and unseen[kind + 1] and unseen[kind + 2]:
        danger += _ONE_SIDED if rank == 6 else 0 if safe >> kind + 3 & 1 else _TWO_SIDED
    return danger
