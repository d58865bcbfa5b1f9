"""A ready hand's waits, each scored by the real scorer. Scoring is the search's main cost, so the book keeps them."""

from jantaku.game.table import Table
from jantaku.scoring.scorer import best_score
from jantaku.scoring.win import WinningHand
from jantaku.scoring.yaku import BONUSES
from jantaku.shape.hand import Hand
from jantaku.tiles.kinds import kinds_in
from jantaku.tiles.melds import Meld


class Value:
    """Of a win without riichi."""

    def __init__(self, win: WinningHand, table: Table) -> None:
        score = best_score(win, table.rules, 0)
        assert score is not None
        self.han: int = score.han
        self.fu: int = score.fu
        self.base: int = score.base
        self.yaku = self.han  # the han that count towards the minimum
        for name, han in score.yaku:
            if name in BONUSES:
                self.yaku -= han


class Wait:
    def __init__(self, kind: int, ron: Value, tsumo: Value) -> None:
        self.kind = kind
        self.ron = ron
        self.tsumo = tsumo


class WaitBook:
    """It changes no answer: it is emptied whenever anything but the hand could change a score."""

    def __init__(self) -> None:
        self._deal: object = None
        self._indicators = 0
        self._hands: dict[int, list[Wait]] = {}

    def open_at(self, table: Table) -> None:
        if table is not self._deal or len(table.indicators) != self._indicators:
            self._deal, self._indicators, self._hands = table, len(table.indicators), {}

    def waits(self, key: int, table: Table, seat: int, hand: Hand, melds: list[Meld], norths: int) -> list[Wait]:
        waits = self._hands.get(key)
        if waits is None:
            waits = self._hands[key] = scored_waits(table, seat, hand, melds, norths)
        return waits


def scored_waits(table: Table, seat: int, hand: Hand, melds: list[Meld], norths: int) -> list[Wait]:
    waits: list[Wait] = []
    wind = table.seat_wind(seat)
    for kind in kinds_in(hand.useful()):
        hand.add(kind)
        win = WinningHand(hand, kind, melds, False, wind, table.round_wind, 0, table.indicators, [], norths)
        ron = Value(win, table)
        win.tsumo = True
        waits.append(Wait(kind, ron, Value(win, table)))
        hand.remove(kind)
    return waits
