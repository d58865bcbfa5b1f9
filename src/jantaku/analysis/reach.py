"""The yaku that a hand's tiles can lead to, each with the shanten of the way through it."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from jantaku.analysis.aims import HONOURS, SIMPLES
from jantaku.game import View
from jantaku.scoring.yaku import YAKUMAN, han_of
from jantaku.shape.hand import Hand
from jantaku.tiles.kinds import ALL_KINDS, GREEN, KINDS, ORPHANS, RED, WHITE, kind_of
from jantaku.tiles.melds import Meld

Group = tuple[int, ...]  # the kinds of a run or a triplet
_OUTSIDE_RUNS = (0, 6, 9, 15, 18, 24)  # by their lowest kinds
_THREE_RUNS = [("sanshoku", (low, low + 9, low + 18)) for low in range(7)]
_THREE_RUNS += [("ittsu", (low, low + 3, low + 6)) for low in (0, 9, 18)]


def yaku_in_reach(view: View, hand: Hand, melds: list[Meld], most: int) -> dict[str, int]:
    """Those within `most` shanten, the nearest first. Riichi and the yaku of luck or of the wait are left out."""
    closed = all(meld.type == "ankan" for meld in melds)
    found: dict[str, int] = {}
    for name, shanten in sorted(_ways(view, hand, melds, most), key=lambda way: way[1]):
        if shanten <= most and (name in YAKUMAN or han_of(name, closed, view.rules)):
            found.setdefault(name, shanten)
    return found


def _ways(view: View, hand: Hand, melds: list[Meld], most: int) -> Iterator[tuple[str, int]]:
    laid = [tuple(sorted(map(kind_of, meld.tiles))[:3]) for meld in melds]
    melded = sum({1 << kind for group in laid for kind in group})
    unseen = view.unseen()

    wanted = {"haku": WHITE, "hatsu": GREEN, "chun": RED, "seat-wind": view.seat_wind(), "round-wind": view.round_wind}
    groups: list[tuple[str, list[Group]]] = [
        (name, [(kind,) * 3]) for name, kind in wanted.items() if hand.counts[kind] >= 2 or melded >> kind & 1
    ]
    groups += [(name, [_run(low) for low in lows]) for name, lows in _THREE_RUNS]
    for name, needed in groups:
        shanten = _with_groups(hand, [group for group in needed if group not in laid], unseen, most)
        if shanten is not None:
            yield name, shanten

    suits = [0b111111111 << 9 * suit for suit in range(3)]
    kept = [("tanyao", SIMPLES)] + [("chinitsu", suit) for suit in suits] + [("honitsu", s | HONOURS) for s in suits]
    for name, kinds in kept:
        if not melded & ~kinds:
            yield name, hand.only(kinds).regular_shanten()
    if all(group[0] == group[1] for group in laid):
        yield "toitoi", _triplets_missing(hand.counts[:KINDS], 4 - len(laid)) - 1
    if all(group[0] in ORPHANS or group[2] in ORPHANS for group in laid):
        yield "chanta", _outside_shanten(hand, most)
    if not melds:
        yield "chiitoitsu", hand.seven_pairs_shanten()
        yield "kokushi", hand.orphans_shanten()


def _run(low: int) -> Group:
    return (low, low + 1, low + 2)


def _with_groups(hand: Hand, groups: list[Group], unseen: list[int], most: int) -> int | None:
    """The shanten of a hand that must have these sets; None where it cannot, or not within `most`."""
    kinds = [kind for group in groups for kind in group]
    lacking = {kind: max(kinds.count(kind) - hand.counts[kind], 0) for kind in kinds}
    missing, sets = sum(lacking.values()), hand.size // 3 - len(groups)
    if sets < 0 or missing > most + 1 or any(copies > unseen[kind] for kind, copies in lacking.items()):
        return None
    rest = hand.only(ALL_KINDS)
    for kind in kinds:
        if rest.counts[kind]:
            rest.remove(kind)
    rest.size = 3 * sets
    return missing + rest.regular_shanten()


def _triplets_missing(counts: list[int], sets: int) -> int:
    """The tiles that so many triplets and a pair lack."""
    most = sorted(counts, reverse=True)
    return sum(max(3 - count, 0) for count in most[:sets]) + max(2 - most[sets], 0)


def _outside_shanten(hand: Hand, most: int) -> int:
    """With a terminal or honour in every group. It is exact up to `most`."""
    sets = hand.size // 3
    middle = sum(hand.counts[suit + rank] for suit in (0, 9, 18) for rank in (3, 4, 5))
    if middle > most + 1:
        return most + 1
    lows = [low for low in _OUTSIDE_RUNS if any(hand.counts[low : low + 3])]
    least = 14
    for count in range(sets + 1):
        for runs in combinations_with_replacement(lows, count):
            left, missing = hand.counts[:KINDS], 0
            for kind in (kind for low in runs for kind in _run(low)):
                missing += not left[kind]
                left[kind] -= bool(left[kind])
            if missing < least:
                least = min(least, missing + _triplets_missing([left[kind] for kind in ORPHANS], sets - count))
    return least - 1
