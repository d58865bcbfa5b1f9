"""The inner loops of `Batch`, which fill its arrays' bytes in place."""

from typing import Final

from jantaku.encoding import layout, numbering
from jantaku.encoding.encoder import ObservationEncoder
from jantaku.game.deal import Deal
from jantaku.game.game import Game
from jantaku.game.internal import deal_of, end_deal
from jantaku.tiles.kinds import KINDS

_PLANE_BYTES: Final[int] = len(layout.VISIBLE) * KINDS
_ACTIONS: Final[int] = numbering.COUNT


class Row:
    def __init__(self, game: Game, number: int) -> None:
        self.game = game
        self.number = number
        self.deal: Deal = deal_of(game)  # as of the last time that it was filled
        self.seat = 0
        self.is_stale = True
        self.encoder = ObservationEncoder(self.deal.table)
        self.planes = slice(number * _PLANE_BYTES, (number + 1) * _PLANE_BYTES)


class Rows:
    """A large batch waits mostly for memory, so each game is visited as few times as can be."""

    def __init__(self, games: list[Game]) -> None:
        self.planes = bytearray(len(games) * _PLANE_BYTES)
        self.masks = bytearray(len(games) * _ACTIONS)
        self.seats = bytearray(len(games))
        self._legal = bytearray(len(self.masks))  # the masks again, where the caller cannot change them
        self._none_legal = bytearray(len(self.masks))
        self._canvas = bytearray(_PLANE_BYTES)
        self._rows = [Row(games[number], number) for number in range(len(games))]

    def replace(self, number: int, game: Game) -> None:
        self._rows[number] = Row(game, number)

    def act(self, numbers: list[int], has_opponents: bool) -> bool:
        """Plays each row's action. False, with none played, if one is illegal."""
        for at in range(len(numbers)):
            if not (0 <= numbers[at] < _ACTIONS and self._legal[at * _ACTIONS + numbers[at]]):
                return False
        self._legal[:] = self._none_legal
        for row in self._rows:
            deal = row.deal
            action = numbering.find(numbers[row.number], deal.choices[row.seat])
            if action is None or not deal.act(row.seat, action):
                raise RuntimeError(f"game {row.number} has moved since the last step: act only through step")
            row.is_stale = True
            if deal.is_over:
                end_deal(row.game)
            elif not has_opponents:
                self._fill(row)
        return True

    def ended(self) -> list[int]:
        """The rows whose deal has ended since the last `fill`."""
        return [row.number for row in self._rows if row.is_stale and row.deal.is_over]

    def fill(self) -> None:
        for row in self._rows:
            if row.is_stale:
                row.deal = deal_of(row.game)
                self._fill(row)
        self.masks[:] = self._legal

    def _fill(self, row: Row) -> None:
        deal = row.deal
        seat = row.seat = deal.waiting[0]
        self.seats[row.number] = seat
        numbering.mark(self._legal, row.number * _ACTIONS, deal.choices[seat])
        row.encoder.paint_on(self._canvas, deal.table, seat)
        self.planes[row.planes] = self._canvas
        row.is_stale = False
