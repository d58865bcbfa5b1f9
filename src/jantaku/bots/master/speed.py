"""Describes how fast an afterstate's hand is."""

from math import exp, log
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from jantaku.bots.master.afterstate import Afterstate
from jantaku.bots.master.completions import Completions
from jantaku.bots.master.figures import Figures
from jantaku.bots.master.inputs import Inputs
from jantaku.shape.hand import orphans_shanten, seven_pairs_shanten
from jantaku.tiles.kinds import ORPHAN_KINDS, count_kinds, lowest_kind

SUITS: Final = 0b111111111_111111111_111111111
HONOURS: Final = 0b1111111_000000000_000000000_000000000
ONES: Final = 0b000000001_000000001_000000001  # shift it for another rank
TERMINALS: Final = 0b100000001_100000001_100000001
TWOS_AND_EIGHTS: Final = 0b010000010_010000010_010000010
CHANCE_POWER: Final = 0.3  # the chance to win grows about as this power of the completions
FAR: Final = 8  # the shanten of a shape that a hand cannot take


def tiles_in(kinds: i64, live: vec[float]) -> float:
    total = 0.0
    while kinds:
        total += live[lowest_kind(kinds)]
        kinds &= kinds - 1
    return total


def above(kinds: i64) -> i64:
    """Each number one rank up, within its suit."""
    return (kinds & SUITS & ~(ONES << 8)) << 1


def below(kinds: i64) -> i64:
    return (kinds & SUITS & ~ONES) >> 1


def chi_kinds(held: i64) -> i64:
    """Those that make a run with two held tiles."""
    return above(held & above(held)) | below(held & below(held)) | above(held) & below(held)


def describe_speed(
    after: Afterstate, completions: Completions, is_nearest: bool, figures: Figures, inputs: Inputs
) -> i64:
    """Returns the useful kinds. It looks a draw further if no discard would leave the hand nearer."""
    hand, live, shanten = after.hand, after.situation.live, figures.shanten
    figures.closed = log(completions.closed)
    inputs.levels(shanten, 1, 5)
    inputs.add(max(figures.closed, -15.0) / 2.5 + 2)
    inputs.add(max(log(completions.open), -15.0) / 2.5 + 1.5)
    inputs.add(4 * exp(CHANCE_POWER * figures.closed))

    useful: i64 = hand.useful()
    tiles = tiles_in(useful, live)
    figures.ukeire = log(1 + tiles)
    inputs.add(tiles / 20)
    inputs.add(figures.ukeire - 2.5)
    inputs.add(tiles_in(useful & HONOURS, live) / 4)
    inputs.add(tiles_in(useful & TERMINALS, live) / 4)
    inputs.add(tiles_in(useful & TWOS_AND_EIGHTS, live) / 5)
    inputs.add(tiles_in(useful & after.situation.tracker.dora_kinds, live) / 3)
    inputs.add(tiles_in(useful & hand.pairs, live) / 4)
    inputs.add(tiles_in(useful & chi_kinds(hand.held), live) / 12)
    inputs.add(tiles_in(useful & after.discarded, live) / 4)
    if is_nearest and shanten == 2:
        _describe_next_draw(after, useful, tiles, figures, inputs)
    else:
        inputs.skip(2)

    _describe_shape(after, figures, inputs)
    is_whole = not after.melds
    inputs.levels(seven_pairs_shanten(hand.held, hand.pairs) - shanten if is_whole else i64(FAR), 1, 2)
    regular: i64 = hand.regular_shanten()
    inputs.levels(regular - shanten, 1, 2)
    sets: i64 = 4 - len(after.melds)
    inputs.levels(
        regular - hand.shanten_without(0, 0, sets - 1) if sets else i64(0), 1, 2
    )  # what the worst block lacks
    may_orphans = is_whole and not ORPHAN_KINDS & ~hand.held & after.situation.dead
    inputs.add(max(5 - orphans_shanten(hand.held, hand.pairs), 0) / 2 if may_orphans else 0.0)
    return useful


def _describe_next_draw(after: Afterstate, draws: i64, tiles: float, figures: Figures, inputs: Inputs) -> None:
    """After each useful draw, the tiles that would then be useful, whichever tile is discarded."""
    hand, live = after.hand, after.situation.live
    paths = 0.0
    draws &= ~after.situation.dead
    while draws:
        kind = lowest_kind(draws)
        draws &= draws - 1
        hand.add(kind)
        following: i64 = hand.useful()
        hand.remove(kind)
        paths += live[kind] * (tiles_in(following, live) - (min(live[kind], 1.0) if following >> kind & 1 else 0.0))
    figures.paths = log(1 + paths)
    inputs.flag(True)
    inputs.add(2 * (log(1 + paths / (tiles + 0.1)) - 2.7))


def _describe_shape(after: Afterstate, figures: Figures, inputs: Inputs) -> None:
    hand, live, dora = after.hand, after.situation.live, after.situation.tracker.dora_kinds
    held = hand.held
    beside = above(held) | below(held)
    near = beside | above(above(held)) | below(below(held))
    lone = held & ~hand.pairs & ~near
    figures.reach = tiles_in(held | near, live)
    inputs.add(figures.reach / 20 - 3.5)
    inputs.add(tiles_in((held | beside) & dora, live) / 3)
    inputs.add(tiles_in((held | near) & dora, live) / 3)
    inputs.add(tiles_in((held | near) & ONES << 4 & ~hand.reds, live) / 6)  # red fives may be among them
    inputs.add(count_kinds(lone & HONOURS) / 2)
    inputs.add(count_kinds(lone & TERMINALS) / 1)
    inputs.add(count_kinds(lone & SUITS & ~TERMINALS) / 1)
    inputs.add(count_kinds(lone & (dora | hand.reds)) / 1)
    inputs.add(count_kinds(held & ~hand.pairs & ~beside & near) / 3)
    inputs.levels(count_kinds(hand.pairs), 1, 5)
    inputs.add(count_kinds(hand.triplets) / 2)
