"""The fast policy: the network alone, with no search."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from jantaku.bots.master.afterstates import ENDS_THE_DEAL, Afterstates
from jantaku.bots.master.features import Features
from jantaku.bots.master.network import Weights, score_rows
from jantaku.bots.master.observation import DealTracker, Decision
from jantaku.bots.master.shapes import Array
from jantaku.bots.protocol import Positions
from jantaku.game import Action, View
from jantaku.game.internal import player_of, table_of

T = TypeVar("T")
_BATCH = 512  # decisions at once: more would only spill out of the processor's cache
_ALWAYS = 20.0  # the lead, in logits, of a win or an abortive draw


def logits_of(weights: Weights, features: Features, name: str = "policy") -> Array:
    """By afterstate."""
    logits: Array = score_rows(weights, name, features.rows, features.context, features.after.owners)[:, 0]
    return logits


def by_action(after: Afterstates, scores: Array) -> tuple[Array, Array]:
    """By decision and place in `legal`: the best score among the action's afterstates, and which one has it.

    Where there is none they are minus infinity and -1.
    """
    shape = len(after.firsts), after.width
    best, rows = np.full(shape, -np.inf, np.float32), np.full(shape, -1)
    np.maximum.at(best.reshape(-1), after.owners * after.width + after.slots, scores.astype(np.float32))
    winners = np.flatnonzero(scores.astype(np.float32) == best[after.owners, after.slots])
    rows[after.owners[winners], after.slots[winners]] = winners
    return best, rows


class FastPolicy:
    """An evaluator whose values are logits. It takes every win, and every nine-terminals draw."""

    def __init__(self, weights: Weights, prizes: tuple[float, ...] = ()) -> None:
        self.weights, self._prizes = weights, prizes
        self._trackers: WeakKeyDictionary[View, DealTracker] = WeakKeyDictionary()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.weights, self._prizes)

    def evaluate(self, positions: Positions) -> list[list[float]]:
        return self.in_batches(positions, self._values)

    def in_batches(self, positions: Positions, answer: Callable[[Features, list[int]], Sequence[T]]) -> list[T]:
        """Gives `answer` the features and numbers of a batch of positions at a time, and joins its answers."""
        answers: dict[int, T] = {}
        for players in (3, 4):
            numbers = [number for number, (view, _) in enumerate(positions) if view.rules.players == players]
            for start in range(0, len(numbers), _BATCH):
                batch = numbers[start : start + _BATCH]
                features = Features(self.weights, [self._decision(*positions[number]) for number in batch])
                answers.update(zip(batch, answer(features, batch), strict=True))
        return [answers[number] for number in range(len(positions))]

    def _values(self, features: Features, numbers: list[int]) -> list[list[float]]:
        logits = by_action(features.after, logits_of(self.weights, features))[0]
        rows = (logits - logits.max(1, keepdims=True)).round(3).tolist()
        return [
            [_ALWAYS if action.type in ENDS_THE_DEAL else value for action, value in zip(legal, row, strict=False)]
            for (_, _, legal), row in zip(features.seen.decisions, rows, strict=True)
        ]

    def _decision(self, view: View, legal: list[Action]) -> Decision:
        tracker = self._trackers.get(view)
        if tracker is None or tracker.table is not table_of(view):
            tracker = self._trackers[view] = DealTracker(table_of(view), view.events, prizes=self._prizes)
        return Decision(tracker, player_of(view).seat, legal)
