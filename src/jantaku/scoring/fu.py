"""Fu, item by item."""

from typing import Final

from mypy_extensions import i64

from jantaku.rules import Rules
from jantaku.scoring.result import FuItem
from jantaku.scoring.sets import EDGE, PAIR, Sets
from jantaku.scoring.win import RINSHAN, WinningHand
from jantaku.tiles.kinds import KINDS, is_orphan, lowest_kind

SEVEN_PAIRS: Final = FuItem("seven-pairs", 25)
_BASE: Final = FuItem("base", 20)
_CLOSED_RON: Final = FuItem("closed-ron", 10)
_TSUMO: Final = FuItem("tsumo", 2)
_OPEN_PINFU: Final = FuItem("open-pinfu", 2)
_WAITS: Final = [FuItem("edge-wait", 2), FuItem("middle-wait", 2), FuItem("pair-wait", 2)]  # from EDGE to PAIR

_VALUE_PAIRS: Final = [FuItem("value-pair", 2, kind) for kind in range(KINDS)]

# By kind, then by 2 for a kan plus 1 for a concealed set.
_SETS: Final = [
    [
        FuItem(name, fu * 2 if is_orphan(kind) else fu, kind)
        for name, fu in [("open-triplet", 2), ("concealed-triplet", 4), ("open-kan", 8), ("concealed-kan", 16)]
    ]
    for kind in range(KINDS)
]


def fu_items(win: WinningHand, sets: Sets, rules: Rules) -> list[FuItem]:
    items: list[FuItem] = []
    items.append(_BASE)  # the first append makes room for four
    if win.closed and not win.tsumo:
        items.append(_CLOSED_RON)
    triplets = sets.triplets
    while triplets:
        kind = lowest_kind(triplets)
        triplets &= triplets - 1
        items.append(_SETS[kind][2 * (win.kans >> kind & 1) + (sets.concealed >> kind & 1)])
    if sets.pair == win.seat_wind == win.round_wind:
        items.append(FuItem("double-wind-pair", rules.double_wind_fu, sets.pair))
    elif sets.valued_pair:
        items.append(_VALUE_PAIRS[sets.pair])
    if EDGE <= sets.wait <= PAIR:
        items.append(_WAITS[sets.wait - EDGE])
    if win.tsumo and not sets.pinfu and (not win.flags & RINSHAN or rules.rinshan_tsumo_fu):
        items.append(_TSUMO)
    if not win.closed and len(items) == 1:
        items.append(_OPEN_PINFU)
    return items


def total_fu(items: list[FuItem]) -> i64:
    total: i64 = 0
    for item in items:
        total += item[1]
    return total if total == 25 else (total + 9) // 10 * 10
