"""The fast policy: the policy network alone, in points behind the best move."""

from collections.abc import Iterator
from typing import Any
from weakref import WeakKeyDictionary

from jantaku.bots.master.endings import stakes_at
from jantaku.bots.master.features import Features
from jantaku.bots.master.network import Weights
from jantaku.bots.master.reading import Decision
from jantaku.bots.master.tracker import DealTracker
from jantaku.bots.protocol import Positions
from jantaku.game import Action, View
from jantaku.game.events import DealStarted
from jantaku.game.internal import player_of, table_of

_BATCH = 128  # decisions at once: more would only spill out of the processor's cache
_ALWAYS = 1000.0  # the lead of a win or an abortive draw


class FastPolicy:
    """An evaluator that takes every win, and every nine-terminals draw."""

    unit = "points"

    def __init__(self, weights: Weights, prizes: tuple[float, ...] = ()) -> None:
        self.weights, self._prizes = weights, prizes
        self._trackers: WeakKeyDictionary[View, DealTracker] = WeakKeyDictionary()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.weights, self._prizes)

    def evaluate(self, positions: Positions) -> list[list[float]]:
        found = []
        for features in self.batches(positions):
            values, rows = features.by_action(features.policy_values(self.weights))
            values = (values - values.max(1, keepdims=True).clip(-1e6)) * features.scales()[:, None]
            values[rows < 0] = _ALWAYS
            # Whole points, so that the last bits of a batch's sums do not part equal moves
            by_decision = zip(values.round().tolist(), features.decisions, strict=True)
            found += [own[: len(legal)] for own, (_, _, legal) in by_decision]
        return found

    def batches(self, positions: Positions) -> Iterator[Features]:
        for start in range(0, len(positions), _BATCH):
            yield Features(self.weights, [self._decision(*position) for position in positions[start : start + _BATCH]])

    def _decision(self, view: View, legal: list[Action]) -> Decision:
        tracker = self._trackers.get(view)
        if tracker is None or tracker.table is not table_of(view):
            start = view.events[0]
            assert isinstance(start, DealStarted)
            stakes = stakes_at(view.rules, start.position, self._prizes)
            tracker = self._trackers[view] = DealTracker(table_of(view), view.events, 0, stakes)
        return tracker, player_of(view).seat, list(legal)
