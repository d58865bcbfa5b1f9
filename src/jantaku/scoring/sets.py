"""One way to see a winning hand: four sets, a pair, and the place of the winning tile."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from jantaku.scoring.win import WinningHand
from jantaku.shape.readings import Reading, readings
from jantaku.tiles.kinds import WHITE

TWO_SIDED: Final = 0
EDGE: Final = 1
MIDDLE: Final = 2
PAIR: Final = 3
TRIPLET: Final = 4


@mypyc_attr(acyclic=True, free_list_len=1)
class Sets:
    def __init__(self, win: WinningHand, reading: Reading, wait: i64) -> None:
        self.pair = reading.pair
        self.wait = wait
        runs = reading.packed_runs
        called = win.runs
        while called:
            runs = runs << 8 | called & 0xFF
            called >>= 8
        self.runs = runs  # a byte for each: its lowest kind plus one
        self.triplets = reading.triplets | win.triplets  # a mask of kinds, as is `concealed`
        self.concealed = reading.triplets | win.ankans
        if wait == TRIPLET and not win.tsumo:
            self.concealed ^= 1 << win.kind
        self.valued_pair = self.pair >= WHITE or self.pair == win.seat_wind or self.pair == win.round_wind
        self.pinfu = win.closed and not self.triplets and wait == TWO_SIDED and not self.valued_pair


def all_sets(win: WinningHand) -> list[Sets]:
    """Every reading, with every place for the winning tile."""
    found: list[Sets] = []
    for reading in readings(win.hand):
        if reading.pair == win.kind:
            found.append(Sets(win, reading, PAIR))
        if reading.triplets >> win.kind & 1:
            found.append(Sets(win, reading, TRIPLET))
        runs = reading.packed_runs
        while runs:
            low = (runs & 0xFF) - 1
            runs >>= 8
            if win.kind == low + 1:
                found.append(Sets(win, reading, MIDDLE))
            elif win.kind == low:
                found.append(Sets(win, reading, EDGE if low % 9 == 6 else TWO_SIDED))
            elif win.kind == low + 2:
                found.append(Sets(win, reading, EDGE if low % 9 == 0 else TWO_SIDED))
    return found
