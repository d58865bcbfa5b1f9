"""From han and fu to points."""

from typing import Final

from jantaku.rules import Rules

MANGAN: Final = 2000
YAKUMAN: Final = 8000
STICK: Final = 1000


def base_points(han: int, fu: int, rules: Rules) -> int:
    if han >= 13 and rules.counted_yakuman:
        return YAKUMAN
    if han >= 11:
        return 6000
    if han >= 8:
        return 4000
    if han >= 6:
        return 3000
    base = MANGAN if han == 5 else min(fu << (han + 2), MANGAN)
    return MANGAN if base == 1920 and rules.kiriage else base


def minimum_han(counters: int, rules: Rules) -> int:
    """The han that a win needs from yaku."""
    return 2 if counters and 0 < rules.two_han_counters <= counters else 1


def ron_payment(base: int, dealer_wins: bool) -> int:
    return _round_up(base * (6 if dealer_wins else 4))


def payments(base: int, dealer_wins: bool, tsumo: bool, rules: Rules) -> tuple[int, ...]:
    """The discarder's; or each opponent's, a paying dealer first."""
    if not tsumo:
        return (ron_payment(base, dealer_wins),)
    first = _round_up(base * 2)
    other = first if dealer_wins else _round_up(base)
    if rules.players == 4:
        return (first, other, other)
    half = 0 if rules.tsumo_loss else _round_up(other // 2)
    return (first + half, other + half)


def _round_up(points: int) -> int:
    return (points + 99) // 100 * 100
