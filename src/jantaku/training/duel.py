"""The match that new weights must win: two fast policies play each deal twice, and change seats in between."""

from collections.abc import Sequence

import numpy as np

from jantaku.bots.master.features import Features
from jantaku.bots.master.network import Array, Weights
from jantaku.training.deal import Deal, Start, lockstep


class _DuelDeal(Deal):
    def __init__(self, number: int, start: Start, seed: int, sides: Array) -> None:
        self.number = number
        self.sides = sides.tolist()  # by seat: 1 for the challenger and 0 for the holder
        super().__init__(start, seed)


def duel(challenger: Weights, holder: Weights, starts: Sequence[Start], seed: Sequence[int]) -> Array:
    """For each start, the points by which a seat did better with the challenger in it."""
    random, gains = np.random.default_rng(seed), np.zeros(len(starts))
    setups = [(start, int(random.integers(1 << 62)), random.permutation(start.rules.players) % 2) for start in starts]
    deals = (
        _DuelDeal(number, start, wall, sides ^ swap)
        for number, (start, wall, sides) in enumerate(setups)
        for swap in (0, 1)
    )
    for waiting, ended in lockstep(deals):
        for deal in ended:
            gains[deal.number] += np.mean(np.where(deal.sides, 1, -1) * deal.results())
        by_side = [[deal for deal in waiting if deal.sides[deal.decision[1]] == side] for side in (0, 1)]
        for own, weights in zip(by_side, (holder, challenger), strict=True):
            if own:
                features = Features(weights, [deal.decision for deal in own])
                slots = features.by_action(features.policy_values(weights))[0].argmax(1)
                for deal, slot in zip(own, slots.tolist(), strict=True):
                    deal.choose(slot)
    return gains
