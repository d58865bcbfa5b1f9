"""Settles typical endings of a deal on the real ledger, so that uma, noten payments and the standings are inputs."""

from collections.abc import Callable
from functools import lru_cache
from math import log

import numpy as np

from jantaku.bots.expert.models import fitted
from jantaku.bots.expert.placement import expected_result
from jantaku.bots.master import stakes
from jantaku.bots.master.stakes import Stakes
from jantaku.game.ledger import Ledger, Payout, Position
from jantaku.rules import Rules
from jantaku.scoring.payments import MANGAN

_BASES = [int(base) for base in stakes.BASES]
_TYPICAL, _MANGAN = _BASES.index(MANGAN // 2), _BASES.index(MANGAN)
_LEAST_SCALE = 4000  # where only places count, and they are all but settled
_USUAL_SCALE = 16_000


def expected_results(ledger: Ledger, prizes: tuple[float, ...] = ()) -> list[float]:
    models, by_place = fitted(ledger.rules.players), list(prizes)
    return [expected_result(ledger, seat, models, by_place) for seat in range(ledger.rules.players)]


@lru_cache(maxsize=1024)  # the seats of a game, and the playouts of a move, share a position
def stakes_at(rules: Rules, position: Position, prizes: tuple[float, ...]) -> list[Stakes]:
    """By seat."""
    seats = range(rules.players)

    def after(ending: Callable[..., object], *arguments: object, riichi: int | None = None) -> list[float]:
        ledger = Ledger(rules, position)
        if riichi is not None:
            ledger.riichi(riichi)
        ending(ledger, *arguments)
        return expected_results(ledger, prizes)

    # By winner, source, base and seat. A self-draw's source is its winner.
    endings = [(winner, None if source == winner else source) for winner in seats for source in seats]
    settled = [after(Ledger.win, [Payout(winner, base)], source) for winner, source in endings for base in _BASES]
    wins = np.reshape(settled, (len(seats), len(seats), len(_BASES), -1))
    nobody, alone = after(Ledger.exhaustive_draw, []), [after(Ledger.exhaustive_draw, [seat]) for seat in seats]

    found = []
    for seat in seats:
        others = [(seat + turn) % len(seats) for turn in seats[1:]]
        own, count, values = wins[..., seat], len(others), np.zeros((stakes.ROWS, stakes.COLUMNS))
        values[stakes.RON], values[stakes.TSUMO] = own[seat, others].sum(0) / count, own[seat, seat]
        values[stakes.DEAL_IN :][:count], values[stakes.THEIR_TSUMO :][:count] = own[others, seat], own[others, others]
        values[stakes.OTHERS_RON] = (own[others][:, others].sum((0, 1)) - own[others, others].sum(0)) / (
            count**2 - count
        )
        passive = values[stakes.OTHERS_RON, _TYPICAL]
        scale = max((values[stakes.RON, _MANGAN] - own[others, seat, _MANGAN].sum() / count) / 2, _LEAST_SCALE)

        theirs, both = sum(alone[other][seat] for other in others), after(Ledger.exhaustive_draw, [seat, others[0]])
        lost = after(Ledger.win, [Payout(others[0], _BASES[_TYPICAL])], others[1], riichi=seat)[seat]
        stick = lost - own[others[0], others[1], _TYPICAL]
        values[stakes.DRAW, :4] = alone[seat][seat], nobody[seat], theirs / count, both[seat]
        values = (values - passive) / scale
        values[stakes.DRAW, 4:] = stick / scale, log(scale / _USUAL_SCALE)
        found.append(Stakes(values.ravel().tolist(), float(passive), float(scale)))
    return found
