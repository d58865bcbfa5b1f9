"""The ways to read complete concealed tiles as sets and a pair."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from jantaku.shape.hand import Held
from jantaku.tiles.kinds import lowest_kind

RUN_STARTS: Final = 0b001111111_001111111_001111111


@mypyc_attr(acyclic=True, free_list_len=1)
class Reading:
    def __init__(self, pair: i64, runs: i64, triplets: i64) -> None:
        self.pair = pair
        self.packed_runs = runs  # a byte for each, the first run lowest: its lowest kind plus one
        self.triplets = triplets  # a mask of kinds

    @property
    def runs(self) -> list[int]:
        """The lowest kind of each, ascending."""
        return [kind - 1 for kind in int(self.packed_runs).to_bytes(4, "little") if kind]


def readings(hand: Held) -> list[Reading]:
    """Every reading, once each."""
    found: list[Reading] = []
    _read(hand.held, hand.pairs, hand.triplets, hand.quads, 0, 0, 0, 0, found)
    return found


def _read(
    one: i64, two: i64, three: i64, four: i64, pair: i64, triplets: i64, runs: i64, begun: i64, found: list[Reading]
) -> None:
    """Reads the tiles that are left: the masks of kinds with at least `one` to `four` copies.

    The lowest kind is a triplet, the pair or neither, and then its other copies each begin a run.
    `runs` has a byte for each run so far, and `begun` masks the kinds that can now only begin runs.
    """
    if not one:
        if pair:
            found.append(Reading(lowest_kind(pair), _reversed(runs), triplets))
        return
    low = one & -one
    if three & low & ~begun:
        rest = ~low
        _read(one & rest | four & low, two & rest, three & rest, four & rest, pair, triplets | low, runs, low, found)
    if two & low & ~begun and not pair:
        rest = ~low
        _read(
            one & rest | three & low,
            two & rest | four & low,
            three & rest,
            four & rest,
            low,
            triplets,
            runs,
            low,
            found,
        )
    run = low * 0b111
    if low & RUN_STARTS and one & run == run:
        rest = ~run
        one, two, three = one & rest | two & run, two & rest | three & run, three & rest | four & run
        _read(one, two, three, four & rest, pair, triplets, runs << 8 | lowest_kind(low) + 1, low, found)


def _reversed(runs: i64) -> i64:
    turned: i64 = 0
    while runs:
        turned = turned << 8 | runs & 0xFF
        runs >>= 8
    return turned
