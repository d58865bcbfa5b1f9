"""The figures by which a decision's afterstates are compared with each other."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from jantaku.bots.master.inputs import Inputs

COMPARISONS: Final = 17


@final
@mypyc_attr(acyclic=True)
class Figures:
    """More is better, but for the distances and the cost. Those that are sums of tiles are logarithms."""

    def __init__(self, shanten: i64) -> None:
        self.shanten = shanten
        self.yaku_shanten: i64 = 0
        self.dora: i64 = 0
        self.is_spare = False  # it is a discard that keeps the shanten
        self.cost = 0.0  # of dealing in
        self.closed = self.with_yaku = 0.0  # completions
        self.ukeire = self.paths = self.reach = 0.0
        self.rough_worth = self.steps_worth = self.wins_worth = 0.0


def compare(afterstates: list[Figures], inputs: Inputs, first: i64, stride: i64) -> None:
    """Gives each its gaps to the best: close choices turn on differences too small to read from the figures."""
    best = Figures(9)
    best.yaku_shanten, best.cost, best.closed, best.with_yaku = 9, 1e9, -1e9, -1e9
    spares = spares_cost = 0.0
    for each in afterstates:
        best.shanten, best.yaku_shanten = min(best.shanten, each.shanten), min(best.yaku_shanten, each.yaku_shanten)
        best.dora, best.cost = max(best.dora, each.dora), min(best.cost, each.cost)
        best.closed, best.with_yaku = max(best.closed, each.closed), max(best.with_yaku, each.with_yaku)
        best.reach, best.rough_worth = max(best.reach, each.reach), max(best.rough_worth, each.rough_worth)
        best.steps_worth, best.wins_worth = (
            max(best.steps_worth, each.steps_worth),
            max(best.wins_worth, each.wins_worth),
        )
        if each.is_spare:
            spares, spares_cost = spares + 1, spares_cost + each.cost
    for each in afterstates:
        if each.shanten == best.shanten:
            best.ukeire, best.paths = max(best.ukeire, each.ukeire), max(best.paths, each.paths)

    end = inputs.at
    for each in afterstates:
        inputs.at, first = first, first + stride
        is_nearest = each.shanten == best.shanten
        inputs.levels(each.shanten - best.shanten, 1, 2)
        inputs.levels(each.yaku_shanten - best.yaku_shanten, 1, 1)
        inputs.flag(each.dora < best.dora)
        inputs.add(15 * (each.cost - best.cost))
        # The other spare tiles must go too, if the hand is to win.
        own = 1.0 if each.is_spare else 0.0
        inputs.add(15 * (spares_cost - own * each.cost) / max(spares - own, 1.0))
        inputs.add(max(each.closed - best.closed, -4.0) / 1.5)
        inputs.add(4 * max(each.closed - best.closed, -0.4))
        inputs.add(max(each.with_yaku - best.with_yaku, -4.0) / 1.5)
        inputs.add(2 * max(each.with_yaku - best.with_yaku, -0.6))
        inputs.add(3 * (each.ukeire - best.ukeire) if is_nearest else 0.0)
        inputs.add(0.0 if is_nearest else each.ukeire - best.ukeire)
        inputs.add(3 * max(each.paths - best.paths, -1.0) if is_nearest else 0.0)
        inputs.add((each.reach - best.reach) / 8)
        inputs.add(15 * (each.rough_worth - best.rough_worth))
        inputs.add(10 * (each.steps_worth - best.steps_worth) if is_nearest else 0.0)
        inputs.add(3 * (each.wins_worth - best.wins_worth))
    inputs.at = end
