"""Describes the yaku within an afterstate's reach, and its rough value."""

from math import exp, log, sqrt
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from jantaku.bots.master import stakes
from jantaku.bots.master.afterstate import Afterstate
from jantaku.bots.master.completions import Completions
from jantaku.bots.master.figures import Figures
from jantaku.bots.master.inputs import Inputs
from jantaku.bots.master.speed import CHANCE_POWER, FAR, HONOURS, ONES, SUITS, tiles_in
from jantaku.tiles.kinds import ORPHAN_KINDS, WHITE, count_kinds, lowest_kind

_STRAIGHT: Final = 0b1001001  # its runs' lowest kinds
_MOST_LACKING: Final = 4  # of the nine tiles of three given runs


def describe_aims(after: Afterstate, completions: Completions, figures: Figures, inputs: Inputs) -> None:
    situation, hand, shanten = after.situation, after.hand, figures.shanten
    tracker, seat = situation.tracker, situation.player.seat
    valued, doubled = tracker.valued[seat], tracker.doubled[seat]
    sets: i64 = 4 - len(after.melds)
    figures.dora = after.dora
    inputs.flag(after.is_closed)
    inputs.levels(4 - sets, 1, 3)
    inputs.levels(after.dora, 1, 3)
    inputs.add(min(after.dora, 8) / 3)
    yakuhai = after.yakuhai + count_kinds(hand.triplets & valued) + count_kinds(hand.triplets & doubled)
    waiting, singles = hand.pairs & ~hand.triplets & valued & ~situation.dead, hand.held & ~hand.pairs & valued
    inputs.levels(yakuhai, 1, 2)
    inputs.levels(count_kinds(waiting) + count_kinds(waiting & doubled), 1, 2)
    inputs.add(tiles_in(waiting, situation.live) / 2)
    inputs.add((tiles_in(singles, situation.live) + tiles_in(singles & doubled, situation.live)) / 4)

    may_simples = not after.melded & ORPHAN_KINDS and (after.is_closed or tracker.open_tanyao)
    simples_share = completions.simples if may_simples else 0.0
    for share in vec[float](
        [completions.runs, completions.seven_pairs, simples_share, completions.yakuhai, completions.flush]
    ):
        inputs.add(1.5 * share)
        inputs.add(1.5 * sqrt(sqrt(share)))

    suit = _longest_suit(after)
    others = SUITS & ~(0x1FF << 9 * suit)
    simples = hand.shanten_without(0, ORPHAN_KINDS, sets) if may_simples else i64(FAR)
    flush = i64(FAR) if after.melded & others else hand.shanten_without(0, others, sets)
    outside = _outside(after, sets) if after.is_outside else i64(FAR)
    lacking = sets - count_kinds(hand.triplets)
    triplets = i64(FAR) if after.runs else 2 * lacking - min(count_kinds(hand.pairs & ~hand.triplets), lacking + 1)
    three_colours = straight = i64(FAR)
    for low in range(i64(7)):
        three_colours = min(three_colours, _with_runs(after, ONES << low, sets))
    for each in range(i64(3)):
        straight = min(straight, _with_runs(after, _STRAIGHT << 9 * each, sets))
    nearest: i64 = hand.regular_shanten() + (0 if yakuhai else 1 if waiting else FAR)
    for aim in vec[i64]([simples, flush, outside, triplets, three_colours, straight]):
        inputs.levels(shanten - aim, -2, 0)
        nearest = min(nearest, aim)
    figures.yaku_shanten = nearest
    inputs.levels(shanten - nearest, -2, 0)
    inputs.add(min(nearest, 6) / 3)
    inputs.add(_copies(after, HONOURS) / 4)
    inputs.add(max(_copies(after, 0x1FF << 9 * suit) - 6, 0) / 3)
    inputs.add(max(_copies(after, 0b111 << WHITE) - 4, 0) / 2)
    inputs.add(min(_copies(after, ORPHAN_KINDS), 6) / 3)

    # The completions have no share for the rarer yaku, so their shanten stands in.
    rare = _share(min(outside, triplets) - shanten) + _share(min(three_colours, straight) - shanten)
    with_yaku = min(simples_share + completions.yakuhai + completions.flush + rare, 1.0) * completions.open
    figures.with_yaku = log(with_yaku + (0.3 * completions.closed if after.is_closed else 1e-9))
    han = (
        float(after.dora)
        + max(float(yakuhai), completions.yakuhai)
        + simples_share
        + 2 * sqrt(completions.flush)
        + 1.5 * rare
    )
    han += 1.5 + completions.runs + 2 * completions.seven_pairs if after.is_closed else 0.0
    gain = situation.stakes.at(stakes.RON, min(125 * exp(0.693 * max(han, 1.0)), 1200 + 220 * han))
    figures.rough_worth = gain * exp(CHANCE_POWER * figures.with_yaku)
    inputs.add(max(figures.with_yaku, -15.0) / 2.5 + 2)
    inputs.add(min(han, 9.0) / 2 - 1.5)
    inputs.add(2 * gain)
    inputs.add(6 * figures.rough_worth)


def _share(steps_further: i64) -> float:
    return 0.4 if steps_further <= 0 else 0.04 if steps_further == 1 else 0.004 if steps_further == 2 else 0.0


def _copies(after: Afterstate, kinds: i64) -> i64:
    """A kan counts as three, and a melded tile that two melds share counts once."""
    hand = after.hand
    melded = after.melded & kinds
    triplets = melded & ~(after.runs | after.runs << 1 | after.runs << 2)
    held = count_kinds(hand.held & kinds) + count_kinds(hand.pairs & kinds) + count_kinds(hand.triplets & kinds)
    return held + count_kinds(melded) + 2 * count_kinds(triplets) if melded else held


def _longest_suit(after: Afterstate) -> i64:
    if after.melded & SUITS:
        return lowest_kind(after.melded) // 9
    characters, circles, bamboo = _copies(after, 0x1FF), _copies(after, 0x1FF << 9), _copies(after, 0x1FF << 18)
    return 0 if characters >= max(circles, bamboo) else 1 if circles >= bamboo else 2


def _with_runs(after: Afterstate, lows: i64, sets: i64) -> i64:
    """The shanten of the hand with the runs that begin at these kinds."""
    lows &= ~after.runs
    kinds, runs = lows * 7, count_kinds(lows)
    lacking = kinds & ~after.hand.held
    if count_kinds(lacking) > _MOST_LACKING or runs > sets or lacking & after.situation.dead:
        return FAR
    return count_kinds(lacking) + after.hand.shanten_without(kinds, 0, sets - runs)


def _outside(after: Afterstate, sets: i64) -> i64:
    """About the shanten of a hand with a terminal or an honour in each set: it takes the largest blocks first."""
    hand = after.hand
    blocks: i64 = 0  # a count for each size, in four bits
    for end in range(i64(6)):
        terminal, run = 9 * (end >> 1) + 8 * (end & 1), 7 << 9 * (end >> 1) + 6 * (end & 1)
        first, second = count_kinds(hand.held & run), count_kinds(hand.pairs & run)
        if hand.count(terminal) > first:
            first, second = min(hand.count(terminal), 3), first - 1
        blocks += (1 << 4 * first) + (1 << 4 * second)
    held, pairs = count_kinds(hand.held & HONOURS), count_kinds(hand.pairs & HONOURS)
    triplets = count_kinds(hand.triplets & HONOURS)
    blocks += (held - pairs << 4) + (pairs - triplets << 8) + (triplets << 12)
    used: i64 = 0
    left = sets + 1
    for size in range(i64(3), 0, -1):
        taken = min(blocks >> 4 * size & 15, left)
        used, left = used + size * taken, left - taken
    return max(3 * sets + 1 - used + (0 if hand.pairs & ORPHAN_KINDS else 1), 0)
