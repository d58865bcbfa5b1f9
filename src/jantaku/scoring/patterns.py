"""Finds yaku by name. `yaku` says what each is worth, and whether it counts in an open hand."""

from typing import Final

from mypy_extensions import i64

from jantaku.rules import Rules
from jantaku.scoring.sets import PAIR, Sets
from jantaku.scoring.win import (
    CHANKAN,
    CHIIHOU,
    DOUBLE_RIICHI,
    HAITEI,
    HOUTEI,
    IPPATSU,
    RENHOU,
    RIICHI,
    RINSHAN,
    TENHOU,
    WinningHand,
)
from jantaku.tiles.kinds import EAST, GREEN, ORPHAN_KINDS, RED, WHITE, count_kinds

# Masks of kinds
_SUIT: Final = 0b111111111
WINDS: Final = 0b1111 << 27
DRAGONS: Final = 0b111 << 31
_HONOURS: Final = WINDS | DRAGONS
_ONES: Final = 1 | 1 << 9 | 1 << 18
_TERMINALS: Final = _ONES | _ONES << 8
_GREENS: Final = 0b010101110 << 18 | 1 << 32


def add_by_circumstance(win: WinningHand, rules: Rules, found: list[str]) -> None:
    flags = win.flags
    if flags & RIICHI:
        found.append("double-riichi" if flags & DOUBLE_RIICHI else "riichi")
    if flags & IPPATSU and (not flags & CHANKAN or rules.ippatsu_with_chankan):
        found.append("ippatsu")
    if win.tsumo:
        found.append("menzen-tsumo")
    if flags & RINSHAN:
        found.append("rinshan")
    if flags & CHANKAN:
        found.append("chankan")
    if flags & HAITEI:
        found.append("haitei")
    if flags & HOUTEI:
        found.append("houtei")


def add_by_tiles(win: WinningHand, found: list[str]) -> None:
    """The yaku that hold however the tiles are grouped."""
    if not win.held & ORPHAN_KINDS:
        found.append("tanyao")
    if not win.held & ~ORPHAN_KINDS:
        found.append("honroutou")
    if _only_suit(win.held & ~_HONOURS) >= 0:
        found.append("honitsu" if win.held & _HONOURS else "chinitsu")


def add_by_sets(win: WinningHand, sets: Sets | None, found: list[str]) -> None:
    if sets is None:
        found.append("chiitoitsu")
        return
    if sets.pinfu:
        found.append("pinfu")
    if sets.runs:
        _of_runs(win, sets, found)
    if sets.triplets:
        _of_triplets(win, sets, found)


def _of_runs(win: WinningHand, sets: Sets, found: list[str]) -> None:
    starts: i64 = 0
    single: i64 = 0
    twins: i64 = 0
    runs = sets.runs
    while runs:
        low = (runs & 0xFF) - 1
        runs >>= 8
        starts |= 1 << low
        twins += single >> low & 1
        single ^= 1 << low
    if twins:
        found.append("iipeikou" if twins == 1 else "ryanpeikou")
    if _in_three_suits(starts):
        found.append("sanshoku")
    if starts & starts >> 3 & starts >> 6 & _ONES:
        found.append("ittsu")
    if not starts & ~(_ONES | _ONES << 6) and not (sets.triplets | 1 << sets.pair) & ~ORPHAN_KINDS:
        found.append("chanta" if win.held & _HONOURS else "junchan")


def _of_triplets(win: WinningHand, sets: Sets, found: list[str]) -> None:
    triplets = sets.triplets
    if triplets >> win.seat_wind & 1:
        found.append("seat-wind")
    if triplets >> win.round_wind & 1:
        found.append("round-wind")
    if triplets >> WHITE & 1:
        found.append("haku")
    if triplets >> GREEN & 1:
        found.append("hatsu")
    if triplets >> RED & 1:
        found.append("chun")
    if _in_three_suits(triplets):
        found.append("sanshoku-doukou")
    if count_kinds(sets.concealed) == 3:
        found.append("sanankou")
    if count_kinds(win.kans) == 3:
        found.append("sankantsu")
    if not sets.runs:
        found.append("toitoi")
    if sets.pair >= WHITE and count_kinds(triplets & DRAGONS) == 2:
        found.append("shousangen")


def yakuman(win: WinningHand, sets: Sets | None, rules: Rules) -> list[str]:
    """`sets` is None for seven pairs and thirteen orphans."""
    found: list[str] = []
    if sets is not None:
        _yakuman_of_sets(win, sets, found)
    elif win.held == ORPHAN_KINDS:
        found.append("kokushi-13" if win.hand.count(win.kind) == 2 else "kokushi")
    if not win.held & ~_HONOURS:
        found.append("tsuuiisou")
    if not win.held & ~_GREENS:
        found.append("ryuuiisou")
    if not win.held & ~_TERMINALS:
        found.append("chinroutou")
    if win.flags & TENHOU:
        found.append("tenhou")
    if win.flags & CHIIHOU:
        found.append("chiihou")
    if win.flags & RENHOU and rules.renhou == "yakuman":
        found.append("renhou")
    return found


def _yakuman_of_sets(win: WinningHand, sets: Sets, found: list[str]) -> None:
    if sets.triplets & DRAGONS == DRAGONS:
        found.append("daisangen")
    if sets.triplets & WINDS == WINDS:
        found.append("daisuushii")
    elif EAST <= sets.pair < WHITE and (sets.triplets | 1 << sets.pair) & WINDS == WINDS:
        found.append("shousuushii")
    if count_kinds(win.kans) == 4:
        found.append("suukantsu")
    if count_kinds(sets.concealed) == 4:
        found.append("suuankou-tanki" if sets.wait == PAIR else "suuankou")
    one = _only_suit(win.held)
    if one >= 0 and not win.has_melds and win.held == _SUIT << one and count_kinds(win.hand.triplets & _TERMINALS) == 2:
        # The one extra tile is the only kind with an even count.
        found.append("junsei-chuuren" if win.hand.count(win.kind) % 2 == 0 else "chuuren")


def _in_three_suits(kinds: i64) -> bool:
    return kinds & kinds >> 9 & kinds >> 18 & _SUIT != 0


def _only_suit(kinds: i64) -> i64:
    """The first kind of the suit that holds all these, or -1."""
    one: i64 = 0 if kinds & _SUIT else 9 if kinds >> 9 & _SUIT else 18
    return one if kinds != 0 and not kinds & ~(_SUIT << one) else -1
