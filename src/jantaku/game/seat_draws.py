"""For paired simulations: each seat keeps its own draws, so a call in one copy of a deal shifts nobody's luck.

The hidden wall is in random order, so this changes no chance.
"""

from collections.abc import Iterable

from jantaku.game.deal import Deal


def coming_draws(deal: Deal) -> list[bytes]:
    """By seat, if nobody calls."""
    table, wall = deal.table, deal.live_wall()
    return [wall[(seat - table.turn - 1) % table.seats :: table.seats] for seat in range(table.seats)]


class SeatDraws:
    def __init__(self, deal: Deal, draws: Iterable[bytes]) -> None:
        self._deal, self._draws = deal, list(map(bytearray, draws))
        self._left = deal.table.live_tiles + deal.table.replacements

    def stack(self) -> None:
        """Call this before the first action, and before each action of a seat's own turn."""
        table = self._deal.table
        if table.live_tiles + table.replacements < self._left:
            self._left -= 1
            del self._draws[table.turn][:1]
        if table.live_tiles and (following := self._draws[(table.turn + 1) % table.seats]):
            self._deal.stack_draw(following[0])
