"""Describes the tile that an action gives up, and how well the rest of the hand could fold."""

from math import sqrt
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from jantaku.bots.master.afterstate import Afterstate
from jantaku.bots.master.figures import Figures
from jantaku.bots.master.inputs import Inputs
from jantaku.tiles.kinds import EAST, HIDDEN, count_kinds, is_red, kind_of, lowest_kind

_TILE_INPUTS: Final = 34
_RED_RAISES: Final = 1.3  # the cost of dealing in


def describe_tile(after: Afterstate, figures: Figures, inputs: Inputs) -> None:
    if after.given == HIDDEN:
        inputs.skip(_TILE_INPUTS)
        return
    situation, hand, kind = after.situation, after.hand, kind_of(after.given)
    tracker, seat = situation.tracker, situation.player.seat
    figures.cost = situation.cost[kind] * (_RED_RAISES if is_red(after.given) else 1.0)
    inputs.add(15 * figures.cost)
    inputs.add(4 * sqrt(abs(figures.cost)))
    inputs.add(10 * situation.danger[kind])
    inputs.add(15 * situation.later[kind])

    rank = kind % 9
    inputs.one_hot(i64(0) if kind >= EAST else 1 + min(rank, 8 - rank), 6)
    inputs.flag(is_red(after.given))
    inputs.add(tracker.yakuhai(seat, kind) / 1)
    valued: i64 = 0
    for other in range(len(tracker.valued)):
        valued |= i64(0) if other == seat else tracker.valued[other]
    inputs.flag(valued >> kind & 1 == 1)
    inputs.flag(situation.player.discarded >> kind & 1 == 1)
    inputs.add(count_kinds(hand.held & 0x1FF << kind - rank) / 4)

    # Its neighbours, from the side of the nearer terminal
    dora: i64 = 0
    for offset in range(i64(-3), 4):
        step = offset if rank <= 4 else -offset
        is_there = not step or (kind < EAST and 0 <= rank + step <= 8)
        held = hand.count(kind + step) if is_there else i64(0)
        inputs.levels(held, 1, 2 if -1 <= offset <= 1 else 1)
        if -2 <= offset <= 2:
            inputs.add(situation.live[kind + step] / 4 if is_there else 0.0)
        if is_there and tracker.dora[kind + step]:
            dora |= 1 << max(step, -step)
    for distance in range(i64(3)):
        inputs.flag(dora >> distance & 1 == 1)
    inputs.flag(
        kind < EAST
        and ((rank > 2 and after.discarded >> kind - 3 & 1 == 1) or (rank < 6 and after.discarded >> kind + 3 & 1 == 1))
    )


def describe_folding(after: Afterstate, inputs: Inputs) -> None:
    situation, hand = after.situation, after.hand
    safe = safer = safe_later = total = 0.0
    first = second = third = fourth = 0.2  # the least costs
    kinds = hand.held
    while kinds:
        kind = lowest_kind(kinds)
        kinds &= kinds - 1
        cost, danger, later = max(situation.cost[kind], 0.0), situation.danger[kind], situation.later[kind]
        total += cost
        for _ in range(hand.count(kind)):
            safer += 1 / (1 + 60_000 * danger * danger)
            safe += 1 / (1 + 1500 * danger * danger)
            safe_later += 1 / (1 + 8000 * later * later)
            if cost < fourth:
                fourth, third, second = max(cost, third), min(max(cost, second), third), min(max(cost, first), second)
                first = min(cost, first)
    for tiles in vec[float]([safer, safe, safe_later]):
        inputs.add(min(tiles, 4.0) / 2)
        inputs.add(min(tiles, 1.0))
    inputs.add(20 * first)
    inputs.add(20 * second)
    inputs.add(8 * (third + fourth))
    inputs.add(2 * total)
