"""Values every reading of a winning hand and keeps the best."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from jantaku.rules import Rules
from jantaku.scoring import patterns
from jantaku.scoring.fu import SEVEN_PAIRS, fu_items, total_fu
from jantaku.scoring.payments import YAKUMAN, base_points, payments
from jantaku.scoring.result import FuItem, Score, YakuItem
from jantaku.scoring.sets import Sets, all_sets
from jantaku.scoring.win import RENHOU, RIICHI, TENHOU, WinningHand
from jantaku.scoring.yaku import ENGLISH, han_of, multiple_of
from jantaku.tiles.kinds import NORTH, dora_after, kinds_in

_ITEMS: Final = {name: [YakuItem(name, value) for value in range(7)] for name in ENGLISH}
_SCORE: Final = Score


@mypyc_attr(acyclic=True, free_list_len=1)
class _Value:
    def __init__(self, yaku: list[YakuItem], fu_items: list[FuItem], han: i64, yakuman: i64, rules: Rules) -> None:
        fu = total_fu(fu_items)
        self.yaku = yaku
        self.fu_items = fu_items
        self.fu = fu
        self.yakuman = yakuman
        self.han = han
        self.base: i64 = YAKUMAN * yakuman if yakuman else base_points(han, fu, rules)

    def or_better(self, other: "_Value | None") -> "_Value":
        """This, unless the other is worth as much."""
        if other is None:
            return self
        if self.base != other.base:
            return self if self.base > other.base else other
        if self.yakuman != other.yakuman:
            return self if self.yakuman > other.yakuman else other
        return self if (self.han > other.han if self.han != other.han else self.fu > other.fu) else other


def best_score(win: WinningHand, rules: Rules, minimum: int) -> Score | None:
    """The reading that pays most, of those with `minimum` han from yaku. None too if the hand is incomplete."""
    best = _best_reading(win, rules, minimum, None)
    if win.flags & TENHOU and rules.tenhou_any_tile:
        for kind in kinds_in(win.held):
            win.kind = kind
            best = _best_reading(win, rules, minimum, best)
    if best is None:
        return None
    paid = payments(best.base, win.dealer, win.tsumo, rules)
    return _SCORE(tuple(best.yaku), tuple(best.fu_items), best.han, best.fu, best.yakuman, best.base, paid)


def _best_reading(win: WinningHand, rules: Rules, minimum: i64, best: _Value | None) -> _Value | None:
    for sets in all_sets(win):
        best = _value(win, sets, rules, minimum, best)
    if not win.has_melds and min(win.hand.seven_pairs_shanten(), win.hand.orphans_shanten()) < 0:
        best = _value(win, None, rules, minimum, best)
    return best


def _value(win: WinningHand, sets: Sets | None, rules: Rules, minimum: i64, best: _Value | None) -> _Value | None:
    """This reading's value, if it beats the best so far. `sets` is None for seven pairs and thirteen orphans."""
    fu = [] if sets is None else fu_items(win, sets, rules)
    if sets is None and win.hand.seven_pairs_shanten() < 0:
        fu.append(SEVEN_PAIRS)
    if names := patterns.yakuman(win, sets, rules):
        return _yakuman_value(names, fu, rules).or_better(best)
    if win.flags & RENHOU and rules.renhou == "mangan":
        best = _Value([_item("renhou", 5)], fu, 5, 0, rules).or_better(best)

    patterns.add_by_circumstance(win, rules, names)
    patterns.add_by_sets(win, sets, names)
    patterns.add_by_tiles(win, names)
    yaku: list[YakuItem] = []
    total: i64 = 0
    towards_minimum: i64 = 0
    for name in names:
        han: i64 = han_of(name, win.closed, rules)
        if han:
            yaku.append(_item(name, han))
            total += han
            if minimum < 2 or name != "ippatsu" or rules.ippatsu_meets_minimum:
                towards_minimum += han
    if towards_minimum < minimum:
        return best
    total += _add_bonuses(win, rules, yaku)
    return _Value(yaku, fu, total, 0, rules).or_better(best)


def _yakuman_value(names: list[str], fu: list[FuItem], rules: Rules) -> _Value:
    multiples = [multiple_of(name, rules) for name in names]
    items = [_item(name, multiple_of(name, rules)) for name in names]
    if not rules.yakuman_stack:
        items, multiples = [items[multiples.index(max(multiples))]], [max(multiples)]
    return _Value(items, fu, 13 * sum(multiples), sum(multiples), rules)


def _add_bonuses(win: WinningHand, rules: Rules, yaku: list[YakuItem]) -> i64:
    """Returns their han."""
    dora = _dora(win, win.indicators if len(win.indicators) < 2 or rules.kan_dora else win.indicators[:1])
    reds = win.melded_reds + win.hand.red_count
    ura: i64 = 0
    if win.flags & RIICHI and win.ura:
        ura = _dora(win, win.ura[: ura_count(len(win.ura), rules)])
    if dora:
        yaku.append(_item("dora", dora))
    if reds:
        yaku.append(_item("red-five", reds))
    if win.norths:
        yaku.append(_item("north", win.norths))
    if ura:
        yaku.append(_item("ura-dora", ura))
    return dora + reds + win.norths + ura


def ura_count(indicators: int, rules: Rules) -> int:
    """How many ura indicators count, where this many indicators are up."""
    if not rules.ura_dora:
        return 0
    return indicators if rules.kan_dora and rules.kan_ura_dora else min(indicators, 1)


def _dora(win: WinningHand, indicators: list[int]) -> i64:
    count: i64 = 0
    for indicator in indicators:
        kind = dora_after(indicator, win.hand.players)
        count += win.copies(kind) + (win.norths if kind == NORTH else 0)
    return count


def _item(name: str, value: i64) -> YakuItem:
    usual = _ITEMS[name]
    return usual[value] if value < len(usual) else YakuItem(name, value)
