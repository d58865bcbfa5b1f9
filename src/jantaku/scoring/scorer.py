"""Values every reading of a winning hand and keeps the best."""

from typing import Final

from mypy_extensions import mypyc_attr

from jantaku.rules import Rules
from jantaku.scoring import patterns
from jantaku.scoring.fu import SEVEN_PAIRS, fu_items, total_fu
from jantaku.scoring.payments import YAKUMAN, base_points, payments
from jantaku.scoring.result import FuItem, Score, YakuItem
from jantaku.scoring.sets import Sets, all_sets
from jantaku.scoring.win import RENHOU, RIICHI, TENHOU, WinningHand
from jantaku.scoring.yaku import ENGLISH, han_of, multiple_of
from jantaku.tiles.kinds import KINDS, NORTH, TILES, dora_after, is_red, kinds_in

_ITEMS: Final = {name: [YakuItem(name, value) for value in range(7)] for name in ENGLISH}


@mypyc_attr(acyclic=True, free_list_len=1)
class _Value:
    def __init__(self, yaku: list[YakuItem], fu_items: list[FuItem], is_yakuman: bool, rules: Rules) -> None:
        self.yaku = yaku
        self.fu_items = fu_items
        self.fu = total_fu(fu_items)
        total = 0
        for _, value in yaku:
            total += value
        self.yakuman = total if is_yakuman else 0
        self.han = 13 * total if is_yakuman else total
        self.base = YAKUMAN * total if is_yakuman else base_points(total, self.fu, rules)

    def beats(self, other: "_Value") -> bool:
        if self.base != other.base:
            return self.base > other.base
        if self.yakuman != other.yakuman:
            return self.yakuman > other.yakuman
        return self.han > other.han if self.han != other.han else self.fu > other.fu


def best_score(win: WinningHand, rules: Rules, minimum: int) -> Score | None:
    """The reading that pays most, of those with `minimum` han from yaku. The hand must be complete."""
    best: _Value | None = None
    for value in _values(win, rules, minimum):
        if best is None or value.beats(best):
            best = value
    if best is None:
        return None
    paid = payments(best.base, win.dealer, win.tsumo, rules)
    return Score(tuple(best.yaku), tuple(best.fu_items), best.han, best.fu, best.yakuman, best.base, paid)


def _values(win: WinningHand, rules: Rules, minimum: int) -> list[_Value]:
    values: list[_Value] = []
    _value_readings(win, rules, minimum, values)
    if win.flags & TENHOU and rules.tenhou_any_tile:
        for kind in kinds_in(win.held):
            win.kind = kind
            _value_readings(win, rules, minimum, values)
    return values


def _value_readings(win: WinningHand, rules: Rules, minimum: int, values: list[_Value]) -> None:
    for sets in all_sets(win):
        _value(win, sets, rules, minimum, values)
    if not win.melded and min(win.hand.seven_pairs_shanten(), win.hand.orphans_shanten()) < 0:
        _value(win, None, rules, minimum, values)


def _value(win: WinningHand, sets: Sets | None, rules: Rules, minimum: int, values: list[_Value]) -> None:
    """Adds what this reading can be worth. `sets` is None for seven pairs and thirteen orphans."""
    fu = [] if sets is None else fu_items(win, sets, rules)
    if sets is None and win.hand.seven_pairs_shanten() < 0:
        fu.append(SEVEN_PAIRS)
    if names := patterns.yakuman(win, sets, rules):
        values.append(_Value(_yakuman_items(names, rules), fu, True, rules))
        return
    if win.flags & RENHOU and rules.renhou == "mangan":
        values.append(_Value([_item("renhou", 5)], fu, False, rules))

    patterns.add_by_circumstance(win, rules, names)
    patterns.add_by_sets(win, sets, names)
    patterns.add_by_tiles(win, names)
    yaku: list[YakuItem] = []
    towards_minimum = 0
    for name in names:
        if han := han_of(name, win.closed, rules):
            yaku.append(_item(name, han))
            if name != "ippatsu" or rules.ippatsu_meets_minimum:
                towards_minimum += han
    if towards_minimum >= minimum:
        _add_bonuses(win, rules, yaku)
        values.append(_Value(yaku, fu, False, rules))


def _yakuman_items(names: list[str], rules: Rules) -> list[YakuItem]:
    items = [_item(name, multiple_of(name, rules)) for name in names]
    return items if rules.yakuman_stack else [max(items, key=lambda item: item.value)]


def _add_bonuses(win: WinningHand, rules: Rules, yaku: list[YakuItem]) -> None:
    reds = 0
    for red in range(KINDS, TILES):
        reds += win.hand.counts[red]
    for tile in win.melded:
        if is_red(tile):
            reds += 1
    if dora := _dora(win, win.indicators if len(win.indicators) < 2 or rules.kan_dora else win.indicators[:1]):
        yaku.append(_item("dora", dora))
    if reds:
        yaku.append(_item("red-five", reds))
    if win.norths:
        yaku.append(_item("north", win.norths))
    if win.flags & RIICHI and win.ura and (ura := _dora(win, win.ura[: ura_count(len(win.ura), rules)])):
        yaku.append(_item("ura-dora", ura))


def ura_count(indicators: int, rules: Rules) -> int:
    """How many ura indicators count, where this many indicators are up."""
    if not rules.ura_dora:
        return 0
    return indicators if rules.kan_dora and rules.kan_ura_dora else min(indicators, 1)


def _dora(win: WinningHand, indicators: list[int]) -> int:
    count = 0
    for indicator in indicators:
        kind = dora_after(indicator, win.hand.players)
        count += win.copies(kind) + (win.norths if kind == NORTH else 0)
    return count


def _item(name: str, value: int) -> YakuItem:
    usual = _ITEMS[name]
    return usual[value] if value < len(usual) else YakuItem(name, value)
