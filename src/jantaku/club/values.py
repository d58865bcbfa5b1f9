"""Which han and fu a hand can have, and what they pay."""

from typing import NamedTuple

from jantaku.club.entries import Win
from jantaku.club.refusals import EntryError
from jantaku.rules import Rules
from jantaku.scoring.payments import YAKUMAN, base_points, minimum_han, payments
from jantaku.scoring.result import limit_name
from jantaku.scoring.yaku import multiple_of

MAX_HAN = 99
LIMIT_HAN = 5  # from here on the fu change nothing
FU = (20, 25, *range(30, 180, 10))


def base_of(win: Win, rules: Rules) -> int:
    return YAKUMAN * win.yakuman or base_points(win.han, win.fu, rules)


def check_value(win: Win, tsumo: bool, counters: int, rules: Rules) -> None:
    """Raises EntryError if no hand has that value."""
    if win.yakuman:
        if not 1 <= win.yakuman <= most_yakuman(rules):
            raise EntryError("yakuman", most=most_yakuman(rules))
        return
    if not 1 <= win.han <= MAX_HAN:
        raise EntryError("han", most=MAX_HAN)
    if reason := _fault_in_fu(win.han, win.fu, tsumo, rules):
        raise EntryError(reason, fu=win.fu)
    if win.han < minimum_han(counters, rules):
        raise EntryError("two-han", counters=counters)


def _fault_in_fu(han: int, fu: int, tsumo: bool, rules: Rules) -> str | None:
    if not fu:
        return "fu-needed" if han < LIMIT_HAN else None
    faults = {
        "fu": fu not in FU,
        "fu-20": fu == 20 and han < 2,
        "fu-20-ron": fu == 20 and not tsumo and han < 13,
        "fu-25": fu == 25 and han < 2 + tsumo,
        "fu-110": fu == 110 and han == 1 and (tsumo or rules.double_wind_fu < 4),
        "fu-120": fu > 110 and han < 4,
        "fu-150": fu > 140 and han < 13,
    }
    return next((reason for reason, is_fault in faults.items() if is_fault), None)


def most_yakuman(rules: Rules) -> int:
    """The dearest hand is big four winds, all honours, four kans and four concealed triplets on the pair."""
    multiples = [multiple_of(name, rules) for name in ("daisuushii", "tsuuiisou", "suukantsu", "suuankou-tanki")]
    return sum(multiples) if rules.yakuman_stack else max(multiples)


def least_han_in_riichi(fu: int, tsumo: bool) -> int:
    """Riichi and a closed self-draw are a han each, and some fu come only with pinfu or seven pairs."""
    is_pinfu = fu == (20 if tsumo else 30)
    return 1 + tsumo + is_pinfu + 2 * (fu == 25)


class Price(NamedTuple):
    """A cell of the payment table. Payments are as in `Score`, and empty where no hand has that value."""

    han: int
    fu: int
    yakuman: int
    limit: str
    ron: tuple[int, ...]
    tsumo: tuple[int, ...]


def payment_table(rules: Rules, is_dealer: bool) -> list[Price]:
    """Every han and fu up to 110 below the limits, then each limit from its least han, then the yakuman."""
    hands = [Win(0, han, fu) for han in range(1, LIMIT_HAN) for fu in FU if fu <= 110]
    steps = {base_points(han, 0, rules): han for han in range(13, LIMIT_HAN - 1, -1)}
    hands += [Win(0, han) for base, han in sorted(steps.items()) if base < YAKUMAN]
    hands += [Win(0, yakuman=count) for count in range(1, most_yakuman(rules) + 1)]
    return [_price(hand, is_dealer, rules) for hand in hands]


def _price(hand: Win, is_dealer: bool, rules: Rules) -> Price:
    base = base_of(hand, rules)
    ron, tsumo = (
        () if hand.fu and _fault_in_fu(hand.han, hand.fu, tsumo, rules) else payments(base, is_dealer, tsumo, rules)
        for tsumo in (False, True)
    )
    return Price(hand.han, hand.fu, hand.yakuman, limit_name(base), ron, tsumo)
