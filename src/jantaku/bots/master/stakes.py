"""What typical endings of a deal would do to each seat's expected final result. The real ledger settles them."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from jantaku.bots.expert.models import fitted
from jantaku.bots.expert.placement import expected_result
from jantaku.bots.master.shapes import Array
from jantaku.game.ledger import Ledger, Payout, Position
from jantaku.rules import Rules

UNIT = 10_000  # points, in a network's inputs
BASES = (480, 2000, 4000)  # of the wins that are settled. Others lie on the lines between them

# The rows of a seat's stakes, each with a column for each of BASES
RON = 0
TSUMO = 1
DEAL_IN = slice(2, 5)  # to each opponent, in turn order
OTHERS_TSUMO = 5
DRAW = 6  # its columns are instead: this seat alone is ready, nobody is, and one opponent is
ROWS = 7


def expected_results(ledger: Ledger, prizes: tuple[float, ...] = ()) -> list[float]:
    models = fitted(ledger.rules.players)
    return [expected_result(ledger, seat, models, list(prizes)) for seat in range(ledger.rules.players)]


@lru_cache(maxsize=256)  # the seats of a game, and the playouts of a move, share a position
def stakes_at(rules: Rules, position: Position, prizes: tuple[float, ...]) -> Array:
    """By seat, row and column: the change from the result that the seat expects as the deal begins."""
    seats, start = range(rules.players), Ledger(rules, position)

    def after(ending: Callable[..., object], *arguments: object) -> list[float]:
        ledger = Ledger(rules, position)
        ending(ledger, *arguments)
        return expected_results(ledger, prizes)

    # By winner, source, base and seat. A self-draw's source is its winner.
    endings = [(winner, None if source == winner else source) for winner in seats for source in seats]
    wins = np.array([after(Ledger.win, [Payout(winner, base)], source) for winner, source in endings for base in BASES])
    draws = np.array([after(Ledger.exhaustive_draw, ready) for ready in [*([seat] for seat in seats), []]])
    before = expected_results(start, prizes)
    wins, draws = (wins - before).reshape(len(seats), len(seats), len(BASES), -1), draws - before

    stakes = np.zeros((len(seats), ROWS, len(BASES)), np.float32)
    for seat in seats:
        others = [(seat + turn) % len(seats) for turn in seats[1:]]
        own, drawn = wins[..., seat], draws[:, seat].tolist()
        stakes[seat, RON], stakes[seat, TSUMO] = own[seat, others].sum(0) / len(others), own[seat, seat]
        stakes[seat, DEAL_IN][: len(others)] = own[others, seat]
        stakes[seat, OTHERS_TSUMO] = own[others, others].sum(0) / len(others)
        stakes[seat, DRAW] = drawn[seat], drawn[-1], sum(drawn[other] for other in others) / len(others)
    return stakes / np.float32(UNIT)


def at_base(stakes: Array, base: Array) -> Array:
    """What a win of these base points is worth, where the last axis of `stakes` has those of BASES."""
    small, mangan, large = BASES
    below, above = np.maximum(mangan - base, 0) / (mangan - small), np.maximum(base - mangan, 0) / (large - mangan)
    middle = stakes[..., 1]
    worth: Array = middle + below * (stakes[..., 0] - middle) + above * (stakes[..., 2] - middle)
    return worth
