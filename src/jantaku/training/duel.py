"""The match that new weights must win: two fast policies play each deal twice, and change seats in between."""

from collections.abc import Sequence

import numpy as np

from jantaku.bots.master.features import Features
from jantaku.bots.master.network import Weights
from jantaku.bots.master.policy import by_action, logits_of
from jantaku.bots.master.shapes import Array
from jantaku.training.deal import Deal, Start, lockstep


class _DuelDeal(Deal):
    def __init__(self, start: Start, seed: int, sides: Array) -> None:
        self.sides = sides.tolist()  # by seat: 1 for the challenger and 0 for the holder
        super().__init__(start, seed)


def duel(challenger: Weights, holder: Weights, starts: Sequence[Start], seed: Sequence[int]) -> Array:
    """For each start, the points by which a seat did better with the challenger in it."""
    random, deals = np.random.default_rng(seed), []
    for start in starts:
        wall, sides = int(random.integers(1 << 62)), random.permutation(start.rules.players) % 2
        deals += [_DuelDeal(start, wall, sides), _DuelDeal(start, wall, 1 - sides)]
    for waiting, decisions in lockstep(deals):
        pairs = list(zip(waiting, decisions, strict=True))
        for side, weights in enumerate((holder, challenger)):
            if own := [(deal, decision) for deal, decision in pairs if deal.sides[decision.seat] == side]:
                features = Features(weights, [decision for _, decision in own])
                slots = by_action(features.after, logits_of(weights, features))[0].argmax(1)
                for (deal, _), slot in zip(own, slots.tolist(), strict=True):
                    deal.choose(slot)
    gains = [np.mean(np.where(deal.sides, 1, -1) * deal.rewards()) for deal in deals]
    return np.add(gains[::2], gains[1::2])
