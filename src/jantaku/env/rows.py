"""The inner loops of `Batch`, which fill its arrays' bytes in place."""

from typing import Final

from jantaku.encoding import layout, numbering
from jantaku.encoding.encoder import ObservationEncoder
from jantaku.game.actions import Action
from jantaku.game.deal import Deal
from jantaku.game.game import Game
from jantaku.game.internal import deal_of, end_deal
from jantaku.tiles.kinds import KINDS

_PLANE_BYTES: Final[int] = len(layout.VISIBLE) * KINDS


class Row:
    def __init__(self, game: Game, number: int) -> None:
        self.game = game
        self.deal: Deal = deal_of(game)  # as of the last `fill`
        self.seat = 0
        self.encoder = ObservationEncoder(self.deal.table)
        self.planes = slice(number * _PLANE_BYTES, (number + 1) * _PLANE_BYTES)


class Rows:
    def __init__(self, games: list[Game]) -> None:
        self.planes = bytearray(len(games) * _PLANE_BYTES)
        self.masks = bytearray(len(games) * numbering.COUNT)
        self.seats = bytearray(len(games))
        self._no_masks = bytes(len(self.masks))
        self._rows = [Row(games[number], number) for number in range(len(games))]

    def replace(self, number: int, game: Game) -> None:
        self._rows[number] = Row(game, number)

    def act(self, numbers: list[int]) -> bool:
        """Plays each row's action. False, with none played, if one is illegal."""
        rows = self._rows
        chosen: list[Action] = []
        for at in range(len(rows)):
            row = rows[at]
            action = numbering.find(numbers[at], row.deal.choices[row.seat])
            if action is None:
                return False
            chosen.append(action)
        for at in range(len(rows)):
            row = rows[at]
            row.deal.act(row.seat, chosen[at])
            if row.deal.is_over:
                end_deal(row.game)
        return True

    def ended(self) -> list[int]:
        """The rows whose deal has ended since the last `fill`."""
        return [at for at in range(len(self._rows)) if self._rows[at].deal.is_over]

    def fill(self) -> None:
        planes, masks = self.planes, self.masks
        masks[:] = self._no_masks
        for at in range(len(self._rows)):
            row = self._rows[at]
            if row.deal.is_over:
                row.deal = deal_of(row.game)
            deal = row.deal
            seat = row.seat = deal.waiting[0]
            self.seats[at] = seat
            numbering.mark(masks, at * numbering.COUNT, deal.choices[seat])
            planes[row.planes] = row.encoder.paint(deal.table, seat)
