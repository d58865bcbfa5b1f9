"""What typical endings of a deal are worth to one seat. `endings` fills them in."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

BASES: Final = vec[float]([240.0, 500.0, 1000.0, 2000.0, 3000.0, 8000.0])  # others lie on the lines between these
COLUMNS: Final = 6

# Rows, each with a column for each of BASES
RON: Final = 0
TSUMO: Final = 1
DEAL_IN: Final = 2  # three rows: to each opponent, in turn order
THEIR_TSUMO: Final = 5  # three rows likewise
OTHERS_RON: Final = 8
# Its columns are instead: who is ready (we alone, nobody, an opponent, we and an opponent), the cost of a riichi stick,
# and the logarithm of the scale
DRAW: Final = 9
ROWS: Final = 10


@final
class Stakes:
    """A value of 1 is `scale` points, about a mangan's swing, and 0 is `passive`: the result when two others settle the
    deal. So the networks see much the same numbers under any uma and in any standings.
    """

    def __init__(self, values: list[float], passive: float, scale: float) -> None:
        self.values = vec[float](values)
        self.passive = passive
        self.scale = scale

    def at(self, row: i64, base: float) -> float:
        column: i64 = 1
        while column < COLUMNS - 1 and base > BASES[column]:
            column += 1
        low, high = self.values[row * COLUMNS + column - 1], self.values[row * COLUMNS + column]
        return low + (high - low) * (base - BASES[column - 1]) / (BASES[column] - BASES[column - 1])
