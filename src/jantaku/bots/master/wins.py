"""Describes what a ready hand would win, and the ready hands that one more draw would bring."""

from math import exp, log
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from jantaku.bots.master import stakes
from jantaku.bots.master.afterstate import Afterstate
from jantaku.bots.master.book import Step, Wait
from jantaku.bots.master.figures import Figures
from jantaku.bots.master.inputs import Inputs
from jantaku.bots.master.speed import SUITS, above, below, chi_kinds, tiles_in
from jantaku.bots.master.waits import steps_of, waits_of
from jantaku.tiles.kinds import ORPHAN_KINDS, lowest_kind

WIN_INPUTS: Final = 14
STEP_INPUTS: Final = 10
_HALF_WIN: Final = 5.0  # live tiles, with which a wait wins half as often as one can
_FURITEN: Final = 0.45  # such a wait is worth this share
_BETTER: Final = 1.2  # a ready hand improves if its worth grows by this factor


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Tenpai:
    """Sums over the waits that win."""

    def __init__(self, after: Afterstate, waits: list[Wait], in_riichi: bool, row: i64) -> None:
        situation = after.situation
        self.kinds: i64 = 0  # with those that have no yaku
        self.tiles = self.dama_tiles = self.gain = self.base = self.dama_base = 0.0
        for wait in waits:
            live, base = situation.live[wait.kind], wait.riichi if in_riichi else wait.dama
            self.kinds |= 1 << wait.kind
            if base:
                self.tiles += live
                self.gain += live * situation.stakes.at(row, base)
                self.base += live * min(wait.riichi, 4000.0)
            if wait.dama:
                self.dama_tiles += live
                self.dama_base += live * min(wait.dama, 4000.0)

    def worth(self, discarded: i64) -> float:
        return self.gain / (self.tiles + _HALF_WIN) * (_FURITEN if self.kinds & discarded else 1.0)


def describe_wins(after: Afterstate, declares: bool, draws: i64, figures: Figures, inputs: Inputs) -> None:
    """Of a ready hand with this many draws left."""
    situation = after.situation
    player, live = situation.player, situation.live
    in_riichi = declares or player.riichi
    han = 2 if situation.table.is_double_riichi(player, declares) else 1
    waits = waits_of(after, False, han)
    ron, tsumo = (
        _Tenpai(after, waits, in_riichi, stakes.RON),
        _Tenpai(after, waits_of(after, True, han), in_riichi, stakes.TSUMO),
    )
    is_furiten = ron.kinds & after.discarded != 0 or (player.riichi and player.passed)
    inputs.flag(is_furiten)
    for way in (ron, tsumo):
        tiles = 0.0 if is_furiten and way is ron else way.tiles
        gain = way.gain / (way.tiles + 0.01) if tiles else 0.0
        figures.wins_worth += gain * (1 - exp(-tiles * (float(draws) + 0.5) / 60)) / 2
        inputs.add(log(1 + tiles))
        inputs.add(1.5 * gain)
    inputs.add(3 * figures.wins_worth)
    copies = tiles_in(ron.kinds, live) + 0.01
    inputs.add(ron.dama_base / copies / 1200)
    inputs.add(_Tenpai(after, waits, True, stakes.RON).base / copies / 1200)
    inputs.add(ron.dama_tiles / copies)

    # How readily others will discard the waits, and how many copies they hold for sure
    thrown = after.discarded
    up, down = above(above(above(thrown))), below(below(below(thrown)))
    suji = (up | ~above(above(above(SUITS)))) & (down | ~below(below(below(SUITS)))) & SUITS
    inputs.add(tiles_in(ron.kinds & suji, live) / 3)
    inputs.add(tiles_in(ron.kinds & ORPHAN_KINDS, live) / copies)
    unseen = safe = 0.0
    kinds = ron.kinds
    while kinds:
        kind = lowest_kind(kinds)
        kinds &= kinds - 1
        unseen += float(situation.unseen[kind])
        safe += live[kind] / (1 + 1500 * situation.danger[kind] * situation.danger[kind])
    inputs.add(unseen / 4)
    inputs.add(safe / 4)
    inputs.flag(in_riichi)


def describe_steps(after: Afterstate, useful: i64, figures: Figures, inputs: Inputs) -> None:
    """Of a hand that is one step from ready, or of a ready one that could improve."""
    hand, situation = after.hand, after.situation
    least, draws = 0.0, useful
    if not figures.shanten:
        least = _BETTER * _Tenpai(after, waits_of(after, False, 1), True, stakes.RON).worth(after.discarded)
        beside = above(hand.held) | below(hand.held)
        draws = (hand.held | beside | above(beside) | below(beside)) & ~useful & ~hand.quads
        draws &= ~0b11111110 if hand.players == 3 else -1

    tiles = worth = paths = wide = with_yaku = base = called = cost = 0.0
    steps, chi = steps_of(after, draws), chi_kinds(hand.held) if hand.players == 4 else i64(0)
    at: i64 = 0
    while at < len(steps):
        step, best, best_worth, at = _best_of_draw(after, steps, at)
        live = situation.live[step.draw]
        if best_worth > least:
            tiles += live
            worth += live * (best_worth - least / _BETTER)
            paths += live * best.tiles
            wide += live * min(max(best.tiles - 3.5, 0.0), 2.0) / 2
            with_yaku += live * best.dama_tiles / (best.tiles + 0.01)
            base += live * best.base / (best.tiles + 0.01)
            cost += live * situation.cost[step.discard]
            if best.dama_tiles:
                called += (
                    live * best_worth * (3.0 if hand.pairs >> step.draw & 1 else 1.0 if chi >> step.draw & 1 else 0.0)
                )

    if not figures.shanten:
        inputs.skip(STEP_INPUTS - 2)
        inputs.add(log(1 + tiles) / 2)
        inputs.add(min(worth, 4.0))
        return
    figures.paths, figures.steps_worth = log(1 + paths), worth / (tiles + 20)
    inputs.add(log(1 + tiles) / 2)
    inputs.add(8 * figures.steps_worth)
    inputs.add(paths / (tiles + 0.1) / 4)
    inputs.add(log(1 + wide) / 2)
    inputs.add(with_yaku / (tiles + 0.1))
    inputs.add(base / (tiles + 0.1) / 1200)
    inputs.add(log(1 + max(called, 0.0)))
    inputs.add(15 * cost / (tiles + 0.1))
    inputs.skip(2)


def _best_of_draw(after: Afterstate, steps: list[Step], at: i64) -> tuple[Step, _Tenpai, float, i64]:
    """Of the steps from `at` that share a draw: the best, its waits and worth, and where the next draw's begin."""
    best = steps[at]
    tenpai = _Tenpai(after, best.waits, True, stakes.RON)
    worth = tenpai.worth(after.discarded | 1 << best.discard)
    at += 1
    while at < len(steps) and steps[at].draw == best.draw:
        other = _Tenpai(after, steps[at].waits, True, stakes.RON)
        if (other_worth := other.worth(after.discarded | 1 << steps[at].discard)) > worth:
            best, tenpai, worth = steps[at], other, other_worth
        at += 1
    return best, tenpai, worth, at
